//! The files that the engine writes on request harm no other.

use std::fs;

use crate::brain::Brain;

const USERS_FILES: [&[u8]; 2] = [b"(;GM[4];B[hh])", include_bytes!("../stored/version-1.book")];

#[test]
fn a_hash_dump_replaces_only_a_hash_dump() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.hash");
    let mut brain = Brain::playing(0);
    brain.send("INFO hash_size 1024");
    let mut dump = || {
        brain.send(&format!("yxhashdump; {}", path.display()));
        brain.line()
    };
    for _ in 0..2 {
        assert!(dump().starts_with("MESSAGE saved"));
    }
    for content in USERS_FILES {
        fs::write(&path, content).unwrap();
        assert!(dump().starts_with("MESSAGE cannot save"));
        assert!(fs::read(&path).unwrap() == content);
    }
}

#[test]
fn the_log_is_added_to_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    for content in USERS_FILES {
        fs::write(&path, content).unwrap();
        let mut brain = Brain::launch_with(|command| command.env("NACRE_LOG", &path));
        assert_eq!(brain.ask("START 15"), "OK");
        brain.ask_move("INFO max_depth 1; BEGIN");
        assert_eq!(brain.noted("MESSAGE cannot write the log").len(), 1);
        assert!(fs::read(&path).unwrap() == content);
    }
}

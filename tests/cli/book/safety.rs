//! Nothing is lost: not to bad files, nor to a kill, nor to another process.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::{Desk, database, record};
use crate::run::process;

#[test]
fn a_foreign_newer_or_damaged_book_is_refused_by_name_and_left_untouched() {
    let desk = Desk::with_first_book();
    let sound = desk.read("nacre.book");
    let with = |at: usize, byte: u8| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    desk.write("game.txt", "h8 i9");
    for (bytes, cause) in [
        (b"h8 i9\n".to_vec(), "not a Nacre book"),
        (with(68, b'?'), "not a Nacre book"),
        (with(63, 3), "format version 3"),
        (sound[..50].to_vec(), "damaged"),
        (sound[..sound.len() - 4096].to_vec(), "damaged"),
        (with(4096, 0xee), "damaged"),
    ] {
        desk.write("bad.book", &bytes);
        for command in [
            "book query",
            "book grow --time 1",
            "book import game.txt",
            "book export a.db",
            "analyse",
        ] {
            let refusal = desk.refusal(&format!("{command} --book bad.book"));
            assert!(
                refusal.starts_with("bad.book: ") && refusal.contains(cause),
                "{command}: {refusal}"
            );
        }
        assert!(desk.read("bad.book") == bytes, "{cause}");
    }
    assert!(desk.refusal("book query --book absent.book").starts_with("absent.book: "));
    assert!(desk.refusal("book export nacre.book --to db").contains("its own input"));
    assert!(!desk.path("absent.book").exists() && !desk.path("a.db").exists());
}

#[test]
fn a_bad_record_stops_the_whole_import() {
    let desk = Desk::with_first_book();
    desk.json("book export packed.db");
    let (before, packed) = (desk.read("nacre.book"), desk.read("packed.db"));
    let after_good = |bad: Vec<u8>| database(&[record(&[[1, 1]], b'w', 0, 0, b""), bad]);
    let whole = after_good(record(&[[2, 2]], b'w', 0, 0, b""));
    let mut flipped = packed.clone();
    flipped[packed.len() / 2] ^= 1;
    for (bytes, cause) in [
        (after_good(record(&[[15, 0]], b'w', 0, 0, b"")), "record 2 of 2: a stone is off"),
        (after_good(record(&[[3, 3], [3, 3]], b'w', 0, 0, b"")), "share a point"),
        (after_good(vec![3, 0, 7, 15, 15, 0, 0]), "7 is not a rule"),
        (whole[..whole.len() - 1].to_vec(), "ends too soon"),
        ([&whole[..], b"?"].concat(), "goes on after"),
        (packed[..packed.len() / 2].to_vec(), "ends too soon"),
        (flipped, ""),
        (Vec::new(), "ends too soon"),
    ] {
        desk.write("bad.db", bytes);
        for book in ["nacre.book", "new.book"] {
            let refusal = desk.refusal(&format!("book import bad.db --book {book}"));
            assert!(refusal.starts_with("bad.db: ") && refusal.contains(cause), "{refusal}");
        }
    }
    assert!(desk.read("nacre.book") == before && !desk.path("new.book").exists());
}

#[test]
fn a_read_only_book_can_be_read_and_says_why_it_cannot_grow() {
    let desk = Desk::with_first_book();
    let mut permissions = desk.path("nacre.book").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("nacre.book"), permissions).unwrap();
    assert_eq!(desk.known("h8 i9", "j8")["score"], 120);
    assert_eq!(desk.refusal("book grow --time 1"), "nacre.book: it is read-only");
    assert!(desk.refusal("book grow --book no/a.book").contains("folder does not exist"));
}

#[test]
fn others_use_a_growing_book_and_a_kill_loses_nothing_that_was_reported() {
    let desk = Desk::new();
    let mut growing = process("book grow h8 i9 --nodes 3000 --threads 1 --eval tables");
    let mut child = growing.current_dir(desk.0.path()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.next().unwrap();
    desk.write("in.db", database(&[record(&[[0, 0]], b'l', 0, 0, b"meanwhile")]));
    let imported = desk.nacre("book import in.db").ok();
    let line = lines.next();
    child.kill().unwrap();
    child.wait().unwrap();
    imported.unwrap();
    let line = lines.last().or(line).unwrap();
    let saved: u64 = line.split([' ', ',']).find_map(|word| word.parse().ok()).unwrap();
    assert!(desk.json("book export all.db")["positions"].as_u64().unwrap() >= saved + 4, "{line}");
    assert_eq!(desk.known("", "a1")["comment"], "meanwhile");
}

#[test]
fn an_export_replaces_no_book_and_empties_no_file() {
    let desk = Desk::with_first_book();
    desk.write("other.book", desk.read("nacre.book"));
    assert!(desk.refusal("book export other.book --to db --force").contains("a book"));
    desk.write("mine.db", "years of work");
    assert!(desk.refusal("book export mine.db").contains("--force"));
    assert!(
        desk.refusal("book export mine.db --force --rule caro").ends_with("no position to write")
    );
    assert_eq!(desk.read("mine.db"), b"years of work");
}

#[test]
fn a_query_under_another_rule_says_what_the_book_has() {
    let run = Desk::with_first_book().nacre("book query --rule caro").output().unwrap();
    let warning = String::from_utf8(run.stderr).unwrap();
    assert!(warning.contains("only freestyle on 15x15, renju on 15x15"), "{warning}");
}

#[test]
fn a_bad_game_costs_only_itself() {
    let desk = Desk::new();
    let games = ["ig", "hh", "hg"].map(|second| format!("(;GM[4]SZ[15];B[hh];W[{second}])\n"));
    desk.write("games.sgf", games.concat());
    let run = desk.nacre("book import games.sgf").assert().code(1);
    let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    assert!(said.contains("game 2") && said.contains("1 of 3 games"), "{said}");
    assert!(desk.known("h8", "i9").is_object() && desk.known("h8", "h9").is_object());
    desk.write("bad.sgf", &games[1]);
    assert!(desk.refusal("book import bad.sgf --book new.book").starts_with("bad.sgf: "));
    assert!(!desk.path("new.book").exists());
}

#[test]
fn a_book_or_a_database_can_come_through_a_pipe() {
    let desk = Desk::with_first_book();
    let count = desk.json("book export all.db")["positions"].clone();
    for name in ["all.db", "nacre.book"] {
        let mut import = desk.nacre(&format!("book import - --book {name}.copy --json"));
        let run = import.write_stdin(desk.read(name)).unwrap();
        assert_eq!(serde_json::from_slice::<serde_json::Value>(&run.stdout).unwrap()["new"], count);
    }
}

#[cfg(unix)]
#[test]
fn reading_needs_no_free_space() {
    let desk = Desk::with_first_book();
    let script = r#"trap '' XFSZ; ulimit -f 0; exec "$0" book query h8 h9 i9 --rule renju"#;
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_nacre")]).current_dir(desk.0.path());
    assert!(crate::run::printed(&mut shell).contains("A sure win for Black."));
}

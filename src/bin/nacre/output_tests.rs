//! Every argument that names a file, found in clap's own tree, against each kind of user's file.
//! A new one fails here until [`USES`] says what it is for.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{env, fs};

use clap::{CommandFactory, Parser};
use tempfile::TempDir;

use super::{Cli, Error};
use Use::{Book, File, Folder, Read};

/// What a command does with a path. `{}` stands for it in a command line.
enum Use {
    Read,
    /// The command changes a book or an archive, or makes one. Any other file must stay as it is.
    Book(&'static str),
    /// The command keeps files of its own in a folder.
    Folder(&'static str),
    /// The command writes a file with a name like `name`. `slow` would run for hours, to show that
    /// a refusal comes first. `quick` runs to its end, if any form of the command does so quickly.
    File {
        name: &'static str,
        slow: &'static str,
        quick: Option<&'static str>,
    },
}

const fn quick(name: &'static str, command: &'static str) -> Use {
    File { name, slow: command, quick: Some(command) }
}

/// Arguments that are only read, unless [`USES`] has them under one command.
const READ_EVERYWHERE: [&str; 4] = ["words", "--weights", "--book", "--archive"];

const USES: &[(&str, Use)] = &[
    ("show --svg", quick("o.svg", "show h8 --svg {}")),
    ("show --png", quick("o.png", "show h8 --size 9 --scale 1 --png {}")),
    ("convert output", quick("o.sgf", "convert h8i9 {}")),
    ("play --save", quick("o.sgf", "play h8 --as all --save {}")),
    ("show --gif", quick("o.gif", "show a1 --size 5 --gif {}")),
    ("analyse --batch", Read),
    ("analyse --book", Book("analyse h8 --time 9h --save --book {}")),
    ("puzzles --html", quick("o.html", "puzzles h8a1i8a3j8g8k8o1b2 --nodes 99 --html {}")),
    ("puzzles --sgf", quick("o.sgf", "puzzles --sgf {} h8a1i8a3j8g8k8o1b2 --nodes 99")),
    ("solve --batch", Read),
    (
        "solve --proof",
        File {
            name: "o.sgf",
            slow: "solve h8i9j8 --time 9h --proof {}",
            quick: Some("solve h8a1i8a3j8o1 --hash 1 --proof {}"),
        },
    ),
    (
        "solve --proof",
        File {
            name: "row.sgf",
            slow: "solve --batch puzzles.csv --hash 1 --proof .",
            quick: Some("solve --batch puzzles.csv --hash 1 --proof ."),
        },
    ),
    ("verify file", Read),
    (
        "review --html",
        File {
            name: "o.html",
            slow: "review h8i9 --move-time 9h --html {}",
            quick: Some("review h8i9 --nodes 9 --threads 1 --html {}"),
        },
    ),
    (
        "review --sgf",
        File {
            name: "o.sgf",
            slow: "review h8i9 --move-time 9h --sgf {}",
            quick: Some("review h8i9 --nodes 9 --threads 1 --sgf {}"),
        },
    ),
    ("review --book", Book("review h8i9 --move-time 9h --save --book {}")),
    ("book note --book", Book("book note h8 --comment centre --book {}")),
    ("book export --branch", Read),
    ("book import input", Read),
    ("book import --book", Book("book import moves.txt --rule renju --book {}")),
    ("book grow --book", Book("book grow h8 --searches 1 --nodes 100 --book {}")),
    ("book export output", quick("o.sgf", "book export {} --book nacre.book")),
    ("games import inputs", Read),
    ("games import --archive", Book("games import moves.txt --rule renju --archive {}")),
    ("games remove files", Read),
    ("games remove --archive", Book("games remove --id 1 --archive {}")),
    ("games export output", quick("o.sgf", "games export {}")),
    ("match --openings", Read),
    ("match --out", Folder("match --rule connect6 --engine self --engine greedy --out {}")),
    ("standings folders", Read),
    (
        "openings analyse --out",
        File { name: "o.txt", slow: "openings analyse --nodes 99999999 --out {}", quick: None },
    ),
    ("train selfplay --out", Folder("train selfplay --games 999999 --out {}")),
    ("train fit games", Read),
    (
        "train fit --out",
        File { name: "o.bin", slow: "train fit own.games --epochs 1000 --out {}", quick: None },
    ),
    ("train calibrate games", Read),
    (
        "train calibrate --out",
        File { name: "o.bin", slow: "train calibrate own.games --out {}", quick: None },
    ),
    ("train suite games", Read),
    ("bench --suite", Read),
    ("train tune --out", File { name: "o.txt", slow: "train tune --out {}", quick: None }),
];

const BOOK: &[u8] = include_bytes!("../../../tests/stored/version-1.book");
const ARCHIVE: &[u8] = include_bytes!("../../../tests/stored/version-1.archive");
const SHARD: &[u8] = include_bytes!("../../../tests/stored/version-1.games");
const PROOF: &str = include_str!("../../../tests/stored/version-1.proof.sgf");
const REVIEW: &str =
    "(;FF[4]GM[4]CA[UTF-8]AP[Nacre:0.1.0]SZ[15]C[Nacre: Level.];B[hh]C[Nacre: best])";

fn users_files() -> Vec<(&'static str, Vec<u8>)> {
    let saved_game = include_str!("../../../tests/stored/version-1.saved/renju.sgf");
    vec![
        ("a game", "(;GM[4]SZ[15]C[my note];B[hh];W[ig])".into()),
        ("a game that Nacre saved", saved_game.into()),
        ("a proof with a note", PROOF.replacen("\n;B[kh]", "\n;B[kh]C[the key move]", 1).into()),
        ("a proof and a game", format!("{PROOF}{saved_game}").into()),
        ("a review that was played on", REVIEW.replace("best]", "best];W[ig]").into()),
        ("a review and a game", format!("{REVIEW}{saved_game}").into()),
        ("a review that another program saved", REVIEW.replace("Nacre:0.1.0", "Other:1").into()),
        ("a Piskvork game", "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n".into()),
        ("a move list", "h8 i9 j8\n".into()),
        (
            "a library",
            b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x40".into(),
        ),
        ("a Yixin database", b"\x04\x22\x4d\x18\x64\x40\xa7\0\0\0\0\x05\x5d\xcc\x02".into()),
        ("self-play games", SHARD.into()),
        ("a web page", "<!doctype html>\n<title>My club</title><svg></svg>".into()),
    ]
}

/// The test program starts itself to run a command, as no other program can see `Cli`.
#[test]
#[ignore = "not a test, but the command line that the tests start"]
fn command_line() {
    let Ok(line) = env::var("NACRE_TEST_COMMAND") else { return };
    let cli = Cli::try_parse_from(["nacre"].into_iter().chain(line.split(' ')));
    // A slip in a test's own command line must not pass for a refusal.
    let status = super::run(cli.unwrap().command).map_or_else(Error::report, |()| 0.into());
    process::exit((0..=u8::MAX).find(|&code| ExitCode::from(code) == status).unwrap().into());
}

/// A folder with the inputs that the commands need.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("nacre.book", BOOK);
        desk.write("nacre.archive", ARCHIVE);
        desk.write("own.games", SHARD);
        desk.write("moves.txt", b"h8 i9");
        desk.write("puzzles.csv", b"id,moves\nrow,h8a1i8a3j8o1\n");
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: &[u8]) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn run(&self, command: &str, name: &str) -> (Option<i32>, String) {
        let mut nacre = assert_cmd::Command::new(env::current_exe().unwrap());
        nacre.args(["--exact", "output_tests::command_line", "--ignored", "--nocapture"]);
        nacre.env("NACRE_TEST_COMMAND", command.replace("{}", name)).current_dir(&self.0);
        let run = nacre.timeout(Duration::from_secs(120)).output().unwrap();
        (run.status.code(), String::from_utf8_lossy(&run.stderr).into())
    }

    #[track_caller]
    fn expect_refusal(&self, command: &str, name: &str, what: &str) {
        let before = fs::read(self.path(name)).ok();
        let (status, complaint) = self.run(command, name);
        assert_eq!(status, Some(2), "{command}, on {what}: {complaint}");
        assert!(complaint.contains(name), "{command}, on {what}: {complaint}");
        assert!(fs::read(self.path(name)).ok() == before, "{command} changed {what}");
    }

    #[track_caller]
    fn expect_success(&self, command: &str, name: &str) {
        let (status, complaint) = self.run(command, name);
        assert_eq!(status, Some(0), "{command}: {complaint}");
    }
}

/// Each argument that takes a path, as its command and its flag or name.
fn path_arguments(command: &clap::Command, prefix: &str) -> Vec<(String, String)> {
    let takes_path = |arg: &&clap::Arg| {
        let parsed = arg.get_value_parser().type_id();
        let mut names = arg.get_value_names().unwrap_or_default().iter();
        parsed == TypeId::of::<PathBuf>()
            || parsed == TypeId::of::<OsString>()
            || names.any(|name| ["FILE", "DIR", "PATH", "OUT"].iter().any(|it| name.contains(it)))
    };
    let own = command.get_arguments().filter(takes_path).map(|arg| {
        let name = arg.get_long().map_or(arg.get_id().to_string(), |long| format!("--{long}"));
        (prefix.to_owned(), name)
    });
    let below = |sub: &clap::Command| path_arguments(sub, &format!("{prefix}{} ", sub.get_name()));
    own.chain(command.get_subcommands().flat_map(below)).collect()
}

fn files() -> impl Iterator<Item = (&'static str, &'static str, Option<&'static str>)> {
    USES.iter().filter_map(|(_, used)| match *used {
        File { name, slow, quick } => Some((name, slow, quick)),
        _ => None,
    })
}

#[test]
fn every_path_argument_is_listed() {
    let listed: BTreeSet<_> = USES.iter().map(|(name, _)| name.to_string()).collect();
    let found = path_arguments(&Cli::command(), "").into_iter().filter_map(|(command, arg)| {
        let name = command + &arg;
        (listed.contains(&name) || !READ_EVERYWHERE.contains(&&*arg)).then_some(name)
    });
    let found: BTreeSet<_> = found.collect();
    let astray: Vec<_> = found.symmetric_difference(&listed).collect();
    assert!(astray.is_empty(), "USES and the command line differ in {astray:?}");
}

#[test]
fn no_output_replaces_a_users_file_whatever_its_name() {
    for (_, used) in USES {
        let (name, command) = match *used {
            Read => continue,
            Book(command) => ("o.book", command),
            Folder(command) => ("folder", command),
            File { name, slow, .. } => (name, slow),
        };
        let desk = Desk::new();
        for (what, content) in users_files() {
            desk.write(name, &content);
            desk.expect_refusal(command, name, what);
        }
    }
}

#[test]
fn no_output_replaces_a_book_or_an_archive_even_by_force() {
    for (name, command, _) in files() {
        let (desk, command) = (Desk::new(), &format!("{command} --force"));
        desk.write(name, BOOK);
        desk.expect_refusal(command, name, "a book");
        desk.write(name, ARCHIVE);
        desk.expect_refusal(command, name, "an archive");
        desk.write("my.book", BOOK);
        #[cfg(unix)]
        for target in ["my.book", "my.book-wal", "my.book-shm"] {
            fs::remove_file(desk.path(name)).unwrap();
            std::os::unix::fs::symlink(target, desk.path(name)).unwrap();
            desk.expect_refusal(command, name, &format!("a link to {target}"));
        }
    }
    for (_, used) in USES {
        if let Folder(command) = used {
            Desk::new().expect_refusal(command, "nacre.book", "a book");
            Desk::new().expect_refusal(command, "nacre.book-wal", "a book's log");
        }
    }
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_work() {
    for (name, command, _) in files().filter(|(_, command, _)| command.contains("{}")) {
        let desk = Desk::new();
        desk.expect_refusal(command, &format!("absent/{name}"), "a missing folder");
        desk.expect_refusal(command, &("o".repeat(300) + name), "a long name");
        // Not even root may make a file there.
        #[cfg(target_os = "linux")]
        desk.expect_refusal(command, &format!("/proc/{name}"), "a closed folder");
        fs::create_dir(desk.path(name)).unwrap();
        desk.expect_refusal(command, name, "a folder");
    }
}

#[test]
fn force_replaces_a_game_and_only_games_need_it_again() {
    const WRITE_GAMES: [&str; 5] =
        ["convert", "play", "book export", "puzzles --sgf", "games export"];
    for (name, _, command) in files() {
        let (Some(command), desk) = (command, Desk::new()) else { continue };
        desk.write(name, b"h8 i9");
        desk.expect_success(&format!("{command} --force"), name);
        assert_ne!(desk.read(name), b"h8 i9", "{command}");
        if WRITE_GAMES.iter().any(|it| command.starts_with(it)) {
            desk.expect_refusal(command, name, "its own earlier output");
        } else {
            desk.expect_success(command, name);
        }
        desk.write(name, b"");
        desk.expect_success(command, name);
    }
}

/// The files that the users' files above were made from, to show that the changes matter.
#[test]
fn a_proof_replaces_a_proof_and_a_review_a_review_but_not_each_other() {
    let desk = Desk::new();
    let (solve, review) = ("solve h8a1i8a3j8o1 --proof {}", "review h8 --nodes 9 --sgf {}");
    let stopped = REVIEW.replace("Level", "The review was stopped at move 1");
    let stopped = stopped.replace("best]", "best];W[ig]");
    for (old, same, other) in
        [(PROOF, solve, review), (REVIEW, review, solve), (&stopped, review, solve)]
    {
        desk.write("o.sgf", old.as_bytes());
        desk.expect_refusal(other, "o.sgf", "another kind of output");
        desk.expect_success(same, "o.sgf");
    }
}

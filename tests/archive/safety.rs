//! No crash, damage or slip of the hand loses a game.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use nacre::store::archive::{Archive, Filter};
use nacre::{Position, Rule, Size};
use serde_json::json;

use crate::desk::{CLUB, Desk, column, records};
use crate::run;

const STORED: &[u8] = include_bytes!("../stored/version-1.archive");
const BOOK: &[u8] = include_bytes!("../stored/version-1.book");

fn stored() -> Desk {
    let desk = Desk::new();
    desk.write("nacre.archive", STORED);
    desk.write("games.sgf", CLUB);
    desk
}

#[test]
fn an_archive_of_version_1_opens_whole() {
    let desk = stored();
    assert_eq!(
        column(&desk.json("games find kagetsu j10 --player a")["games"], "id"),
        json!([1, 2])
    );
    assert_eq!(
        desk.json("games find --event cup --since 2024 --opening-rule soosorv-8")["total"],
        1
    );
    assert_eq!(desk.json("games explore a1 --size 20x15")["moves"][0]["move"], "a2");
    assert!(desk.read("nacre.archive") == STORED, "reading changed it");
    assert_eq!(desk.records(), records(CLUB, ""));
    assert_eq!(
        desk.json("games import games.sgf"),
        json!({"added": 0, "duplicates": 5, "failed": []})
    );
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_untouched() {
    let changed =
        |at: usize, bytes: &[u8]| [&STORED[..at], bytes, &STORED[at + bytes.len()..]].concat();
    let in_a_game = STORED.windows(7).position(|it| it == b"A note.").unwrap();
    let by_sql = |statements| {
        let desk = stored();
        desk.sql(statements);
        desk.read("nacre.archive")
    };
    for (content, cause) in [
        (CLUB.into(), "it is not a Nacre archive"),
        (BOOK.into(), "it is not a Nacre archive"),
        (changed(63, &[2]), "format version 2, which needs a newer Nacre"),
        (STORED[..40].into(), "damaged"),
        (STORED[..STORED.len() / 2].into(), "damaged"),
        (changed(4096, &[0xff; 4096]), "damaged"),
        (changed(in_a_game, b"B"), "game 1 has changed"),
        (
            by_sql("UPDATE lists SET entries = substr(entries, 27) WHERE id = 4096"),
            "index has changed",
        ),
    ] {
        let desk = stored();
        desk.write("nacre.archive", &content);
        for command in ["import games.sgf", "find", "player a", "export a.sgf", "remove --id 2"] {
            let refusal = desk.refusal(&format!("games {command}"));
            assert!(refusal.starts_with("nacre.archive: ") && refusal.contains(cause), "{refusal}");
            assert!(desk.read("nacre.archive") == content, "{command}: {cause}");
        }
        assert!(!desk.path("a.sgf").exists());
    }
}

#[test]
fn nothing_replaces_an_archive() {
    let desk = stored();
    for command in [
        "games export nacre.archive --to sgf --force",
        "convert h8 nacre.archive --to sgf --force",
        "convert h8 nacre.archive-wal --to sgf --force",
        "book import games.sgf --book nacre.archive",
    ] {
        assert!(desk.refusal(command).starts_with("nacre.archive"), "{command}");
    }
    assert!(desk.read("nacre.archive") == STORED);
}

#[test]
fn a_killed_import_keeps_all_that_it_reported() {
    const GAMES: u64 = 18_000;
    let desk = Desk::new();
    let game = |number| format!("(;GM[4]RU[renju]RO[{number}];B[hh];W[ig])\n");
    let games = desk.write("games.sgf", (0..GAMES).map(game).collect::<String>());
    for wait in [0, 60] {
        let path = desk.path(&format!("{wait}.archive"));
        let mut import = run::process("games import --archive");
        let mut child = import.arg(&path).arg(&games).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.next().unwrap();
        std::thread::sleep(Duration::from_millis(wait));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = lines.last().unwrap_or(first);
        let reported: u64 = last.split([' ', ',']).nth(2).unwrap().parse().unwrap();

        let (archive, all) = (Archive::open(&path).unwrap(), Filter::default());
        archive.check().unwrap();
        let kept = archive.find(None, &all, 0).unwrap().total;
        let indexed = archive.explore(&Position::new(Rule::Renju, Size::default()), &all).unwrap();
        assert!(reported > 0 && kept >= reported && indexed.total == kept, "{last}: {kept}");
        let again = desk.json(&format!("games import games.sgf --archive {wait}.archive"));
        assert_eq!(again, json!({"added": GAMES - kept, "duplicates": kept, "failed": []}));
    }
}

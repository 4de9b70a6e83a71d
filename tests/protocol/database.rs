//! Yixin-Board's database commands, each test in a folder of its own.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::brain::{Brain, QUIET, board, list};

const NEW: &str = "info show_detail 3; yxshowinfo; START 15";
const OLD: &str = "info show_detail 1; yxshowinfo; START 15 15";

fn opened(folder: &Path, start: &str) -> Brain {
    let mut brain = Brain::launch_with(|command| command.current_dir(folder));
    assert_eq!(brain.ask(&format!("{start}; info usedatabase 1; INFO max_node 3000")), "OK");
    brain
}

/// All that is said in answer, without the words that begin a database line.
fn said(brain: &mut Brain, lines: &str) -> Vec<String> {
    brain.send(&format!("{lines}; ABOUT"));
    let lines = std::iter::repeat_with(|| brain.line());
    let lines = lines.take_while(|line| !line.starts_with("name="));
    lines.map(|line| line.trim_start_matches("MESSAGE DATABASE ").to_owned()).collect()
}

fn ask(brain: &mut Brain, command: &str, moves: &str) -> Vec<String> {
    said(brain, &list(command, moves))
}

fn files(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn no_file_is_made_without_a_request() {
    let folder = tempdir().unwrap();
    let mut brain = opened(folder.path(), NEW);
    assert_eq!(ask(&mut brain, "yxquerydatabaseallt", QUIET), ["REFRESH", "DONE", "TEXT \"\""]);
    assert_eq!(ask(&mut brain, "yxquerydatabaseone", QUIET), ["ONE 0 0 0 0"]);
    brain.ask_move(&board("board", QUIET));
    said(&mut brain, "yxsavedatabase; yxdbcheck; yxdeletedatabaseall; done");
    said(&mut brain, "info database_readonly 1; yxedittextdatabase \"a\"done");
    assert_eq!(files(folder.path()), [""; 0]);
}

#[test]
fn a_comment_is_kept_as_typed_through_a_kill() {
    let comment = "  花月 \\\"a\\\" \n\n end\n\tstart 5 '); DROP TABLE entries;-- \\\\";
    let folder = tempdir().unwrap();
    let mut brain = opened(folder.path(), NEW);
    brain.send_bytes(format!("yxedittextdatabase \"{comment}\"7,7\n6,8\ndone\n").as_bytes());
    brain.tell("INFO rule 0");
    drop(brain);
    let mut brain = opened(folder.path(), NEW);
    let lines = said(&mut brain, "yxquerydatabasetext; 7,7; 8,6; done");
    assert_eq!(lines.join("\n"), format!("TEXT \"{comment}\""));
    assert!(ask(&mut brain, "yxquerydatabaseall", "h8").contains(&"8 8 -1 0 0 0 1 ".into()));
    brain.send("END");
    brain.exit();
    assert_eq!(files(folder.path()), ["nacre.book"]);
}

#[test]
fn each_board_gets_the_marks_in_the_form_that_it_draws() {
    let (folder, tag) =
        (tempdir().unwrap(), |tag: &str| tag.bytes().fold(0, |n, it| n << 8 | u32::from(it)));
    let mut new = opened(folder.path(), NEW);
    assert_eq!(
        ask(&mut new, "yxedittvddatabase 7 87 -29988 9", "h8i9j8a1"),
        ["ONE 119 -29988 9 3 w13"]
    );
    assert_eq!(ask(&mut new, "yxedittvddatabase 2 -1 -110 0", "h8i9j8b1"), ["ONE -1 -110 0 3 63%"]);
    ask(&mut new, "yxeditlabeldatabase 2,0 a甲乙", "h8i9j8");
    let mut old = opened(folder.path(), OLD);
    for (brain, win, rate) in [(&mut new, "w13", "63%"), (&mut old, "w*", "63")] {
        let mut lines = ask(brain, "yxquerydatabaseall", "h8i9j8");
        lines.sort();
        let win = format!("0 0 {} -29988 9 3 0 ", tag(win));
        let rate = format!("1 0 {} -110 0 3 0 ", tag(rate));
        assert_eq!(lines, [&win, &rate, "2 0 -1 0 0 0 0 a甲", "DONE", "REFRESH"]);
    }
    assert_eq!(said(&mut old, "yxsavedatabase; yxsetdatabase; other.book"), [""; 0]);
    assert_eq!(said(&mut new, "yxsetdatabase; other.book"), ["LOAD START other.book", "LOAD DONE"]);
    assert_eq!(said(&mut new, "yxsavedatabase"), ["SAVE START other.book", "SAVE DONE"]);
}

#[test]
fn a_filter_chooses_what_is_deleted() {
    let lines = [("h8i9j8a1", 87), ("h8i9j8a1c1", 76), ("h8i9j8b1", 33), ("h8i9j8b1c1", 76)];
    for (filter, kept) in [
        ("", [false; 4]),
        ("w", [false, false, true, true]),
        ("l", [true; 4]),
        ("lrecursive", [true, false, true, false]),
        ("nonwl", [true, true, false, false]),
        ("wlinstep 5", [true; 4]),
        ("nonsense", [true; 4]),
    ] {
        let folder = tempdir().unwrap();
        let mut brain = opened(folder.path(), NEW);
        for (moves, mark) in lines {
            ask(&mut brain, &format!("yxedittvddatabase 1 {mark} 0 0"), moves);
        }
        ask(&mut brain, &format!("yxdeletedatabaseall {filter}"), "h8i9j8");
        assert_eq!(lines.map(|(moves, _)| is_known(&mut brain, moves)), kept, "{filter}");
    }
}

#[test]
fn a_search_adds_its_value_and_leaves_the_text() {
    let folder = tempdir().unwrap();
    let mut brain = opened(folder.path(), NEW);
    ask(&mut brain, "yxedittextdatabase \"mine\"", QUIET);
    brain.ask_move(&board("board", QUIET));
    let lines = ask(&mut brain, "yxquerydatabaseallt", QUIET);
    assert_eq!((lines.len(), &lines[3][..]), (4, "TEXT \"mine\""), "{lines:?}");
    assert!(ask(&mut brain, "yxquerydatabaseone", QUIET)[0].ends_with('%'));
}

#[test]
fn files_are_opened_merged_and_written_but_never_spoilt() {
    let folder = tempdir().unwrap();
    // One record: h8 in freestyle, marked as a win.
    let db = b"\x01\0\0\0\x05\0\0\x0f\x0f\x07\x07\x07\0w\0\0\0\0hi";
    fs::write(folder.path().join("old.db"), db).unwrap();
    fs::write(folder.path().join("notes.txt"), "not a book").unwrap();
    let mut brain = opened(folder.path(), NEW);
    said(&mut brain, "yxsetdatabase; old.db");
    assert!(said(&mut brain, "yxsetdatabase; notes.txt")[2].contains("not a Nacre book"));
    assert!(said(&mut brain, "yxdbtotxt; old.db.book")[0].contains("the book itself"));
    assert_eq!(ask(&mut brain, "yxquerydatabaseone", "h8"), ["ONE 119 0 0 0 w*"]);
    said(&mut brain, "yxdbsplit; branch.book; yxdbtotxt; all.txt");
    for (book, source) in [("a", "yxtxttodb; all.txt"), ("b", "yxdbmerge; branch.book")] {
        said(&mut brain, &format!("yxsetdatabase; {book}; {source}"));
        assert_eq!(ask(&mut brain, "yxquerydatabaseone", "h8"), ["ONE 119 0 0 0 w*"], "{source}");
        assert_eq!(ask(&mut brain, "yxquerydatabasetext", "h8"), ["TEXT \"hi\""], "{source}");
    }
    assert_eq!(fs::read(folder.path().join("old.db")).unwrap(), db);
    assert_eq!(fs::read(folder.path().join("notes.txt")).unwrap(), b"not a book");
}

#[test]
fn a_database_is_imported_once_however_new_its_book_is() {
    let folder = tempdir().unwrap();
    let db = b"\x01\0\0\0\x05\0\0\x0f\x0f\x07\x07\x07\0w\0\0\0\0hi";
    fs::write(folder.path().join("old.db"), db).unwrap();
    let mut brain = opened(folder.path(), NEW);
    // As an import that was killed leaves it.
    said(&mut brain, "yxsetdatabase; old.db.book");
    let mut imports = || {
        said(&mut brain, "yxsetdatabase; old.db")
            .iter()
            .any(|it| it.contains("1 positions imported"))
    };
    assert_eq!([imports(), imports()], [true, false]);
}

fn is_known(brain: &mut Brain, moves: &str) -> bool {
    ask(brain, "yxquerydatabaseone", moves) != ["ONE 0 0 0 0"]
}

#[test]
fn a_line_that_is_clicked_through_is_kept_in_a_book_that_may_be_written() {
    let folder = tempdir().unwrap();
    let mut brain = opened(folder.path(), NEW);
    said(&mut brain, "yxsetdatabase; my.book");
    ask(&mut brain, "yxquerydatabaseallt", "h8i9");
    said(&mut brain, "info database_readonly 1");
    assert_eq!(ask(&mut brain, "yxquerydatabaseallt", "h8h9"), ["REFRESH", "DONE", "TEXT \"\""]);
    assert_eq!(["h8", "h8i9", "h8h9"].map(|it| is_known(&mut brain, it)), [true, true, false]);
}

#[test]
fn a_position_stays_while_a_kept_line_reaches_it() {
    for filter in ["", "nonwl", "nonwlrecursive"] {
        let folder = tempdir().unwrap();
        let mut brain = opened(folder.path(), NEW);
        let (one, other) = ("h8i9j8i8j10g7", "h8i9j10i8j8");
        for moves in [one, other] {
            ask(&mut brain, "yxedittextdatabase \"keep\"", moves);
        }
        ask(&mut brain, &format!("yxdeletedatabaseall {filter}"), "h8i9j10");
        assert_eq!(
            [one, "h8i9j10i8"].map(|it| is_known(&mut brain, it)),
            [true, false],
            "{filter}"
        );
        assert_eq!(ask(&mut brain, "yxquerydatabasetext", other), ["TEXT \"keep\""]);
        ask(&mut brain, &format!("yxdeletedatabaseall {filter}"), "h8i9j8");
        assert!(!is_known(&mut brain, one) && !is_known(&mut brain, other), "{filter}");
    }
}

#[test]
fn a_file_named_db_is_a_real_one_and_no_file_is_replaced() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let mut brain = opened(folder.path(), NEW);
    said(&mut brain, "yxsetdatabase; new.db");
    ask(&mut brain, "yxedittextdatabase \"mine\"", "h8i9j8i8");
    ask(&mut brain, "yxquerydatabaseallt", "h8i9j8");
    said(&mut brain, "yxdbsplit; part.db");
    let part = read("part.db");
    assert!([&part, &read("new.db")].iter().all(|it| it.starts_with(b"\x04\x22\x4d\x18")));
    for command in ["yxdbsplit", "yxdbtotxt", "yxdbtolib"] {
        assert!(said(&mut brain, &format!("{command}; part.db"))[0].contains("choose a new name"));
    }
    assert!(read("part.db") == part);
    for name in ["part.db", "new.db"] {
        said(&mut brain, &format!("yxsetdatabase; {name}"));
        assert!(["", "h8", "h8i9", "h8i9j8"].iter().all(|it| is_known(&mut brain, it)), "{name}");
        assert_eq!(ask(&mut brain, "yxquerydatabasetext", "h8i9j8i8"), ["TEXT \"mine\""]);
    }
}

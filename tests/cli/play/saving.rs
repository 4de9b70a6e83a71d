//! Saving a game, and taking it up again.

use std::fs;

use super::{FORK, sit_in};
use crate::run::{nacre, printed, refusal};

#[test]
fn a_saved_game_resumes_with_its_seats_level_and_clocks() {
    let folder = tempfile::tempdir().unwrap();
    let sit = |flags, script| sit_in(folder.path(), flags, script);
    let first =
        sit("--rule renju --size 19 --as white --level 2 --clock 10m+1h --save g.sgf", "a1");
    let second = sit("g.sgf --save g.sgf", "s19");
    second.said("renju, 19x19: Nacre (black) at level 2, You (white)").said("with 1:");
    assert!(second.moves().starts_with(&format!("{} s19", first.moves())));
    assert!(second.complaints.is_empty());
    assert_eq!(sit("g.sgf", "undo").moves(), first.moves());
    sit("g.sgf --level 1 --as all --clock 5h", "").said("Player B (white) to move, with ");
    let shown = printed(nacre("show g.sgf --json").current_dir(&folder));
    assert!(shown.contains("s19"), "{shown}");
}

#[test]
fn a_result_is_saved_and_an_earlier_move_reopens_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let sit = |flags: &str, script| sit_in(folder.path(), flags, script);
    sit("--as all --save g.sgf", "h8;i9;resign");
    assert!(fs::read_to_string(folder.path().join("g.sgf")).unwrap().contains("RE[W+R"));
    assert_eq!(sit("g.sgf", "").status(), "Player B (white) won: black resigned");
    assert_eq!(sit("g.sgf --move 1", "").status(), "Player B (white) to move");

    sit(&format!("{FORK} --as all --fouls claim --save f.sgf"), "h8");
    sit("f.sgf --save f.sgf", "claim").said("claimed the foul at h8");
    assert!(sit("f.sgf", "").status().contains("won: black played a foul"));
}

#[test]
fn no_save_loses_another_game() {
    let folder = tempfile::tempdir().unwrap();
    let sit = |flags, script| sit_in(folder.path(), flags, script);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    sit("--as all", "h8;save;resign;new;a1");
    assert_eq!([sit("game.sgf", "").moves(), sit("game-2.sgf", "").moves()], ["h8", "a1"]);

    let kept = read("game.sgf");
    let again = refusal(nacre("play --as white --save game.sgf").current_dir(&folder));
    assert!(again.starts_with("game.sgf: it holds a game"), "{again}");
    assert!(sit("game.sgf", "undo;a2").complaints[0].contains("game.sgf stays as it is"));
    let asked_twice = sit("--as all", "save game.sgf;h8;save game.sgf").complaints;
    assert_eq!(asked_twice.iter().filter(|it| it.contains("repeat the command")).count(), 2);
    assert_eq!(read("game.sgf"), kept);
    sit("", "save game.sgf;save game.sgf").said("Saved in game.sgf");
    assert_ne!(read("game.sgf"), kept);

    let annotated = kept.replace("B[hh]", "B[hh]C[my notes]");
    fs::write(folder.path().join("notes.sgf"), &annotated).unwrap();
    for flags in ["notes.sgf --save notes.sgf", "game-2.sgf --move 0 --save game-2.sgf"] {
        let refusal = refusal(nacre(&format!("play {flags}")).current_dir(&folder));
        assert!(refusal.ends_with("the output would replace its own input"), "{refusal}");
    }
    assert_eq!(sit("notes.sgf", "save notes.sgf;save notes.sgf").complaints.len(), 2);
    assert_eq!(read("notes.sgf"), annotated);
}

#[test]
fn a_repeated_save_replaces_no_book() {
    let folder = tempfile::tempdir().unwrap();
    let book = include_bytes!("../../stored/version-1.book");
    fs::write(folder.path().join("b.sgf"), book).unwrap();
    assert_eq!(sit_in(folder.path(), "--as all", "save b.sgf;save b.sgf").complaints.len(), 2);
    assert!(fs::read(folder.path().join("b.sgf")).unwrap() == book);
}

#[test]
fn later_games_are_numbered_from_the_whole_name_or_else_listed() {
    let folder = tempfile::tempdir().unwrap();
    let script = "h8;resign;new;a1;resign;new;b2";
    sit_in(folder.path(), "--as all --save round-5.sgf", script).said("Saved in round-5-3.sgf");
    sit_in(folder.path(), "--as all", script).said("Earlier game: h8\nEarlier game: a1\n");
}

#[test]
fn a_file_that_cannot_be_used_is_refused_before_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |flags| refusal(nacre(&format!("play {flags}")).current_dir(&folder));
    assert_eq!(refusal("--save no/g.sgf"), "no/g.sgf: its folder does not exist");
    for (terms, complaint) in [
        ("2", "a newer Nacre saved this game (version 2; this one reads 1)"),
        ("1 people=1,0 level=x", "the property NP is damaged at \"level=x\""),
        ("1 people=1", "the property NP is not for 2 players"),
    ] {
        let text = format!("(;FF[4]GM[4]SZ[15]RU[renju]NP[{terms}];B[hh])");
        fs::write(folder.path().join("g.sgf"), text).unwrap();
        assert_eq!(refusal("g.sgf"), format!("g.sgf: {complaint}"));
    }
}

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod page;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::run::{json, nacre, printed, refusal, strings, text};

/// White leaves an open three alone at move 6, and Black wins.
const GAME: &str = "h8h9i8i9j8a1k8l8g8";
const QUICK: &str = "--nodes 3000 --threads 2";

fn sgf(properties: &str) -> String {
    let moves = ";B[hh];W[hg]C[my note];B[ih];W[ig];B[jh];W[ao];B[kh];W[lh];B[gh]";
    format!("(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[freestyle]{properties}{moves})")
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn review_in(folder: &TempDir, arguments: &str) -> assert_cmd::Command {
    let mut command = nacre(&format!("review {arguments} {QUICK}"));
    command.current_dir(folder);
    command
}

fn game(arguments: &str) -> Value {
    json(&format!("review {arguments} {QUICK}"))["games"][0].take()
}

fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

#[test]
fn an_ignored_three_is_the_blunder_and_nothing_after_it_is_blamed() {
    let game = game(GAME);
    let blunder = &game["moves"][5];
    assert_eq!((&blunder["move"], &blunder["mate"]), (&json!("a1"), &json!(-4)));
    assert_eq!(blunder["verdict"], "blunder");
    assert_eq!(strings(&blunder["line"])[0], blunder["best"]);
    assert_eq!(column(&game["moves"], "verdict")[6..], ["best"; 3]);
    assert_eq!(game["turning_point"], 6);
    assert_eq!(
        game["forced_win"],
        json!({"winner": "black", "number": 7, "line": ["k8", "l8", "g8"]})
    );
    let table = text(&format!("review {GAME} {QUICK}"));
    assert!(
        table.ends_with("White lost it at move 6, a1. Black's forced win begins at move 7, k8.\n")
    );
}

#[test]
fn neighbouring_moves_agree_and_threads_change_nothing() {
    let moves = "h8h9j6g10g9i7i8g8f7i10h10i11j11i12i13h11f9g12f13f11 --rule renju";
    let game = game(moves);
    assert_eq!(json(&format!("review {moves} --nodes 3000 --threads 1"))["games"][0], game);
    for pair in game["moves"].as_array().unwrap().windows(2) {
        let rate = |index: usize, key: &str| pair[index][key].as_f64().unwrap();
        assert!((rate(0, "win_rate") + rate(1, "best_win_rate") - 1.0).abs() < 1e-9, "{pair:?}");
        assert!(rate(1, "win_rate") <= rate(1, "best_win_rate"), "{pair:?}");
        assert_eq!(pair[1]["verdict"] == "best", pair[1]["best"] == pair[1]["move"], "{pair:?}");
        assert_eq!(pair[1]["in_opening"], pair[1]["number"].as_u64() <= Some(3));
    }
}

#[test]
fn the_block_of_a_four_is_never_blamed_however_short_the_search() {
    for nodes in [1, 100, 3000] {
        let review = json(&format!("review h8g8i8h9j8i9k8l8j9 --nodes {nodes} --threads 1"));
        assert_eq!(review["games"][0]["moves"][7]["verdict"], "best", "{nodes} nodes");
    }
}

#[test]
fn a_win_that_is_passed_over_is_missed() {
    for (moves, best) in [("h8g8i8a1j8a15k8o1o15", "l8"), ("h8h7i8i9j8j9o1k8", "g8 k8")] {
        let game = game(moves);
        let by_black = game["moves"].as_array().unwrap().iter().step_by(2).next_back().unwrap();
        assert_eq!(by_black["verdict"], "missed-win", "{moves}");
        assert!(best.contains(by_black["best"].as_str().unwrap()), "{moves}");
    }
}

#[test]
fn a_foul_is_named_whether_it_ends_the_game_or_lapses() {
    let ended = game("g8a1i8c1h7e1h9g1h8 --rule renju");
    assert_eq!(ended["moves"][8]["verdict"], "foul");
    assert_eq!(ended["moves"][8]["win_rate"], 0.0);
    let run =
        nacre(&format!("review g8a1i8c1h7e1h9g1h8a3 --rule renju {QUICK}")).assert().success();
    let table = String::from_utf8_lossy(&run.get_output().stdout);
    assert!(table.contains("forbidden to Black (double-three), but White played on."), "{table}");
}

#[test]
fn passes_set_ups_and_full_boards_are_reviewed() {
    assert_eq!(game("h8 pass pass")["moves"][2]["win_rate"], 0.5);
    assert_eq!(game(crate::run::FULL_BOARD)["moves"][24]["win_rate"], 0.5);
    let files = folder(&[("a.sgf", "(;GM[4]SZ[15]RU[freestyle]AW[aa][ba][ca][da]PL[W];W[ea])")]);
    let table = printed(&mut review_in(&files, "a.sgf"));
    assert!(table.ends_with("White's forced win begins at move 1, e15.\n"), "{table}");
}

#[test]
fn a_given_opening_is_not_blamed() {
    let psq = |times: [u32; 4]| {
        let moves = ["8,8", "1,1", "9,9", "7,7"].iter().zip(times);
        let moves: String = moves.map(|(point, time)| format!("{point},{time}\n")).collect();
        format!("Piskvorky 15x15, 11:11, 0\n{moves}-1\n")
    };
    for (game, given) in [
        (psq([2, 0, 0, 5000]), 3),
        (psq([0; 4]), 0),
        (psq([900, 0, 0, 5000]), 0),
        ("(;GM[4];B[hh]C[opening];W[aa]C[opening move];B[ii]C[opening up])".to_owned(), 2),
        ("(;GM[4]5A[ff];B[hh];W[aa];B[ii];W[gg];B[jj];W[kk])".to_owned(), 5),
        ("(;GM[4]OR[swap2 h8 a15 i7 stay g9];B[hh];W[aa];B[ii];W[gg];B[jj])".to_owned(), 3),
        ("(;GM[4]RU[Taraguchi-10];B[hh];W[hg];B[ig];W[ek];B[kl];W[gg])".to_owned(), 5),
        ("(;GM[4]RU[Swap2];B[hh];W[hg];B[ig];W[ek];B[kl];W[gg])".to_owned(), 5),
        ("(;GM[4]OR[swap1];B[aa];W[hh])".to_owned(), 1),
    ] {
        let files = folder(&[("game", &game)]);
        let report = printed(&mut review_in(&files, "game --rule freestyle --json"));
        assert_eq!(report.matches(r#""in_opening":true"#).count(), given, "{game}");
    }
    assert_eq!(game("h8 a1 --opening 2")["moves"][1]["verdict"], "good");
}

#[test]
fn a_bad_file_is_named_and_the_rest_go_on() {
    let files = folder(&[
        ("r1/a.sgf", &sgf("")),
        ("r1/b.sgf", "(;GM[4]SZ[15]RU[freestyle];B[hh];W[hh])"),
        ("r1/late/c.sgf", &sgf("").repeat(2)),
        ("r1/photo.jpg", "no game"),
    ]);
    let run = review_in(&files, "r1 absent.sgf --json --sgf all.sgf").assert().code(1);
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let names = |key| column(&report[key], "file").join(" ").replace('\\', "/");
    assert_eq!(names("games"), "r1/a.sgf r1/late/c.sgf r1/late/c.sgf");
    assert_eq!(names("failed"), "r1/b.sgf absent.sgf");
    assert_eq!(report["games"][2]["game"], 2);
    let remarks = String::from_utf8_lossy(&run.get_output().stderr);
    for named in ["b.sgf: ", "absent.sgf: ", "photo.jpg: skipped", "2 of 5 could not"] {
        assert!(remarks.contains(named), "{remarks}");
    }
    let saved = fs::read_to_string(files.path().join("all.sgf")).unwrap();
    assert_eq!(saved.matches("GM[4]").count(), 3);
}

#[test]
fn the_sgf_keeps_the_game_and_its_notes_and_gains_the_findings_once() {
    let files = folder(&[("a.sgf", &sgf("PB[a\\]b]"))]);
    let blunder: Value =
        serde_json::from_str(&printed(&mut review_in(&files, "a.sgf --sgf b.sgf --json"))).unwrap();
    printed(&mut review_in(&files, "b.sgf --sgf c.sgf"));
    let [once, twice] =
        ["b.sgf", "c.sgf"].map(|name| fs::read_to_string(files.path().join(name)).unwrap());
    assert_eq!(once, twice);
    for part in ["PB[a\\]b]", "my note\nNacre: ", "Nacre: blunder, 0% for White.", "BM[2]"] {
        assert!(once.contains(part), "{part} in {once}");
    }
    let best = blunder["games"][0]["moves"][5]["best"].as_str().unwrap();
    let row = char::from(b'a' + 15 - best[1..].parse::<u8>().unwrap());
    assert!(once.contains(&format!("(;W[{}{row}]C[Nacre: the best move", &best[..1])), "{once}");
    let shown = printed(nacre("show b.sgf --json").current_dir(&files));
    assert_eq!(strings(&serde_json::from_str::<Value>(&shown).unwrap()["moves"]).concat(), GAME);
}

#[test]
fn what_cannot_be_done_is_refused_before_any_search() {
    let files = folder(&[
        ("a.sgf", &sgf("")),
        ("empty.sgf", "(;GM[4]SZ[15]RU[renju])"),
        ("later.sgf", &sgf("OR[swap2 h8 bid 3]")),
        ("plain", "h8 i9"),
    ]);
    fs::create_dir(files.path().join("none")).unwrap();
    for (arguments, complaint) in [
        ("a.sgf --sgf ./a.sgf --force", "./a.sgf: the output would replace its own input"),
        ("a.sgf --html no/a.html", "no/a.html: its folder does not exist"),
        ("a.sgf --html b --sgf b", "b: --html and --sgf name the same file"),
        ("a.sgf --html o.x --sgf none/../o.x", "o.x: --html and --sgf name the same file"),
        ("--html plain a.sgf", "plain: it holds a game or other work; give --force to replace it"),
        ("a.sgf --html -", "-: this cannot be written to standard output"),
        ("later.sgf", "later.sgf: OR: \"bid\" is not a point or a step of an opening"),
        ("empty.sgf", "empty.sgf: the game has no moves to review"),
        ("none", "there is no game to read"),
        ("h8 h8", "move 2, h8: the point is taken"),
    ] {
        let mut review = nacre(&format!("review {arguments} --move-time 1h"));
        assert_eq!(refusal(review.current_dir(&files)), complaint);
    }
    assert_eq!(fs::read_to_string(files.path().join("a.sgf")).unwrap(), sgf(""));
}

#[test]
fn a_folder_is_reviewed_again_with_its_outputs_and_notes_in_it() {
    let files = folder(&[("t/a.sgf", &sgf("")), ("t/README.txt", "Round 1\nMost open h8 i9.\n")]);
    let review = || review_in(&files, "t --sgf t/out.sgf --html t/page");
    for _ in 0..2 {
        review().assert().success();
        let saved = fs::read_to_string(files.path().join("t/out.sgf")).unwrap();
        assert_eq!(saved.matches("GM[4]").count(), 1);
    }
    fs::write(files.path().join("t/damaged.txt"), "h8 i9 j8 jj").unwrap();
    review().assert().code(1);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let files = folder(&[("a.sgf", &sgf("PB[\x1b[2Jx]"))]);
    let table = printed(review_in(&files, "a.sgf --brief").env("CLICOLOR_FORCE", "1"));
    assert!(table.contains("[2Jx") && !table.contains("\x1b[2J"), "{table:?}");
}

#[test]
fn a_review_is_redone_unless_someone_has_added_to_a_comment() {
    let folder = tempfile::tempdir().unwrap();
    let (game, reviewed) = (folder.path().join("g.sgf"), folder.path().join("r.sgf"));
    fs::write(game, "(;GM[4]RU[renju]C[Club\tnight];B[hh]C[a \\] b];W[ig](;B[jh])(;B[gg]C[or]))")
        .unwrap();
    let review = || nacre("review g.sgf --nodes 100 --sgf r.sgf").current_dir(&folder).assert();
    review().success();
    review().success();
    let noted = fs::read_to_string(&reviewed).unwrap().replace("W[ig]C[", "W[ig]C[My note\n");
    fs::write(&reviewed, &noted).unwrap();
    review().code(2);
    assert_eq!(fs::read_to_string(&reviewed).unwrap(), noted);
}

/// The only block of a four has rivals that all lose, which is no proof that the position does.
#[test]
fn a_forced_block_that_is_looked_at_again_gives_no_false_win() {
    let game = "h8i9j8k8l8i7i8g8h7h9j9k10l9j10l10l11k9g10i10g9g11g6g7e8l6l7f9e6f7e7e5f6d6d8c9c8f8b9\
                a10b7f11f10e10b8a8b10b11b6";
    let report = json(&format!("review {game} --nodes 10000 --threads 1"));
    let moves = report["games"][0]["moves"].as_array().unwrap();
    let short =
        |it: &&Value| it["best_mate"].as_i64().is_some_and(|plies| (1..=3).contains(&plies));
    assert_eq!(moves[..30].iter().find(short), None);
}

//! `nacre puzzles`. Its solutions are checked by `solve`, which comes to them another way.

use std::fs;

use serde_json::{Value, json};

use crate::run::{json, nacre, printed, refusal, strings, text};

/// Black has a four-three at k8 at move 11, plays a1 instead, and White makes an open four.
const MISSED: &str = "h8 g8 i8 a15 j8 c3 k9 d3 k10 e3 a1 f3";
/// Black plays it, and wins.
const TAKEN: &str = "h8 g8 i8 a15 j8 c3 k9 d3 k10 e3 k8 l8 k7 k6 k11";
const QUICK: &str = "--mode vcf --nodes 2000 --threads 1";

fn puzzles(game: &str) -> Vec<Value> {
    json(&format!("puzzles {game}"))["puzzles"].as_array().unwrap().clone()
}

/// Whether every defence loses after the move, as `solve --defences` sees it.
fn wins(puzzle: &Value, first: &str) -> bool {
    let mover = puzzle["to_move"].as_str().unwrap();
    let stones = |color: &str| {
        let added = (color == mover).then_some(first);
        strings(&puzzle[color]).into_iter().chain(added).collect::<Vec<_>>().join(",")
    };
    let (black, white, rule) = (stones("black"), stones("white"), puzzle["rule"].as_str().unwrap());
    let other = if mover == "black" { "white" } else { "black" };
    let position = format!("--rule {rule} --black {black} --white {white} --to-move {other}");
    let answer = json(&format!("solve {position} --defences --hash 4 --threads 1 --nodes 300000"));
    let defences = answer["defences"].as_array().unwrap();
    !defences.is_empty() && defences.iter().all(|it| it["result"] == "loses")
}

fn sgf(black: &str, white: &str, moves: &str) -> String {
    let written = text(&format!("convert {} - --to sgf", moves.replace(' ', "")));
    written.replacen("RU[", &format!("PB[{black}]PW[{white}]RU["), 1)
}

#[test]
fn a_missed_win_is_a_puzzle_with_its_line_and_the_move_that_missed_it() {
    let [puzzle] = &puzzles(&format!("{MISSED} {QUICK}"))[..] else { panic!() };
    for (key, value) in [
        ("rule", json!("freestyle")),
        ("size", json!([15, 15])),
        ("black", json!(["h8", "i8", "j8", "k9", "k10"])),
        ("to_move", json!("black")),
        ("solutions", json!(["k8"])),
        ("difficulty", json!(1)),
        ("missed", json!(true)),
        ("played", json!("a1")),
        ("number", json!(11)),
    ] {
        assert_eq!(puzzle[key], value, "{key}");
    }
    let played_out =
        format!("show {} {}", &MISSED[..MISSED.len() - 6], strings(&puzzle["line"]).join(" "));
    assert_eq!(json(&played_out)["result"], "black");
    let [taken] = &puzzles(&format!("{TAKEN} {QUICK}"))[..] else { panic!() };
    assert_eq!((&taken["missed"], &taken["number"]), (&json!(false), &json!(11)));
    assert!(puzzles(&format!("{TAKEN} {QUICK} --missed")).is_empty());
    assert!(puzzles(&format!("{MISSED} {QUICK} --min-difficulty 2")).is_empty());
}

#[test]
fn the_solutions_are_the_threats_that_win_and_no_others() {
    for rule in ["renju", "caro"] {
        let found = puzzles(&format!("{MISSED} --rule {rule} --nodes 3000 --threads 1"));
        // At move 11 White has a three, so only the four-three is quick enough.
        for (number, threats) in [(9, ["k8", "k10", "l8"]), (11, ["k8", "k7", "l8"])] {
            let puzzle = found.iter().find(|it| it["number"] == number).unwrap();
            let listed = threats.map(|first| strings(&puzzle["solutions"]).contains(&first));
            assert_eq!(listed, [true, number == 9, number == 9], "{puzzle}");
            assert_eq!(listed, threats.map(|first| wins(puzzle, first)), "{puzzle}");
        }
    }
}

#[test]
fn white_s_win_may_end_in_a_forced_foul_and_black_s_fouls_are_no_solutions() {
    // White's four at k11 must be blocked at h8, a double three.
    let game = "m13 i9 f8 j10 g8 a1 h6 a15 h7 l12";
    let found = puzzles(&format!("{game} o1 o15 --rule renju {QUICK} --missed"));
    let white = found.iter().find(|it| it["to_move"] == "white").unwrap();
    assert_eq!(white["line"], json!(["k11", "h8"]));
    assert!(
        found
            .iter()
            .all(|it| it["to_move"] == "white" || !strings(&it["solutions"]).contains(&"h8"))
    );
}

#[test]
fn missed_wins_come_first_repeats_go_and_a_bad_game_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let other = TAKEN.replace("a15", "a14");
    let games = [other.as_str(), TAKEN, MISSED].map(|moves| sgf("Player A", "Player B", moves));
    fs::write(folder.path().join("games.sgf"), games.concat() + "(;RU[renju];B[hh];W[hh])")
        .unwrap();
    let run = nacre(&format!("puzzles . {QUICK} --json")).current_dir(&folder).assert().code(1);
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let order: Vec<_> =
        report["puzzles"].as_array().unwrap().iter().map(|it| &it["game"]).collect();
    assert_eq!(json!(order), json!([3, 1]));
    assert_eq!((&report["games"], report["failed"].as_array().unwrap().len()), (&json!(3), 1));
}

#[test]
fn the_problems_can_be_solved_and_names_stay_text_on_the_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| printed(nacre(command).current_dir(&folder));
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("game.sgf"), sgf("<script>x</script>", "=1+\"{{ 2 }}\"&", MISSED))
        .unwrap();
    run(&format!("puzzles game.sgf {QUICK} --sgf p.sgf --html p.html"));

    let solution: Value =
        serde_json::from_str(&run("solve p.sgf --move 0 --mode vcf --json")).unwrap();
    assert_eq!(solution["line"][0], "k8");
    assert!(run("show p.sgf").contains("black wins with"));
    assert!(read("p.sgf").contains("C[RIGHT]") && read("p.sgf").contains("B[ao]BM[1]C[WRONG"));

    let sheet = read("p.html");
    let (questions, answers) = sheet.split_once("<h1>Answers").unwrap();
    assert!(questions.contains("Black to play and win by fours") && !questions.contains("k8"));
    assert!(answers.contains("<b>k8</b>") && answers.contains("&lt;script&gt;"));
    assert!(answers.contains("=1+&quot;{{ 2 }}&quot;&amp;") && !sheet.contains("<script"));
}

#[test]
fn an_archive_s_filters_choose_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| printed(nacre(command).current_dir(&folder));
    let games = sgf("Player A", "Player B", MISSED)
        + &sgf("Player B", "Player C", &TAKEN.replace("a15", "a14"));
    fs::write(folder.path().join("games.sgf"), games).unwrap();
    run("games import games.sgf");
    let winners = |flags: &str| {
        let report: Value =
            serde_json::from_str(&run(&format!("puzzles {QUICK} --json {flags}"))).unwrap();
        let puzzles = report["puzzles"].as_array().unwrap().iter();
        puzzles.map(|it| it["black_player"].as_str().unwrap()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(winners(""), "Player A, Player B");
    assert_eq!(winners("--player c"), "Player B");
    assert_eq!(winners("--player b"), "Player A, Player B");
    assert_eq!(winners("--player b --own"), "Player B");
    assert_eq!(winners("--player b --own --as white"), "");
    assert_eq!(winners("--rule renju"), "");
    let complaint = refusal(nacre("puzzles games.sgf --player b").current_dir(&folder));
    assert!(complaint.contains("cannot be used with"), "{complaint}");
}

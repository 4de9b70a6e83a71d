//! The report on a player.

use serde_json::{Value, json};

use crate::desk::{CLUB, Desk};
use crate::run::strings;

/// Each row as its colour, its moves and those figures.
fn rows(list: &Value, keys: &[&str]) -> Vec<String> {
    let row = |row: &Value| {
        let figures: Vec<_> = keys.iter().map(|&key| row[key].to_string()).collect();
        let (color, moves) = (row["color"].as_str().unwrap(), strings(&row["moves"]).join(" "));
        format!("{color} {moves}: {}", figures.join(" "))
    };
    list.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn results_and_openings_are_given_for_each_colour() {
    let desk = Desk::with(CLUB);
    let report = desk.json("games player a player");
    let results = ["name", "games", "wins", "draws", "losses"].map(|key| report[key].clone());
    assert_eq!(json!(results), json!(["Player A", 4, 1, 1, 2]));
    assert_eq!(report["white"], json!({"games": 2, "wins": 0, "draws": 1, "losses": 1}));
    let report = desk.json("games player a --rule renju --against o");
    assert_eq!(
        rows(&report["openings"], &["wins", "draws"]),
        ["black h8 h9 i9: 1 0", "white h8 h9 i9: 0 1"]
    );
    assert_eq!(report["openings"][1]["opening"]["name"], "Kagetsu");
    assert_eq!(desk.json("games player a --as black")["games"], 2);
    assert!(desk.text("games player a").contains("4: won 1, drawn 1, lost 2, score 38%"));
}

#[test]
fn each_swap_and_offer_goes_to_the_player_who_chose_it() {
    let desk = Desk::with(CLUB);
    let swaps =
        |name| rows(&desk.json(&format!("games player {name}"))["swaps"], &["swapped", "stayed"]);
    let sorted = |mut rows: Vec<String>| {
        rows.sort();
        rows
    };
    // Players A and O swap into Black in the first two games.
    let expected = ["black h8 h9 i9 j10: 0 1", "white h8 h9 i9: 1 0", "white h8 i9 j8: 0 1"];
    assert_eq!(sorted(swaps("a")), expected);
    assert_eq!(swaps("o"), ["white h8 h9 i9: 1 0"]);
    let expected = [
        "black h8 i9 j8 i8: 1 0",
        "black h8 i9: 0 1",
        "white h8 i9 j8 i8 i7: 0 1",
        "white h8: 1 0",
    ];
    assert_eq!(sorted(swaps("b")), expected);

    let report = desk.json("games player a --opening-rule soosorv");
    let fifths = rows(&report["fifth_moves"], &["offered", "games"]);
    assert_eq!(fifths, ["black h8 h9 i9 j10 g8: 1 1", "black h8 h9 i9 j10 i7: 1 0"]);
}

#[test]
fn the_worst_line_is_the_longest_that_the_bad_games_share() {
    let lines = [
        ("h8 h9 i9 g7 g9 a1", "1-0"),
        ("h8 h9 i9 g7 g9 a2", "1-0"),
        ("h8 h9 i9 g7 g9 a3", "1-0"),
        ("h8 h9 i9 j10 g8 a1", "0-1"),
        // The same position, turned over and by another order.
        ("h8 h7 g8 j6 i7 a2", "0-1"),
        ("h8 i9 j8 i8 i7 a1", "0-1"),
    ];
    let game = |(moves, score)| {
        format!("[Black \"Alpha\"]\n[White \"Beta\"]\n[Rule \"renju\"]\n1. {moves} {score}\n")
    };
    let desk = Desk::new();
    assert_eq!(desk.import("games.pgn", lines.map(game).concat()).added, 6);
    let worst = &desk.json("games player alpha")["worst_lines"];
    assert_eq!(rows(worst, &["games", "losses"]), ["black h8 h9 i9 j10 g8: 2 2"]);
}

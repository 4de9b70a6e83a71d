use std::collections::BTreeMap;

use serde_json::json;

use crate::common::shared_data;
use crate::run::{FULL_BOARD, json, nacre, text};

#[test]
fn the_diagram_marks_the_last_move_and_the_fouls() {
    let expected = "    a b c d e f g h i
  9 O . . . . . . .[O]9
  8 . . . . . . . . . 8
  7 . . . . . . . . . 7
  6 . . . . O . . . . 6
  5 . . . . X . X . . 5
  4 . . . . . X X . . 4
  3 . . . . . . * . . 3
  2 . . . . . . . . . 2
  1 O . . . . . . . . 1
    a b c d e f g h i

Rule       renju, 9x9
Opening    D9 Kyugetsu
Last move  8. i9
Fouls *    double-three: g3
To move    black (X)
";
    assert_eq!(text("show e5e6f4a1g4a9g5i9 --rule renju --size 9"), expected);
}

#[test]
fn json_describes_the_whole_position() {
    let expected = json!({
        "rule": "renju", "size": [15, 15], "moves": ["h8", "h9", "i9", "pass"],
        "black": ["h8", "i9"], "white": ["h9"], "to_move": "black", "result": null,
        "fouls": {}, "opening": { "code": "D4", "name": "Kagetsu" },
    });
    assert_eq!(json("show h8h9i9pass --rule 4"), expected);
}

#[test]
fn an_opening_is_named_in_all_eight_symmetries() {
    for moves in "h8h9i10 h8h9g10 h8h7i6 h8h7g6 h8i8j9 h8i8j7 h8g8f9 h8g8f7".split(' ') {
        assert_eq!(json(&format!("show {moves}a1"))["opening"]["name"], "Keigetsu", "{moves}");
    }
    for unnamed in ["h8h9", "h8h9h11", "g8g9h9", "h8h9i9 --size 20", "--black h8,i9 --white h9"] {
        assert_eq!(json(&format!("show {unnamed}"))["opening"], json!(null), "{unnamed}");
    }
}

#[test]
fn every_ending_is_told() {
    for (game, result, told) in [
        ("h8h9i8i9j8j9k8k9l8", "black", "black wins with h8 i8 j8 k8 l8"),
        ("--white a1b2c3d4e5", "white", "white wins with a1 b2 c3 d4 e5"),
        ("g8a1i8c1h7e1h9g1h8 --rule renju", "white", "white wins by black's foul (double-three)"),
        ("h8 pass pass", "draw", "draw: both players passed"),
        (FULL_BOARD, "draw", "draw: the board is full"),
    ] {
        assert_eq!(json(&format!("show {game}"))["result"], result, "{game}");
        assert!(text(&format!("show {game}")).ends_with(&format!("Result     {told}\n")), "{game}");
    }
}

#[test]
fn a_foul_before_the_last_move_lapses_with_a_warning() {
    let run = nacre("show g8a1i8c1h7e1h9g1h8a3 --rule renju").assert().success();
    let run =
        run.stderr("warning: move 9, h8: the foul (double-three) lapsed, as the game went on\n");
    assert!(run.get_output().stdout.ends_with(b"To move    black (X)\n"));
}

#[test]
fn only_renju_has_fouls() {
    for rule in ["freestyle", "standard", "caro", "caro-overline"] {
        assert_eq!(json(&format!("show --black g8i8h7h9 --rule {rule}"))["fouls"], json!({}));
    }
}

#[test]
fn every_foul_of_the_public_set_is_found_and_named() {
    let Some(path) = shared_data("fouls.tsv") else { return };
    let table = std::fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let (black, white) = (row[0].replace(' ', ","), row[1].replace(' ', ","));
        let fouls: BTreeMap<_, _> =
            row[2].split_whitespace().map(|foul| foul.split_once(':').unwrap()).collect();
        let command = format!("show --rule renju --black={black} --white={white} --to-move black");
        assert_eq!(json(&command)["fouls"], json!(fouls), "{command}");
    }
}

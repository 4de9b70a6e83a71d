use std::collections::BTreeMap;

use serde_json::json;

use crate::common::shared_data;
use crate::run::{FULL_BOARD, json, nacre, printed, refusal, text};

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
        "fours": [], "threes": [],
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

/// The rows on fours and threes, without their labels.
fn threats(position: &str) -> Vec<String> {
    let shown = text(&format!("show {position}"));
    shown.lines().filter(|row| row.contains(" at ")).map(|row| row[11..].to_owned()).collect()
}

#[test]
fn each_side_s_fours_and_threes_are_listed() {
    let position = "--black h8,i8,j8,k8,c3,c4,c6 --white m3,l4,k5,g8";
    let rows = "\
Fours      black: h8 i8 j8 k8 (five at l8)
Threes     black: c3 c4 c6 (open four at c5)
           white: k5 l4 m3 (open four at j6 or n2)
";
    assert!(text(&format!("show {position}")).contains(rows));
    let four = json!({"color": "black", "stones": ["h8", "i8", "j8", "k8"], "points": ["l8"]});
    assert_eq!(json(&format!("show {position}"))["fours"], json!([four]));
}

#[test]
fn what_is_a_four_or_a_three_depends_on_the_rule() {
    for (position, expected) in [
        ("--black h8,i8,j8 --white g8", &[][..]),
        ("--black h8,i8,j8 --white f8,l8", &[]),
        ("--black h8,i8,j8 --white f8", &["black: h8 i8 j8 (open four at k8)"]),
        ("--black h8,i8,j8 --white f8 --rule caro", &[]),
        ("--black h8,i8,j8 --white e8 --rule caro", &["black: h8 i8 j8 (open four at k8)"]),
        ("--black h8,i8,j8,k8,m8", &["black: h8 i8 j8 k8 (five at g8 or l8)"]),
        ("--black h8,i8,j8,k8,m8 --rule standard", &["black: h8 i8 j8 k8 (five at g8)"]),
        ("--black h8,i8,j8,k8 --white g8,m8 --rule caro", &[]),
        (
            "--black e8,g8,h8,i8,k8 --rule standard",
            &["black: e8 g8 h8 i8 (five at f8)", "black: g8 h8 i8 k8 (five at j8)"],
        ),
        // The only open four would be a double four.
        ("--black h8,i8,j8,k9,k10,k11 --white f8,k12 --rule renju", &[]),
        (
            "--white h8,i8,j8,k9,k10,k11 --black f8,k12 --rule renju",
            &["white: h8 i8 j8 (open four at k8)"],
        ),
    ] {
        assert_eq!(threats(position), expected, "{position}");
    }
}

#[test]
fn diagrams_have_numbers_coordinates_stars_and_fouls() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |flags: &str| {
        let command = format!("show g8a1i8c1h7e1h9g1 --rule renju --svg a.svg --png a.png {flags}");
        printed(nacre(&command).current_dir(&folder));
        std::fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    let svg = draw("--scale 1");
    let count = |part| svg.matches(part).count();
    assert_eq!(["#black-stone", "#white-stone", "#foul-mark"].map(count), [4, 4, 1]);
    assert_eq!(
        [r#"class="star""#, ">o</text>", ">15</text>", ">8</text>"].map(count),
        [5, 2, 2, 3]
    );
    let png = std::fs::read(folder.path().join("a.png")).unwrap();
    assert_eq!(png[12..24], [*b"IHDR", 660u32.to_be_bytes(), 660u32.to_be_bytes()].concat());
    for (flags, numbers) in [("--number-from 6", 3), ("--no-numbers", 0), ("--number-from 99", 0)] {
        let svg = draw(&format!("{flags} --style print --scale 1"));
        assert_eq!(svg.matches("</text>").count(), 4 * 15 + numbers, "{flags}");
    }
}

#[test]
fn a_diagram_never_replaces_its_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.txt"), "h8 i9").unwrap();
    let complaint =
        refusal(nacre("show game.txt --rule renju --svg game.txt").current_dir(&folder));
    assert_eq!(complaint, "game.txt: the output would replace its own input");
    assert_eq!(std::fs::read_to_string(folder.path().join("game.txt")).unwrap(), "h8 i9");
}

#[test]
fn a_diagram_replaces_no_other_game_and_no_other_diagram() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), "(;B[hh])").unwrap();
    for (flags, complaint) in [
        ("--png game.sgf", "game.sgf: it holds a game or other work; give --force to replace it"),
        ("--svg o.y --png ./o.y", "o.y: --svg and --png name the same file"),
        ("--svg -", "-: this cannot be written to standard output"),
    ] {
        assert_eq!(refusal(nacre(&format!("show {flags}")).current_dir(&folder)), complaint);
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("game.sgf")).unwrap(), "(;B[hh])");
}

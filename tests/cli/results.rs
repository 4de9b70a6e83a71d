//! Results that are easy to get wrong: dead draws, Black's pass, mirror images and huge positions.

use serde_json::{Value, json};

use crate::run::{json, strings, text};

/// A board on which every five points in a row hold a stone of each colour, as flags, less the
/// stones that `keep` refuses.
fn lattice(side: u8, keep: impl Fn(&str, &str) -> bool) -> String {
    let stones = |color: &str, class: u8| {
        let all = (0..side).flat_map(|column| (0..side).map(move |row| (column, row)));
        let names = all
            .filter(|(column, row)| (2 * column + row) % 5 == class)
            .map(|(column, row)| format!("{}{}", char::from(b'a' + column), row + 1));
        let names: Vec<_> = names.filter(|name| keep(color, name)).collect();
        format!("--{color} {}", names.join(","))
    };
    format!("--size {side} {} {}", stones("black", 0), stones("white", 3))
}

fn score(command: &str) -> i64 {
    json(command)["lines"][0]["score"].as_i64().unwrap()
}

#[test]
fn a_dead_position_is_a_draw_under_every_rule() {
    let dead = lattice(15, |_, _| true);
    let rules =
        ["freestyle", "standard", "renju", "caro", "caro-overline", "connect6", "red-advanced"];
    for rule in rules {
        for (mover, nodes) in [("black", 1), ("white", 3000)] {
            let command = format!("analyse {dead} --rule {rule} --to-move {mover} --nodes {nodes}");
            assert_eq!(score(&command), 0, "{rule} {mover}");
        }
    }
}

#[test]
fn a_position_one_block_from_dead_is_a_draw() {
    for rule in ["freestyle", "standard", "renju", "caro"] {
        for (mover, gap) in [("white", "h10"), ("black", "h7"), ("white", "a4")] {
            let position = lattice(15, |color, name| (color, name) != (mover, gap));
            assert_ne!(position, lattice(15, |_, _| true));
            let command =
                format!("analyse {position} --rule {rule} --to-move {mover} --nodes 3000");
            assert_eq!(score(&command), 0, "{rule} {mover} {gap}");
        }
    }
}

#[test]
fn a_side_with_no_room_for_a_five_is_never_ahead() {
    // White has room in the corner where Black's stones are missing.
    let position =
        lattice(15, |color, name| color == "white" || !matches!(name, "a1" | "b4" | "c2"));
    for nodes in [1, 300, 5000] {
        assert!(score(&format!("analyse {position} --to-move black --nodes {nodes}")) <= 0);
        assert!(score(&format!("analyse {position} --to-move white --nodes {nodes}")) >= 0);
    }
}

#[test]
fn a_review_blames_no_move_in_a_dead_position() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dead.sgf");
    let stones = |class: u8| -> String {
        let all = (0..15u8).flat_map(|x| (0..15u8).map(move |y| (x, y)));
        let own = all.filter(|(x, y)| (2 * x + y) % 5 == class);
        own.map(|(x, y)| format!("[{}{}]", char::from(b'a' + x), char::from(b'a' + y))).collect()
    };
    let (black, white) = (stones(0), stones(3));
    let game =
        format!("(;GM[4]SZ[15]RU[freestyle]PL[B]AB{black}AW{white};B[ab];W[ac];B[hh];W[hi];B[ae])");
    std::fs::write(&path, game).unwrap();
    let review = json(&format!("review {} --nodes 500 --threads 1", path.display()));
    let moves = review["games"][0]["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 5);
    assert!(moves.iter().all(|it| it["verdict"] == "best" && it["win_rate"] == 0.5), "{moves:?}");
}

#[test]
fn with_only_fouls_left_black_passes() {
    // The one empty point, c2, would be an overline for Black.
    let analyse = |black: &str, white: &str| {
        format!(
            "analyse --rule renju --size 6x5 --black a2,b2,d2,e2,f2,{black} --white {white} --depth 6"
        )
    };
    let drawn =
        analyse("a1,d1,c3,f3,b4,e4,c5,f5", "b1,c1,e1,f1,a3,b3,d3,e3,a4,c4,d4,f4,a5,b5,d5,e5");
    let analysis = json(&drawn);
    assert_eq!((&analysis["best"], &analysis["lines"][0]["score"]), (&json!("pass"), &json!(0)));
    assert!(text(&drawn).ends_with("Best move  pass\n"));
    assert_eq!(json(&format!("{drawn} --only c2"))["lines"][0]["mate"], -1);

    // Here it is White's fifth stone on the c line.
    let lost = json(&analyse(
        "a1,d1,b3,f3,b4,e4,d5,f5",
        "b1,c1,e1,f1,a3,c3,d3,e3,a4,c4,d4,f4,a5,b5,c5,e5",
    ));
    assert_eq!(strings(&lost["lines"][0]["pv"]), ["pass", "c2"]);
    assert_eq!(lost["lines"][0]["mate"], -2);
}

#[test]
fn mirror_images_share_a_score_and_a_rank() {
    let across = |axis: u8| {
        move |name: &str| format!("{}{}", char::from(2 * axis - name.as_bytes()[0]), &name[1..])
    };
    for (position, axis) in [
        ("h8 h9 h10 h7 --rule renju", b'h'),
        ("h8 h9 h10 h7 --rule caro --exclude g9", b'h'),
        ("j10 j11 j13 j8 --rule three-player", b'j'),
    ] {
        let analysis = json(&format!("analyse {position} --lines 9 --nodes 20000"));
        let lines = analysis["lines"].as_array().unwrap();
        let image = |line: &Value| {
            let name = across(axis)(line["move"].as_str().unwrap());
            lines.iter().find(|it| it["move"] == name.as_str())
        };
        assert_eq!(lines.len(), 9);
        for line in lines {
            let family = lines.iter().filter(|it| it["rank"] == line["rank"]);
            assert!(family.clone().all(|it| it == line || Some(it) == image(line)), "{position}");
            assert!(
                image(line)
                    .is_none_or(|it| it["score"] == line["score"] && it["rank"] == line["rank"])
            );
            assert!(!position.ends_with(line["move"].as_str().unwrap()));
        }
        assert!(lines[8]["rank"].as_u64().unwrap() < 9, "{position}");
    }
    let printed = text("analyse h8 --lines 4 --depth 3");
    assert_eq!(printed.lines().filter(|line| line.starts_with("Line 1 ")).count(), 4);
}

#[test]
fn an_answer_from_the_opening_table_says_so() {
    let advise = "openings advise h8 i9 f6 --opening-rule rif --nodes 1000";
    assert_eq!(json(advise)["from_table"], true);
    assert!(text(advise).contains("from the table of the 26 openings"));
    assert_eq!(json(&format!("{advise} --eval tables"))["from_table"], false);
}

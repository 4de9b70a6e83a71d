//! Faults that five-in-a-row programs have shipped, each with a position that would show it.

use serde_json::{Value, json};

use crate::run::{json, ranked_moves, strings, text};

/// Black has three and two in a row, with h8 between them.
const SPLIT_SIX: &str = "e8a1f8c1g8e1i8g1j8";

fn best(analysis: &Value) -> &str {
    analysis["best"].as_str().unwrap()
}

fn mate(analysis: &Value) -> Option<i64> {
    analysis["lines"][0]["mate"].as_i64()
}

fn fouls(moves: &str) -> Vec<String> {
    let shown = json(&format!("show {moves} --rule renju"));
    shown["fouls"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn the_search_ends_when_blacks_only_block_is_a_foul() {
    let analysis = json("analyse h8g6f6g5f7g4h7g3g2a1 --rule renju --infinite");
    assert_ne!(best(&analysis), "g7");
    assert!(mate(&analysis).unwrap() < 0, "{analysis}");
}

#[test]
fn excluding_the_winning_moves_leaves_a_real_search() {
    let game = "h8h7i9k7i8f9g7f6i10i11g10f10h10f8f7k11h9f11f12g11h11h12e9k6";
    assert!(mate(&json(&format!("analyse {game} --nodes 2000000"))).unwrap() > 0);
    let rest = json(&format!("analyse {game} --exclude j10,g8,i7 --depth 6 --lines 3"));
    assert!(rest["depth"].as_u64().unwrap() > 1, "{rest}");
    for point in ranked_moves(&rest) {
        assert!(!["j10", "g8", "i7", "a1", "a15", "o1", "o15"].contains(&point), "{rest}");
    }
}

#[test]
fn the_defenders_own_fours_are_not_overlooked() {
    let game = "h13h11j13i13i12j11i10i11g11k11l11j12l10h10g9j10i14j9j8k12g12";
    let analysis = json(&format!("analyse {game} --nodes 200000"));
    assert_eq!(analysis["to_move"], "white");
    assert!(mate(&analysis).unwrap() > 0);
    let line = strings(&analysis["lines"][0]["pv"]).concat();
    assert_eq!(json(&format!("show {game}{line}"))["result"], "white", "{line}");
}

#[test]
fn idle_fours_near_the_edge_do_not_eat_the_depth() {
    let game = "h2h5h4f6i6f5i5i4j6k7g6h6j5f4f3h8i2g2g3f2j4j3k5k2l1h7h9l6e3h3g7g5j8j7f8g10e9f9e10e11\
                e8d8e7e6d7d5e5c11g9h10c4c5i10j11d9f7c10f11b11a12c7c9";
    for moves in [40, 45, 50, 55, 60] {
        let analysis = json(&format!("analyse {game} --move {moves} --nodes 200000"));
        let deep = analysis["depth"].as_u64().unwrap() >= 8;
        assert!(deep || mate(&analysis).is_some(), "after move {moves}: {analysis}");
    }
}

#[test]
fn an_open_three_is_blocked_at_every_depth() {
    for depth in 1..=8 {
        let analysis = json(&format!("analyse h8h9i8i9j8 --depth {depth}"));
        assert!(["g8", "k8"].contains(&best(&analysis)), "{analysis}");
    }
}

#[test]
fn six_in_a_row_wins_in_freestyle() {
    assert_eq!(best(&json(&format!("analyse {SPLIT_SIX} --depth 4"))), "h8");
    let analysis = json(&format!("analyse {SPLIT_SIX}o15 --depth 4"));
    assert_eq!((best(&analysis), mate(&analysis)), ("h8", Some(1)));
}

#[test]
fn six_in_a_row_is_no_win_where_five_must_be_exact() {
    for rule in ["standard", "caro", "renju"] {
        let analysis = json(&format!("analyse {SPLIT_SIX}o15 --rule {rule} --depth 4"));
        assert_ne!(mate(&analysis), Some(1), "{rule}");
    }
    assert_eq!(json(&format!("show {SPLIT_SIX}o15h8 --rule standard"))["result"], json!(null));
    assert_eq!(json(&format!("show {SPLIT_SIX}o15 --rule renju"))["fouls"]["h8"], "overline");
}

#[test]
fn a_ready_win_is_not_put_off() {
    let analysis = json("analyse h8h9i8i9j8j9k8k9 --infinite");
    assert!(["g8", "l8"].contains(&best(&analysis)));
    assert_eq!(mate(&analysis), Some(1));
}

#[test]
fn a_three_whose_four_would_make_a_five_is_not_real() {
    let game = "f8g3i8a1h9c1h10e1g4a15g5c15g6e15g7g15";
    assert_eq!(fouls(game), ["h7"]);
    assert_eq!(best(&json(&format!("analyse {game} --rule renju --depth 2"))), "g8");
}

#[test]
fn false_threes_that_depend_on_each_other_are_settled() {
    let game = "f8a1i8c1h9e1h10a15g6c15g7e15f9o1e10o15";
    assert_eq!(fouls(game), ["e9", "f10", "f11", "g10", "g8", "g9", "h7"]);
    let shown = json(&format!("show {game} --rule renju"));
    assert_eq!(strings(&shown["black"]), ["e10", "f8", "f9", "g6", "g7", "h9", "h10", "i8"]);
}

#[test]
fn the_rule_in_force_is_named_and_obeyed() {
    let printed = text(&format!("analyse {SPLIT_SIX}o15 --rule 4 --depth 4"));
    assert!(printed.contains("Rule       renju, 15x15\n"));
    assert!(!printed.ends_with("Best move  h8\n"));
}

#[test]
fn the_side_to_move_can_be_chosen() {
    let set_up = "analyse --black h8,i8,j8,k8 --white a15 --depth 3 --to-move";
    let black = json(&format!("{set_up} black"));
    assert!(["g8", "l8"].contains(&best(&black)));
    assert_eq!(mate(&black), Some(1));
    assert_eq!(mate(&json(&format!("{set_up} white"))), Some(-2));
}

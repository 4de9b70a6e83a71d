//! Texts that look like one game and are another, or none.

use super::{file, game, main_lines, refusal};
use crate::game::{Color, GameResult, Rule};

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let cases = [
        ("https://www.playok.com/p/?g=rv+f5d6c3#1", "\"rv\""),
        ("[Black \"A\"]\n\n1. h8 i9 {x 2. j8 i8 1-0", "never closed"),
        ("[Black \"A\"]\n[WinLength \"6\"]\n\n1. h8 i9", "WinLength"),
        ("{[C5][A][B][先手胜];H8;I9;J8}", "H8;I9;J8"),
        ("{[C5][A][B][先手胜];B[H,8];W[I,9]}", "B[H,8]"),
        ("(;FF[4]EV[hex.ch.1]SZ[13];B[ac];W[gg])", "hex.ch.1"),
        ("<game><black>A</black><board>h8</board><rule>pente</rule></game>", "pente"),
        ("0,0\n7,7\n1,1\n", "--from pairs"),
        ("7,7,1 8,6,2", "not pairs"),
    ];
    for (text, cause) in cases {
        let refusal = refusal(text, "");
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_rule_or_a_size_is_obeyed_under_any_usual_tag() {
    let with = |tag| game(format!("[Black \"A\"]\n{tag}\n\n1. h8 i9"));
    for tag in ["[RuleType \"Renju\"]", "[Type \"Renju\"]", "[Variation \"Renju\"]"] {
        assert_eq!(with(tag).rule, Rule::Renju, "{tag}");
    }
    for (tag, side) in
        [("[BoardType \"19x19\"]", 19), ("[Board \"19x19\"]", 19), ("[Board \"7\"]", 15)]
    {
        assert_eq!(with(tag).size.width(), side, "{tag}");
    }
    assert_eq!(
        game("<game><black>A</black><board>h8</board><size>19</size></game>").size.width(),
        19
    );
}

#[test]
fn a_game_without_moves_lends_the_next_nothing() {
    let games =
        file("[Black \"A\"]\n[Result \"0-1\"]\n[Size \"19\"]\n\n[Black \"C\"]\n\n1. h8 i9\n");
    assert_eq!(main_lines(&games), ["", "h8 i9"]);
    let second = games.games[1].as_ref().unwrap();
    assert_eq!((second.result, second.size.width()), (None, 15));
}

#[test]
fn a_result_is_found_wherever_the_site_puts_it() {
    let won = game("{[C5][A][B][2026.1.2][先手胜];B(H,8)}");
    assert_eq!(won.result, Some(GameResult::Win(Color::Black)));
    let resigned = game("(;FF[4]EV[gomoku.ch.1];B[hh];W[ig];B[resign])");
    assert_eq!(resigned.result, Some(GameResult::WinByResignation(Color::White)));
}

#[test]
fn broken_syntax_costs_only_its_own_game() {
    for broken in ["(;GM[4];B[hh];W[ig]", "(;GM[4];B[hh];W[ig", "(;GM[4];B[hh]))", "(;GM[4] oops)"]
    {
        let lines =
            main_lines(&file(format!("(;GM[4];B[hh])\n{broken}\n(;GM[4];B[aa])\n{broken}")));
        assert_eq!([&lines[0], &lines[2]], ["h8", "a15"], "{broken}");
        assert!(
            lines[1].starts_with("game 2: line ") && lines[3].starts_with("game 4: line 4"),
            "{lines:?}"
        );
    }
}

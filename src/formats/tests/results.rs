//! A result is read rightly, or a warning says that it was not.

use super::*;
use crate::game::Color::{Black, White};
use crate::game::GameResult::{Draw, Win, WinByResignation, WinOnTime};
use crate::game::Rule;

#[test]
fn a_result_is_read_in_each_spelling() {
    for (spellings, result) in [
        (&["B+Draw", "w+draw", "W+Jigo", "0", "Draw", "1/2-1/2", "0.5:0.5", "和棋"][..], Draw),
        (&["B+", "B+5", "1-0", "1:0", "Black", "BlackWon", "black wins", "黑胜"], Win(Black)),
        (&["W+R", "W+Resign", "White wins by resignation"], WinByResignation(White)),
        (&["B+T", "B+Time", "B + Timeout"], WinOnTime(Black)),
    ] {
        for words in spellings {
            let file = file(format!("(;RU[renju]RE[{words}];B[hh])"));
            assert_eq!(file.games[0].as_ref().unwrap().result, Some(result), "{words}");
            assert!(file.warnings.is_empty(), "{words}");
        }
    }
}

#[test]
fn a_result_that_is_not_understood_is_kept_and_named() {
    for (words, warnings) in [("Both lost", 1), ("B+Void", 1), ("B+0", 1), ("?", 0), ("Void", 0)] {
        let file = file(format!("(;RU[renju]RE[{words}];B[hh])"));
        let record = file.games[0].as_ref().unwrap();
        assert_eq!((record.result, file.warnings.len()), (None, warnings), "{words}");
        assert!(crate::formats::sgf::write(record).contains(&format!("RE[{words}]")));
    }
    let database = file("<database><game bresult='2'><move>h8</move></game></database>");
    assert_eq!(database.warnings, ["the result \"2\" is not understood"]);
}

#[test]
fn a_score_after_a_move_list_is_its_result() {
    let results = file("h8 i9 0-1\nh8 h9\n1/2-1/2\nh8 *").games.into_iter();
    let results: Vec<_> = results.map(|game| game.unwrap().result).collect();
    assert_eq!(results, [Some(Win(White)), Some(Draw), None]);
}

#[test]
fn a_result_is_held_against_the_board() {
    let warnings = file("a1 h8 a2 h9 a3 j8 a4 j9 a5 0-1").warnings;
    assert_eq!(warnings[0], "its result does not fit its moves, by which black wins");
    let lost_overline = game("a1 h8 b1 h9 c1 j8 e1 j9 f1 l8 d1 0-1");
    assert_ne!(lost_overline.rule, Rule::Freestyle);
}

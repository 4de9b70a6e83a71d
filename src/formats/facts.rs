//! Results, rules and dates, in the words that other programs use for them.

use super::text;
use crate::game::{Color, GameResult, NodeId, Record};

/// The SGF property that keeps a result which was not understood.
pub const RESULT: &str = "RE";

const BLACK_WON: [&str; 10] =
    ["1-0", "b", "black", "先手胜", "先手勝", "先胜", "黑胜", "黑勝", "黑方胜", "黒勝ち"];
const WHITE_WON: [&str; 10] =
    ["0-1", "w", "white", "后手胜", "後手勝", "后胜", "白胜", "白勝", "白方胜", "白勝ち"];
const DRAWN: [&str; 15] = [
    "0", "=", "d", "draw", "drawn", "tie", "jigo", "1/2-1/2", "1/2", "½-½", "0.5-0.5", "平局",
    "和棋", "和局", "満局",
];
const UNKNOWN: [&str; 9] =
    ["", "void", "unknown", "none", "inprogress", "ongoing", "unfinished", "未知", "未知结果"];

/// Lower case without spaces, and with one way to write a score.
fn squeezed(words: &str) -> String {
    let letters = words.chars().map(text::to_plain).filter(|letter| !letter.is_whitespace());
    letters.collect::<String>().to_lowercase().replace(':', "-").replace(',', ".")
}

/// Whether a field only says that its value is not known, as `?`, `-` and `Void` do.
pub fn is_unknown(words: &str) -> bool {
    UNKNOWN.contains(&squeezed(words).trim_matches(['?', '*', '-', '.']))
}

/// Reads SGF's `B+R`, a score such as `1-0` with Black's point first, or words such as `BlackWon`.
pub fn parse_result(words: &str) -> Option<GameResult> {
    let words = squeezed(words);
    let parts = ["+", "wins", "win", "won"].iter().find_map(|verb| words.split_once(verb));
    let (side, reason) = parts.unwrap_or((&words, ""));
    // Some servers write a draw as `B+Draw`. A margin of `0` may mean anything.
    if DRAWN.contains(&&*words) || (reason != "0" && DRAWN.contains(&reason)) {
        return Some(GameResult::Draw);
    }
    let winner = match side {
        _ if reason == "0" || (!reason.is_empty() && is_unknown(reason)) => return None,
        _ if BLACK_WON.contains(&side) => Color::Black,
        _ if WHITE_WON.contains(&side) => Color::White,
        _ => return None,
    };
    Some(won_by(winner, reason))
}

/// A win, with its reason if the words give one.
pub fn won_by(winner: Color, reason: &str) -> GameResult {
    match &*reason.to_lowercase() {
        it if it == "r" || it == "res" || it.contains("resign") => {
            GameResult::WinByResignation(winner)
        }
        it if it == "t" || it.contains("time") => GameResult::WinOnTime(winner),
        it if it == "f" || it.contains("forfeit") => GameResult::WinByForfeit(winner),
        _ => GameResult::Win(winner),
    }
}

/// Gives a record its result. Words that are not understood are kept, and later warned of.
pub fn set_result(record: &mut Record, words: &str) {
    record.result = parse_result(words);
    if record.result.is_none() {
        set(record, RESULT, words);
    }
}

/// Keeps a fact about the game under its SGF name, such as `EV` for the event.
pub fn set(record: &mut Record, property: &str, value: &str) {
    if !is_unknown(value) {
        record.notes_mut(NodeId::ROOT).add(property, value.trim());
    }
}

//! Results, rules and dates, in the words that other programs use for them.

use super::text;
use crate::game::procedure::{Course, Procedure};
use crate::game::{Color, GameResult, NodeId, Record, Rule};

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

/// Keeps a fact that SGF has no name for, as a line of the game's `GC` property.
pub fn remark(record: &mut Record, name: &str, value: &str) {
    if is_unknown(value) {
        return;
    }
    let line = format!("{name}: {}", value.trim());
    let notes = record.notes_mut(NodeId::ROOT);
    match notes.properties.iter_mut().rfind(|(property, _)| property == "GC") {
        Some((_, lines)) => lines.extend(["\n", &line]),
        None => notes.add("GC", line),
    }
}

/// A date that begins with its year, such as `2026.1.2`, as `2026-01-02`, and the text after it.
pub fn split_date(words: &str) -> Option<(String, &str)> {
    let mut rest = words.trim();
    let mut number = |ends: &[char]| {
        let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number = rest[..rest.len() - after.len()].parse::<u16>().ok();
        rest = after.strip_prefix(ends).unwrap_or(after);
        number
    };
    let year = number(&['-', '.', '/', '年'])?;
    let (month, day) = (number(&['-', '.', '/', '月'])?, number(&['日'])?);
    (year > 999 && (1..=12).contains(&month) && (1..=31).contains(&day))
        .then(|| (format!("{year}-{month:02}-{day:02}"), rest.trim()))
}

/// Keeps the game's date, as SGF writes it unless its day and month are in doubt. SGF has no place
/// for the time of day, which may be all that tells two games apart.
pub fn set_date(record: &mut Record, words: &str) {
    let Some((date, rest)) = split_date(words) else { return set(record, "DT", words) };
    set(record, "DT", &date);
    if !rest.is_empty() {
        remark(record, "Date", words);
    }
}

/// Words in a rule's name that fit any five-in-a-row game, or that Go editors write by default.
const VAGUE: [&str; 25] = [
    "gomoku",
    "gobang",
    "五子棋",
    "five",
    "in",
    "a",
    "row",
    "rule",
    "rules",
    "opening",
    "default",
    "normal",
    "none",
    "unknown",
    "japanese",
    "chinese",
    "korean",
    "aga",
    "nz",
    "goe",
    "ing",
    "jp",
    "cn",
    "simple",
    "international",
];

/// What a rule's name says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleName {
    pub rule: Option<Rule>,
    pub procedure: Option<Procedure>,
}

impl RuleName {
    /// Reads a rule, an opening rule or both, as in `Exact5` or `Standard, Swap 2`. None means that
    /// the name is not understood.
    pub fn parse(name: &str) -> Option<Self> {
        if let Ok(rule) = name.parse() {
            return Some(Self { rule: Some(rule), procedure: None });
        }
        let name = name.to_lowercase().replace("exact 5", "exact5").replace("free-", "free");
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        let (mut rule, mut rest) = (None, Vec::new());
        for word in words.filter(|word| !word.is_empty() && !VAGUE.contains(word)) {
            match word {
                "freestyle" | "free" | "style" | "无禁手" => {
                    rule = rule.or(Some(Rule::Freestyle))
                }
                "standard" | "exact5" | "exact" => rule = rule.or(Some(Rule::Standard)),
                "renju" | "连珠" | "連珠" | "有禁手" | "禁手" => rule = Some(Rule::Renju),
                "caro" => rule = Some(Rule::Caro),
                _ => rest.push(word),
            }
        }
        // The whole rest must be the name: `Super Sakata` is not Sakata.
        let procedure = [rest.join("-"), rest.concat()].iter().find_map(|it| it.parse().ok());
        let is_gomoku = name.contains("gomoku") && rule != Some(Rule::Renju);
        let procedure =
            procedure.filter(|it: &Procedure| !is_gomoku || it.implied_rule().is_none());
        let rule = rule.or_else(|| Procedure::named_in(&name)?.implied_rule());
        let is_vague = rest.is_empty() || rest == ["classic"];
        (is_vague || procedure.is_some() || rule == Some(Rule::Renju))
            .then_some(Self { rule, procedure })
    }

    /// Notes the opening rule in a record, unless that names one already.
    pub fn note_procedure(self, record: &mut Record) {
        let is_new = record.notes(NodeId::ROOT).get(Course::PROPERTY).is_none();
        if let Some(procedure) = self.procedure.filter(|_| is_new) {
            record.notes_mut(NodeId::ROOT).add(Course::PROPERTY, procedure);
        }
    }
}

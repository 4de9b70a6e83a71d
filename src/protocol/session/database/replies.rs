//! What the book knows of a position, as the boards read it.

use std::collections::BTreeMap;

use crate::formats::db::Value;
use crate::protocol::frame::{Frame, Pair};
use crate::store::book::{Entry, PositionInfo};

const LEAD: &str = "MESSAGE DATABASE";
/// The new board keeps no more of a label.
const LABEL_BYTES: usize = 6;

/// A line for each point that has a move or a label, between `REFRESH` and `DONE`.
pub fn moves(info: &PositionInfo, frame: Frame, is_old_board: bool) -> String {
    let mut points: BTreeMap<_, _> = info.labels.keys().map(|&point| (point, None)).collect();
    points.extend(info.moves.iter().filter_map(|it| Some((it.played.point()?, Some(it)))));
    let mut lines = format!("{LEAD} REFRESH\n");
    for (point, known) in points {
        let Pair(row, column) = frame.pair(point);
        let tag = known.map(|known| known.tag()).unwrap_or_default();
        let tag = packed(&if is_old_board { shortened(&tag) } else { tag });
        let Value { score, depth, bound, .. } = shown(known.map(|known| &known.entry));
        let has_comment = u8::from(known.is_some_and(|known| !known.entry.comment.is_empty()));
        let label = info.labels.get(&point).map_or(String::new(), |label| fitted(label));
        let bound = bound as u8;
        lines +=
            &format!("{LEAD} {row} {column} {tag} {score} {depth} {bound} {has_comment} {label}\n");
    }
    lines + LEAD + " DONE"
}

pub fn value(info: &PositionInfo) -> String {
    let Some(entry) = &info.entry else { return format!("{LEAD} ONE 0 0 0 0") };
    let Value { mark, score, depth, bound } = shown(Some(entry));
    let tag = entry.best().map(|best| best.tag()).unwrap_or_default();
    format!("{LEAD} ONE {mark} {score} {depth} {} {tag}", bound as u8)
}

/// The board takes a zero for the end of a line, and would wait for the closing quote for ever.
pub fn comment(info: &PositionInfo) -> String {
    let text = info.entry.as_ref().map_or("", |entry| &entry.comment);
    format!(
        "{LEAD} TEXT \"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\0', " ")
    )
}

fn shown(entry: Option<&Entry>) -> Value {
    entry.and_then(Entry::best).map_or(Value::NONE, |best| best.value)
}

/// Up to four characters in one number, the first highest.
fn packed(tag: &str) -> i32 {
    tag.bytes().take(4).map(i32::from).reduce(|number, byte| number << 8 | byte).unwrap_or(-1)
}

/// The old board draws two characters, and `w1` for `w13` would mislead.
fn shortened(tag: &str) -> String {
    match tag.strip_suffix('%') {
        _ if tag.len() <= 2 => tag.to_owned(),
        Some(rate) => rate.to_owned(),
        None => format!("{}*", &tag[..1]),
    }
}

/// One word, which the board will not cut within a character.
fn fitted(label: &str) -> String {
    let mut word = label.replace(|it: char| it.is_whitespace() || it.is_control(), "_");
    if word.len() > LABEL_BYTES && !word.is_char_boundary(LABEL_BYTES) {
        word.truncate(word.floor_char_boundary(LABEL_BYTES));
    }
    word
}

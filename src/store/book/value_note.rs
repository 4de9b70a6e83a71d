//! Values as the last lines of a comment, which is the only room that RenLib has for them:
//! `[value -29996, depth 12, exact, mark w, by Nacre 0.1.0]`.

use super::value::{PERSON, StoredValue};
use crate::formats::db::{Bound, NO_MARK, Value};

const BY_HAND: &str = "hand";

pub fn write(stored: &StoredValue) -> String {
    let Value { mark, score, depth, bound } = stored.value;
    let mark = stored.mark().map_or("none".into(), |_| char::from(mark as u8).to_string());
    let source = if stored.source == PERSON { BY_HAND } else { &stored.source };
    let source = source.replace(char::is_control, " ");
    format!("[value {score}, depth {depth}, {}, mark {mark}, by {source}]", bound.name())
}

/// A comment without its notes, and what they say. Text is no proof, so none is claimed.
pub fn split(mut comment: &str) -> (&str, Vec<StoredValue>) {
    let mut values = Vec::new();
    loop {
        let (before, last) = comment.rsplit_once('\n').unwrap_or(("", comment));
        let Some(value) = parse(last) else { return (comment, values) };
        values.push(value);
        comment = before;
    }
}

fn parse(line: &str) -> Option<StoredValue> {
    let (score, rest) = line.strip_prefix("[value ")?.strip_suffix(']')?.split_once(", depth ")?;
    let (depth, rest) = rest.split_once(", ")?;
    let (bound, rest) = rest.split_once(", mark ")?;
    let (mark, source) = rest.split_once(", by ")?;
    let value = Value {
        mark: match mark.as_bytes() {
            b"none" => NO_MARK,
            &[letter] => letter as i8,
            _ => return None,
        },
        score: score.parse().ok()?,
        depth: depth.parse().ok()?,
        bound: (0..4).map(Bound::from_bits).find(|it| it.name() == bound)?,
    };
    Some(StoredValue::new(if source == BY_HAND { PERSON } else { source }, value))
}

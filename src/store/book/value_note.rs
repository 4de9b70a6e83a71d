//! A value as the last line of a comment, which is the only room that RenLib has for it:
//! `[value -29996, depth 12, exact, mark w, by Nacre 0.1.0]`.

use super::Opinion;
use super::opinion::PERSON;
use crate::formats::db::{Bound, NO_MARK, Value};

const BY_HAND: &str = "hand";

pub fn write(opinion: &Opinion) -> String {
    let Value { mark, score, depth, bound } = opinion.value;
    let mark = opinion.mark().map_or("none".into(), |_| char::from(mark as u8).to_string());
    let source = if opinion.source == PERSON { BY_HAND } else { &opinion.source };
    let source = source.replace(char::is_control, " ");
    format!("[value {score}, depth {depth}, {}, mark {mark}, by {source}]", bound.name())
}

/// A comment without its note, and what the note says. Text is no proof, so none is claimed.
pub fn split(comment: &str) -> (&str, Option<Opinion>) {
    let (before, last) = comment.rsplit_once('\n').unwrap_or(("", comment));
    parse(last).map_or((comment, None), |opinion| (before, Some(opinion)))
}

fn parse(line: &str) -> Option<Opinion> {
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
    Some(Opinion::new(if source == BY_HAND { PERSON } else { source }, value))
}

//! The labels by which a RenLib library says that a move wins or loses.

use super::value::{MoveResult, StoredValue};
use crate::engine::Score;
use crate::formats::db::{Bound, Value};
use crate::game::{NodeId, Record};

pub const SOURCE: &str = "RenLib label";
/// A `.db` file cannot count a longer win.
const MOST_PLIES: usize = 499;

/// What the label of the move with that number says of the position after it.
///
/// `W` wins and `L` loses, and a number after either is the length of the whole game. Chinese
/// libraries use `a` and `c`, but next to a `b` those only name the moves.
pub fn read(record: &Record, node: NodeId, number: usize) -> Option<StoredValue> {
    let (point, labels) =
        (record.played(node).point()?, &record.notes(record.parent(node)?).labels);
    let label = labels.iter().find(|label| label.0 == point)?.1.trim();
    let is_alphabet = || labels.iter().any(|label| label.1.trim() == "b");
    let (result, length) = match label.split_at_checked(1)? {
        ("W", length) => (MoveResult::Win, length),
        ("L", length) => (MoveResult::Loss, length),
        ("a", "") if !is_alphabet() => (MoveResult::Win, ""),
        ("c", "") if !is_alphabet() => (MoveResult::Loss, ""),
        _ => return None,
    };
    let plies = match length {
        "" | "*" => None,
        _ => length.parse::<usize>().ok()?.checked_sub(number).filter(|&it| it <= MOST_PLIES),
    };
    let mut value = Value { mark: result.mark(), ..Value::NONE };
    if let Some(plies) = plies {
        let score = if result == MoveResult::Win { Score::loss_in } else { Score::win_in }(plies);
        (value.score, value.bound) = (score.value() as i16, Bound::Exact);
    }
    Some(StoredValue::new(SOURCE, value))
}

//! The first moves of a game are often set by the tournament, or chosen to be level for fear of a
//! swap. Few files say how many, so it is told from their traces.

use crate::game::procedure::{Course, Procedure};
use crate::game::{CanonicalOpening, NodeId, Notes, Record, Rule};

/// Piskvork charges a set move a few milliseconds.
const SET_MOVE_MS: u64 = 20;
/// A first thought that is shorter may belong to a game played wholly without any.
const THOUGHT_MS: u64 = 200;

/// How many of the first moves were not their players' free choice.
pub fn length(record: &Record) -> usize {
    let notes: Vec<_> = record.main_line().map(|node| record.notes(node)).collect();
    let is_marked =
        |notes: &&&Notes| matches!(notes.comment.lines().next(), Some("opening" | "opening move"));
    let marked = notes.iter().take_while(is_marked).count();
    let traces = [by_procedure(record), by_offers(record), by_times(&notes), by_name(record)];
    traces.into_iter().flatten().fold(marked, usize::max)
}

fn by_procedure(record: &Record) -> Option<usize> {
    let text = record.notes(NodeId::ROOT).get(Course::PROPERTY)?;
    // A name alone does not say which branch was taken, so the longest is allowed for.
    let by_name = text.parse().ok().map(Procedure::most_moves);
    by_name.or_else(|| Some(Course::read(text, record.rule, record.size).ok()?.governed_moves()))
}

/// The move that was kept from several offers is the last of a renju opening.
fn by_offers(record: &Record) -> Option<usize> {
    let mut nodes = record.main_line().take(5).chain([NodeId::ROOT]);
    nodes.any(|node| record.notes(node).get("5A").is_some()).then_some(5)
}

fn by_times(notes: &[&Notes]) -> Option<usize> {
    let time =
        |notes: &&Notes| notes.get(Notes::MOVE_TIME).and_then(|ms| ms.parse().ok()).unwrap_or(0);
    let (set, thought) =
        notes.iter().map(time).enumerate().find(|&(_, ms): &(_, u64)| ms > SET_MOVE_MS)?;
    (thought >= THOUGHT_MS).then_some(set)
}

fn by_name(record: &Record) -> Option<usize> {
    let opening = CanonicalOpening::of(&record.position().ok()?)?;
    (record.rule == Rule::Renju).then_some(opening.moves.len())
}

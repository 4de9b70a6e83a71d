//! The best fifth moves after any four stones.

use super::analyst::Analyst;
use crate::analysis::KnownValues;
use crate::engine::{Engine, Request, Score};
use crate::game::procedure::Mirrors;
use crate::game::{Color, Point, Position};

/// A fifth move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fifth {
    /// Where Black plays.
    pub point: Point,
    /// The other points that give the same shape, and so count as the same offer.
    pub mirrors: Vec<Point>,
    /// For Black.
    pub score: Score,
}

/// A ranking of fifth moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fifths {
    /// Best first, so the nth is what the position is worth when n must be offered.
    pub moves: Vec<Fifth>,
    /// The nodes that were searched for it.
    pub nodes: u64,
    /// Some of the scores are from the table of the 26 openings.
    pub from_table: bool,
    /// Some of the scores are from the known values.
    pub from_book: bool,
}

/// Ranks that many of Black's moves after four stones, with mirror images as one. Any other
/// position gives nothing.
pub fn rank_fifths(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    request: &Request,
    known: Option<&dyn KnownValues>,
) -> Option<Fifths> {
    let has_two = |color| position.stones(color).count() == 2;
    if position.to_move() != Color::Black || !Color::BOTH.into_iter().all(has_two) {
        return None;
    }
    let (mut analyst, budget) = Analyst::new(engine, position, request, 0);
    analyst.known = known;
    let shape = Mirrors::of_shape(position);
    let fifth = |(point, score)| {
        let is_mirror = |&other: &Point| other != point && shape.pair(point, other);
        Fifth { point, mirrors: position.size().points().filter(is_mirror).collect(), score }
    };
    let moves =
        analyst.fifths(position, count, budget).into_iter().take(count).map(fifth).collect();
    let Analyst { nodes, used_table: from_table, used_book: from_book, .. } = analyst;
    Some(Fifths { moves, nodes, from_table, from_book })
}

//! What was played next in a position: the opening explorer.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::error::Result;
use super::filter::{Filter, Matcher};
use super::index;
use super::key::{self, Hashes};
use super::results::Tally;
use super::storage::Archive;
use crate::engine::Score;
use crate::game::{CanonicalOpening, Move, Point, Position};
use crate::store::book::PositionInfo;

/// The games that reached a position. It serialises as `nacre games explore --json` prints it.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explored {
    /// How many there are, with those that ended there.
    pub total: u64,
    /// Their results.
    pub results: Tally,
    /// What they played next, the most played first.
    pub moves: Vec<NextMove>,
}

/// A move that was played, together with its mirror images.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct NextMove {
    /// The move, on the board as it was asked for.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub played: Move,
    /// The other points that are the same move, if the position is symmetric.
    pub mirrors: Vec<Point>,
    /// The results of the games that played it.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: Tally,
    /// The opening that it makes, if it is a third move.
    pub opening: Option<&'static CanonicalOpening>,
    /// What a book says of it, after [`Explored::add_book`].
    pub book: Option<BookValue>,
}

/// A book's value of a move, for the player who makes it.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct BookValue {
    /// What a board shows on the move, such as `w5` or `63%`.
    pub tag: String,
    /// Its win rate, from 0 to 1.
    pub win_rate: Option<f64>,
    /// The first line of its comment.
    pub comment: String,
}

impl Explored {
    /// Puts a book's values beside the moves. `known` is the book's query of the same position.
    pub fn add_book(&mut self, known: &PositionInfo) {
        for next in &mut self.moves {
            let known = known.moves.iter().find(|known| known.played == next.played);
            next.book = known.map(|known| BookValue {
                tag: known.tag(),
                win_rate: known.score().map(Score::win_rate),
                comment: known.entry.comment.lines().next().unwrap_or_default().to_owned(),
            });
        }
    }
}

impl Archive {
    /// The moves of the games that pass the filter and reached the position, by any order of moves
    /// and in any symmetry.
    pub fn explore(&self, position: &Position, filter: &Filter) -> Result<Explored> {
        let (hashes, size) = (Hashes::of(position), position.size());
        // The place of a move among the points, after which comes the pass.
        let place = |played: Move| {
            played
                .point()
                .map_or(size.area(), |it| (it.column() * size.height() + it.row()) as usize)
        };
        let (results, tallies) = self.read(|db| {
            let matcher = Matcher::new(db, filter)?;
            let (mut results, mut tallies) =
                (Tally::default(), vec![Tally::default(); size.area() + 1]);
            index::scan_position(db, hashes.key(), |_, game, next| {
                if matcher.matches(game) {
                    results.add(game.result);
                    if let Some(tally) = next.and_then(|next| tallies.get_mut(place(next))) {
                        tally.add(game.result);
                    }
                }
            })?;
            Ok((results, tallies))
        })?;
        let all = size.points().map(Move::Place).chain([Move::Pass]).zip(tallies);
        let played = all.filter(|(_, tally)| tally.games > 0);
        let mut moves: Vec<_> =
            played.map(|(stored, tally)| next_move(position, &hashes, stored, tally)).collect();
        moves.sort_by_key(|next| (Reverse(next.tally.games), place(next.played)));
        Ok(Explored { total: results.games, results, moves })
    }
}

/// `stored` is the move in the key's form.
fn next_move(position: &Position, hashes: &Hashes, stored: Move, tally: Tally) -> NextMove {
    let images = hashes.turns().filter_map(|turn| key::turned(stored, turn.inverse()).point());
    let (mut mirrors, symmetries) = (BTreeSet::from_iter(images), hashes.turns().count());
    let shown = mirrors.iter().copied().max_by_key(|&point| key::custom(point, symmetries));
    mirrors.retain(|&point| Some(point) != shown);
    let (played, mut after) = (shown.map_or(Move::Pass, Move::Place), position.clone());
    let is_third = after.play(played).is_ok() && after.moves().len() == 3;
    let opening = CanonicalOpening::of(&after).filter(|_| is_third);
    NextMove { played, mirrors: Vec::from_iter(mirrors), tally, opening, book: None }
}

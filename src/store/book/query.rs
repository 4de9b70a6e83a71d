//! A position with the moves that the book knows in it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::entry::Entry;
use super::error::Result;
use super::key::{Forms, Key};
use super::storage::Book;
use super::value::MoveResult;
use crate::engine::Score;
use crate::game::{Move, Outcome, Point, Position, Symmetry};

/// What the book knows of a position and its moves, with the board turned as it was asked for.
#[derive(Debug)]
#[non_exhaustive]
pub struct PositionInfo {
    /// The position that was asked about.
    pub position: Position,
    /// Its own entry, if it is in the book.
    pub entry: Option<Entry>,
    /// The text on its points.
    pub labels: BTreeMap<Point, String>,
    /// Best first; then shallow values, moves without one, those that lose, and barred ones.
    pub moves: Vec<BookMove>,
}

/// A move that leads to a position in the book.
#[derive(Debug)]
pub struct BookMove {
    /// The move.
    pub played: Move,
    /// The entry of the position after it.
    pub entry: Entry,
    pub(super) key: Key,
}

impl PositionInfo {
    /// What an empty book says.
    pub(crate) fn unknown(position: &Position) -> Self {
        Self { position: position.clone(), entry: None, labels: BTreeMap::new(), moves: Vec::new() }
    }
}

impl BookMove {
    /// The score for the player who makes the move.
    pub fn score(&self) -> Option<Score> {
        self.entry.best()?.score().map(for_mover)
    }

    /// The forced result for the player who makes the move.
    pub fn result(&self) -> Option<MoveResult> {
        self.entry.best()?.result()
    }

    /// What a board shows on the move: `w5`, `l*`, `63%`, or nothing.
    pub fn tag(&self) -> String {
        self.entry.best().map(|best| best.tag()).unwrap_or_default()
    }
}

/// A position's score, as it looks to the player who moves into it.
pub(super) fn for_mover(score: Score) -> Score {
    (-score).seen_after(-1)
}

/// Whether a move's estimate is too shallow to be set against the deepest of its position's.
pub(super) fn is_shallow(depth: Option<i16>, deepest: Option<i16>) -> bool {
    /// Short searches that are a few plies apart can still be compared.
    const ALLOWANCE: i32 = 2;
    depth.zip(deepest).is_some_and(|(own, most)| 2 * (i32::from(own) + ALLOWANCE) < most.into())
}

impl Book {
    /// What the book knows of a position and of each move in it.
    pub fn query(&self, position: &Position) -> Result<PositionInfo> {
        let forms = Forms::of(position);
        self.reading_with_retries(|| {
            let mut info = PositionInfo::unknown(position);
            info.entry = self.get(&forms.key())?;
            if let Some(entry) = &info.entry {
                info.labels = entry.turned_labels(forms.turns().map(Symmetry::inverse));
                info.labels.retain(|&point, _| position.size().contains(point));
            }
            // A foul that was not claimed may have moves after it.
            if position.outcome().is_none_or(|it| matches!(it, Outcome::Foul(_))) {
                info.moves = self.moves(&forms, position.moves().last() != Some(&Move::Pass))?;
            }
            let depth = |it: &BookMove| it.entry.best()?.estimate_depth();
            let deepest = info.moves.iter().filter_map(depth).max();
            info.moves.sort_by_cached_key(|it| {
                let is_sound = it.score().is_some() && !is_shallow(depth(it), deepest);
                let is_lost = it.result() == Some(MoveResult::Loss);
                (it.entry.is_barred(), is_lost, !is_sound, Reverse(it.score()))
            });
            Ok(info)
        })
    }

    /// The moves that lead to a position in the book.
    pub(super) fn moves(&self, forms: &Forms, with_pass: bool) -> Result<Vec<BookMove>> {
        self.reading(|| {
            let mut moves = Vec::new();
            let pass = with_pass.then_some(Move::Pass);
            for played in forms.empty_points().map(Move::from).chain(pass) {
                let key = forms.after(played);
                moves.extend(self.get(&key)?.map(|entry| BookMove { played, entry, key }));
            }
            Ok(moves)
        })
    }

    /// The moves of a stored position, with a pass only if one was entered there.
    pub(super) fn moves_from(&self, key: &Key) -> Result<Vec<BookMove>> {
        let has_pass = self.get(key)?.is_some_and(|entry| entry.has_pass());
        self.moves(&key.layout()?.forms(), has_pass)
    }
}

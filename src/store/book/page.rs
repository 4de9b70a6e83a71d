//! A position with the moves that the book knows in it.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::key::{Forms, Key};
use super::{Book, Entry, Fate, Opinion, Result};
use crate::engine::search::Score;
use crate::game::{Move, Outcome, Point, Position};

/// Its points are those of the position as it was asked for.
#[derive(Debug, Default)]
pub struct Page {
    pub entry: Option<Entry>,
    pub labels: BTreeMap<Point, String>,
    /// Best first; then shallow values, moves without one, those that lose, and barred ones.
    pub moves: Vec<Known>,
}

/// A move, and the position that it leads to.
#[derive(Debug)]
pub struct Known {
    pub played: Move,
    pub entry: Entry,
    pub(super) key: Key,
}

struct Step(Move, Key);

impl Borrow<Key> for Step {
    fn borrow(&self) -> &Key {
        &self.1
    }
}

impl Known {
    /// For the player who makes the move.
    pub fn score(&self) -> Option<Score> {
        self.entry.best()?.score().map(for_mover)
    }

    pub fn fate(&self) -> Option<Fate> {
        self.entry.best()?.fate()
    }

    pub fn tag(&self) -> String {
        self.entry.best().map(Opinion::tag).unwrap_or_default()
    }
}

/// A position's score, as it looks to the player who moves into it.
pub(super) fn for_mover(score: Score) -> Score {
    (-score).seen_after(-1)
}

/// Whether a move's estimate is too shallow to be set against the deepest of its position's.
pub(super) fn is_shallow(depth: Option<i16>, deepest: Option<i16>) -> bool {
    /// Among short searches, a few plies make no such gulf.
    const ALLOWANCE: i32 = 2;
    depth.zip(deepest).is_some_and(|(own, most)| 2 * (i32::from(own) + ALLOWANCE) < most.into())
}

impl Book {
    pub fn page(&self, position: &Position) -> Result<Page> {
        let forms = Forms::of(position);
        self.reading(|| {
            let entry = self.get(&forms.key())?;
            let mut labels =
                entry.as_ref().map(|it| it.labels_before(forms.turns())).unwrap_or_default();
            labels.retain(|&point, _| position.size().contains(point));
            let mut moves = Vec::<Known>::new();
            // A foul that was not claimed may have moves after it.
            if position.outcome().is_none_or(|it| matches!(it, Outcome::Foul(_))) {
                let pass = (position.moves().last() != Some(&Move::Pass)).then_some(Move::Pass);
                moves = self.known(&forms, forms.empty_points().map(Move::from).chain(pass))?;
            }
            let deepest = moves.iter().filter_map(|it| it.entry.own_depth()).max();
            moves.sort_by_key(|it| {
                let is_sound = it.score().is_some() && !is_shallow(it.entry.own_depth(), deepest);
                let is_lost = it.fate() == Some(Fate::Loss);
                (it.entry.is_barred(), is_lost, !is_sound, Reverse(it.score()))
            });
            Ok(Page { entry, labels, moves })
        })
    }

    /// The stones that lead to a position in the book.
    pub(super) fn known_stones(&self, forms: &Forms) -> Result<Vec<Known>> {
        self.reading(|| self.known(forms, forms.empty_points().map(Move::from)))
    }

    fn known(&self, forms: &Forms, moves: impl Iterator<Item = Move>) -> Result<Vec<Known>> {
        let steps = moves.map(|played| Step(played, forms.after(played)));
        self.get_each(steps, |Step(played, key), entry| Known { played, entry, key })
    }
}

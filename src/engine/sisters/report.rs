//! What a search of a sister game has found.

use std::time::Duration;

use crate::engine::search::Score;
use crate::game::sister::Turn;

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Empty only if the game is over, or the request allows no legal turn.
    pub lines: Vec<Line>,
    /// The last iteration that was completed.
    pub depth: u32,
    /// The turns made inside the search.
    pub nodes: u64,
    /// The time since the request's start.
    pub time: Duration,
}

impl Analysis {
    /// The turn to play.
    pub fn best(&self) -> Option<Turn> {
        Some(self.lines.first()?.turns[0])
    }
}

/// A turn, the play that is expected to follow, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// From 1. Turns that are mirror images share a rank and a score.
    pub rank: usize,
    /// A ply of a forced result is one player's turn.
    pub score: Score,
    /// Never empty. In the middle of a turn, the first begins with the stone that is down.
    pub turns: Vec<Turn>,
}

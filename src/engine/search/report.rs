use std::time::Duration;

use super::Score;
use crate::game::Point;

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Empty only if the game is over, or the request leaves no empty point.
    pub lines: Vec<Line>,
    /// The last iteration that was completed.
    pub depth: u32,
    /// The moves made inside the search, by all its threads.
    pub nodes: u64,
    /// The time since the request's start.
    pub time: Duration,
}

impl Analysis {
    /// The move to play.
    pub fn best(&self) -> Option<Point> {
        self.lines.first()?.moves.first().copied()
    }
}

/// A move, the play that is expected to follow, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The score of the first move.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
}

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// An iteration is complete.
    Depth(&'a Analysis),
    /// The search turns to this first move.
    MoveStarted(Point),
    /// It is done with that move for now.
    MoveFinished(Point),
    /// That first move loses by force.
    MoveLoses(Point),
    /// That first move is now the best.
    NewBest(Point),
}

//! Values that are already known, which spare a search.

use crate::engine::{Analysis, Request, Score};
use crate::game::{Point, Position};

/// A source of stored analysis, such as a book. A review or an advice asks it before each search.
pub trait KnownValues: Send + Sync {
    /// The stored analysis of a position, if it is at least as good as the requested search.
    fn analysis(&self, position: &Position, request: &Request) -> Option<Analysis>;

    /// The stored scores of a position and of its moves, each only if it is at least as good as the
    /// requested search.
    fn scores(&self, _position: &Position, _request: &Request) -> KnownScores {
        KnownScores::default()
    }
}

/// Scores for the side to move.
#[derive(Clone, Debug, Default)]
pub struct KnownScores {
    /// The position's own.
    pub position: Option<Score>,
    /// Those of its legal moves, best first, with all their mirror images.
    pub moves: Vec<(Point, Score)>,
}

use std::time::Duration;

use super::Score;
use crate::game::{Move, Point, Position};

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Moves that are mirror images in the position stand together, with one score.
    /// Empty only if the game is over, the request leaves no empty point, or Black must pass.
    pub lines: Vec<Line>,
    /// Set when every empty point is a foul for Black, who is to move.
    pub pass: Option<Pass>,
    /// The last iteration that was completed.
    pub depth: u32,
    /// The moves made inside the search, by all its threads.
    pub nodes: u64,
    /// The time since the request's start.
    pub time: Duration,
    /// The moves down to the node at which a limit stopped the search, if one did.
    pub(crate) current_line: Vec<Point>,
}

impl Analysis {
    /// The point to play.
    pub fn best(&self) -> Option<Point> {
        self.lines.first()?.moves.first().copied()
    }

    /// The score of the best move, be it a point or a pass.
    pub fn score(&self) -> Option<Score> {
        self.lines.first().map(|line| line.score).or(self.pass.as_ref().map(|pass| pass.score))
    }

    /// The best move, be it a point or a pass, and the play that is expected to follow.
    pub fn best_line(&self) -> Vec<Move> {
        let points = self.lines.first().map(|line| &line.moves);
        let points = points.or(self.pass.as_ref().map(|pass| &pass.replies)).into_iter().flatten();
        let pass = self.pass.as_ref().map(|_| Move::Pass);
        pass.into_iter().chain(points.map(|&point| point.into())).collect()
    }

    /// The rank of each line, from 1, in the position that was analysed. Mirror images share one.
    pub fn ranks(&self, position: &Position) -> Vec<usize> {
        let mut ranks: Vec<usize> = Vec::new();
        for line in &self.lines {
            let is_image = |(other, _): &(&Line, _)| {
                other.score == line.score
                    && position.symmetry_between(other.moves[0], line.moves[0]).is_some()
            };
            let shared = self.lines.iter().zip(&ranks).find(is_image).map(|(_, &rank)| rank);
            ranks.push(shared.unwrap_or(ranks.iter().max().map_or(1, |last| last + 1)));
        }
        ranks
    }
}

/// What a pass leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pass {
    /// For the side that passes.
    pub score: Score,
    /// The play that is expected to follow, the opponent first. It may be empty.
    pub replies: Vec<Point>,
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

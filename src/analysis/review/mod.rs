//! Reviews: where a game was won and lost.
//!
//! A [`Reviewer`] searches every position of a game. Its [`Review`] has a [`Verdict`] for each
//! move, with the better move where there was one. With the `serde` feature, a review serialises as
//! a game of `nacre review --json`.
//!
//! ```
//! use nacre::analysis::review::{Reviewer, Verdict};
//! use nacre::{Point, Record, Request, Rule, Size};
//!
//! let mut game = Record::new(Rule::Freestyle, Size::default());
//! for point in "h8 h9 i8 i9 j8 j9 k8 k9 a1 l9".split(' ') {
//!     game.push(point.parse::<Point>()?.into());
//! }
//! let review = Reviewer::new(Request::default().with_nodes(2_000)).review(&game)?;
//! assert_eq!(review.moves[8].verdict, Verdict::MissedWin); // Black had a five.
//! println!("{}", review.summary());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A position is worth the better of two moves: the one that was played, valued by the position
//! that it led to, and a rival that the search names. So nobody's win rate rises on their own move,
//! a win found late is traced back through the game, and a move is blamed only if there is a better
//! one to show.

mod annotate;
mod given_opening;
#[cfg(feature = "serde")]
mod json;
mod reviewer;
#[cfg(test)]
mod tests;
mod verdict;
mod weigh;
pub(crate) mod words;

pub use reviewer::{Progress, ReviewError, Reviewer};
pub use verdict::Verdict;
pub(crate) use verdict::WINNING;

use crate::engine::{Analysis, Score};
use crate::game::{Color, Foul, Move, NodeId, Position, Record};

/// How play goes on from a position, and what that is worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// For the side to move.
    pub score: Score,
    /// Both sides' moves. Empty only if the game is over.
    pub line: Vec<Move>,
}

impl Continuation {
    /// The move to play.
    pub fn first(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The same, as it looks to whoever leads here by that move.
    fn reached_by(&self, played: Move) -> Self {
        Self { score: (-self.score).seen_after(-1), line: [&[played], &self.line[..]].concat() }
    }
}

/// What was found about one move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// The move's number, from 1.
    pub number: usize,
    /// Who played it.
    pub mover: Color,
    /// The move of the game, and the best play after it.
    pub played: Continuation,
    /// The best move that was found, and the best play after it.
    pub best: Continuation,
    /// How good the move was.
    pub verdict: Verdict,
    /// The foul that it was, if it was one.
    pub foul: Option<Foul>,
    /// The move belongs to a given opening, and is not held against its player.
    pub is_opening: bool,
    /// The position before the move was not searched, but found in the book.
    pub from_book: bool,
}

impl MoveReview {
    /// The win rate that the move gave away.
    pub fn cost(&self) -> f64 {
        (self.best.score.win_rate() - self.played.score.win_rate()).max(0.0)
    }

    /// Black's win rate after the move.
    pub fn black_win_rate(&self) -> f64 {
        let score = self.played.score;
        if self.mover == Color::Black { score } else { -score }.win_rate()
    }
}

/// A win that was held from one move to the end of the game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ForcedWin<'a> {
    /// Who held it.
    pub winner: Color,
    /// Its first move, which is one past the last if the loser did not wait for it.
    pub number: usize,
    /// The winning line from there.
    pub continuation: &'a Continuation,
}

/// What was found in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub record: Record,
    /// The file that it came from, for the JSON and the page to name. The caller sets it.
    pub file: Option<String>,
    /// Its place in a file of several, from 1. The caller sets it.
    pub number: Option<usize>,
    /// Before the first move, and after each.
    pub positions: Vec<Position>,
    /// What was found about each move, in the game's order.
    pub moves: Vec<MoveReview>,
    /// For the side to move in the last position.
    pub ending: Continuation,
    /// It was stopped: moves may be missing from the end, and verdicts unchecked.
    pub was_stopped: bool,
    /// The first search of each position, unless its value was known.
    pub(crate) searches: Vec<Option<Analysis>>,
}

impl Review {
    /// The record's node for each of the positions.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::once(NodeId::ROOT).chain(self.record.main_line())
    }

    /// The position after the last move that was reviewed.
    pub fn last_position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The best play after that many moves.
    pub fn continuation(&self, moves: usize) -> &Continuation {
        self.moves.get(moves).map_or(&self.ending, |reviewed| &reviewed.best)
    }

    /// The winner's forced win, from the first move after which it was never let go.
    pub fn forced_win(&self) -> Option<ForcedWin<'_>> {
        let winner = self.leader().filter(|_| self.ending.score.is_decided())?;
        let is_on_move = |moves: &usize| self.positions[*moves].to_move() == winner;
        let is_won = |moves: &usize| {
            let score = self.continuation(*moves).score;
            if is_on_move(moves) { score.is_win() } else { score.is_loss() }
        };
        let first = (0..self.positions.len()).rev().take_while(is_won).filter(is_on_move).last()?;
        let continuation = self.continuation(first);
        continuation.first().map(|_| ForcedWin { winner, number: first + 1, continuation })
    }

    /// The move that lost the game: the loser's costliest since they last stood about level.
    pub fn turning_point(&self) -> Option<&MoveReview> {
        const ABOUT_LEVEL: f64 = 0.4;
        let loser = self.leader()?.opponent();
        let own: Vec<_> = self.moves.iter().filter(|it| it.mover == loser).collect();
        let last_level = own.iter().rposition(|it| it.played.score.win_rate() >= ABOUT_LEVEL);
        let faults = own.into_iter().skip(last_level.map_or(0, |index| index + 1));
        let faults = faults.filter(|it| it.verdict.is_fault() && it.cost() > 0.0);
        faults.max_by(|one, other| one.cost().total_cmp(&other.cost()))
    }

    /// Who has won at the end, or as good as won.
    fn leader(&self) -> Option<Color> {
        let (score, mover) = (self.ending.score, self.last_position().to_move());
        let leader = if score > Score::DRAW { mover } else { mover.opponent() };
        (score.is_decided() || score.max(-score).win_rate() >= WINNING).then_some(leader)
    }
}

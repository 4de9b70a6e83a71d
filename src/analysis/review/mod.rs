//! Judging every move of a game.
//!
//! A position is worth the better of two moves: the one that was played, valued by the position
//! that it led to, and a rival that the search names. So nobody's win rate rises on their own
//! move, a win found late is traced back through the game, and a move is blamed only if there is a
//! better one to show.

mod reviewer;
#[cfg(test)]
mod tests;
mod verdict;
mod weigh;

pub use reviewer::{Progress, Reviewer};
pub use verdict::{Verdict, WINNING};

use crate::engine::Score;
use crate::game::{Color, Foul, Move, Position};

/// How play goes on from a position, and what that is worth to the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub score: Score,
    /// Empty only if the game is over.
    pub line: Vec<Move>,
}

impl Prospect {
    /// The first move of the line.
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
pub struct Finding {
    /// From 1.
    pub number: usize,
    pub mover: Color,
    /// The move of the game, and the best play after it.
    pub played: Prospect,
    pub best: Prospect,
    pub verdict: Verdict,
    pub foul: Option<Foul>,
    /// The move belongs to a given opening, and is not held against its player.
    pub is_opening: bool,
    /// The position before the move was not searched, but found in the book.
    pub from_book: bool,
}

impl Finding {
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
pub struct ForcedWin<'a> {
    pub winner: Color,
    /// Its first move, which is one past the last if the loser did not wait for it.
    pub number: usize,
    pub prospect: &'a Prospect,
}

/// A game with a verdict on each move.
#[derive(Clone, Debug)]
pub struct Review {
    /// Before the first move, and after each.
    pub positions: Vec<Position>,
    pub findings: Vec<Finding>,
    /// For the side to move in the last position.
    pub ending: Prospect,
    /// It was stopped: moves may be missing from the end, and verdicts unchecked.
    pub was_stopped: bool,
}

impl Review {
    /// The position after the last move that was judged.
    pub fn last_position(&self) -> &Position {
        &self.positions[self.findings.len()]
    }

    /// The best play after that many moves.
    pub fn prospect(&self, moves: usize) -> &Prospect {
        self.findings.get(moves).map_or(&self.ending, |finding| &finding.best)
    }

    /// The forced win that decided the game, if one did.
    pub fn forced_win(&self) -> Option<ForcedWin<'_>> {
        let winner = self.leader().filter(|_| self.ending.score.is_decided())?;
        let is_on_move = |moves: &usize| self.positions[*moves].to_move() == winner;
        let is_won = |moves: &usize| {
            let score = self.prospect(*moves).score;
            if is_on_move(moves) { score.is_win() } else { score.is_loss() }
        };
        let first = (0..self.positions.len()).rev().take_while(is_won).filter(is_on_move).last()?;
        let prospect = self.prospect(first);
        prospect.first().map(|_| ForcedWin { winner, number: first + 1, prospect })
    }

    /// The move that lost the game: the loser's costliest since they last stood about level.
    pub fn turning_point(&self) -> Option<&Finding> {
        const ABOUT_LEVEL: f64 = 0.4;
        let loser = self.leader()?.opponent();
        let own: Vec<_> = self.findings.iter().filter(|it| it.mover == loser).collect();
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

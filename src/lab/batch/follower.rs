//! The engine's board, following a position from a distance.
//!
//! A board is fifty times the size of a position, so a batch of them misses the processor's caches
//! on every move. It therefore makes the moves only when it is asked a question.

use crate::engine::board::{Board, Cell};
use crate::engine::eval::PatternEval;
use crate::game::{Move, Position};

#[derive(Default)]
pub struct Follower {
    board: Option<Box<Board>>,
    made: Vec<Move>,
    /// How many of those are still the position's.
    kept: usize,
}

/// A copy starts again, as most copies are never asked anything.
impl Clone for Follower {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Follower {
    /// Notes that the position has gone back to that many moves.
    pub fn keep_only(&mut self, moves: usize) {
        self.kept = self.kept.min(moves);
    }

    pub fn catch_up(&mut self, position: &Position) -> &Board {
        let board = self.board.get_or_insert_with(|| {
            let mut start = position.clone();
            while start.undo().is_some() {}
            PatternEval::embedded(start.rule()).board(&start).into()
        });
        for stale in self.made.drain(self.kept..).rev() {
            match stale.point() {
                Some(_) => board.undo(),
                None => board.pass(),
            }
        }
        for &played in &position.moves()[self.kept..] {
            match played.point() {
                Some(point) => board.make(Cell::of(point)),
                None => board.pass(),
            }
            self.made.push(played);
        }
        self.kept = self.made.len();
        board
    }

    /// The board, if it shows the position already.
    pub fn if_in_step(&self, position: &Position) -> Option<&Board> {
        let is_in_step = self.kept == self.made.len() && self.kept == position.moves().len();
        self.board.as_deref().filter(|_| is_in_step)
    }
}

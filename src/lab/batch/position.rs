//! A position that lists its legal moves quickly.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::action;
use super::follower::Follower;
use crate::engine::board::{Board, Cell, Threat};
use crate::game::{Color, Foul, Move, MoveError, Point, Position, Size};

/// A [`Position`] with the engine's board beside it. The plain referee judges each move, and the
/// board answers the questions about all points at once: fouls and threats.
#[derive(Clone)]
pub struct FastPosition {
    plain: Position,
    /// In the order of the actions, so that a plane or a mask is one pass over it.
    pub(super) stones: Vec<Option<Color>>,
    follower: Follower,
}

impl From<Position> for FastPosition {
    fn from(plain: Position) -> Self {
        let size = plain.size();
        let stones = (0..size.area()).map(|at| plain.stone_at(action::point(size, at))).collect();
        Self { plain, stones, follower: Follower::default() }
    }
}

impl FastPosition {
    pub fn plain(&self) -> &Position {
        &self.plain
    }

    pub fn is_over(&self) -> bool {
        self.plain.outcome().is_some()
    }

    /// Whether [`Self::play`] would take an action's move in a game that is not over.
    pub(super) fn is_free(&self, action: usize) -> bool {
        self.stones.get(action).is_none_or(Option::is_none)
    }

    /// As [`Position::play`].
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        let mover = self.plain.to_move();
        self.plain.play(played).map(|()| self.set(played, Some(mover)))
    }

    /// As [`Position::undo`].
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.plain.undo()?;
        self.set(last, None);
        self.follower.keep_only(self.plain.moves().len());
        Some(last)
    }

    /// As [`Position::lapse_foul`].
    pub fn lapse_foul(&mut self) -> Option<Foul> {
        self.plain.lapse_foul()
    }

    /// Marks the legal actions. A pass counts only if Black has nothing but fouls left, and a
    /// finished game has none.
    pub fn write_mask(&mut self, mask: &mut [bool]) {
        if self.is_over() {
            return mask.fill(false);
        }
        let (pass, points) = mask.split_last_mut().expect("a mask has every action");
        points.iter_mut().zip(&self.stones).for_each(|(legal, stone)| *legal = stone.is_none());
        if self.plain.to_move() == Color::Black {
            self.for_each_foul(|at| points[at] = false);
        }
        *pass = !points.contains(&true);
    }

    /// Whether the side to move wins within five plies, as far as that shows without a search.
    pub fn has_quick_win(&mut self) -> bool {
        !self.is_over() && self.board().quick_win().is_some()
    }

    /// Marks the actions that a search need try: the move of a quick win, or else the blocks of a
    /// five, or else all the legal ones.
    pub fn write_candidates(&mut self, mask: &mut [bool]) {
        if self.is_over() {
            return mask.fill(false);
        }
        let (size, board) = (self.plain.size(), self.board());
        let forced = match board.quick_win() {
            Some(win) => std::iter::once(win.cell).collect(),
            None if board.must_block() => board.blocks(),
            None => Default::default(),
        };
        if forced.is_empty() {
            return self.write_mask(mask);
        }
        mask.fill(false);
        forced.into_iter().for_each(|cell| mask[action_at(size, cell)] = true);
    }

    /// One of the legal actions, each as likely as any other. A finished game has none.
    pub fn random_action(&self, rng: &mut impl Rng) -> Option<usize> {
        /// Guessing is quicker than listing, until the board is nearly full.
        const GUESSES: usize = 16;
        if self.is_over() {
            return None;
        }
        let size = self.plain.size();
        let is_legal = |&at: &usize| self.is_free(at) && !self.is_foul(action::point(size, at));
        let guessed = (0..GUESSES).map(|_| rng.random_range(0..size.area())).find(is_legal);
        let found = guessed.or_else(|| (0..size.area()).filter(is_legal).choose(rng));
        found.or(Some(action::pass(size)))
    }

    pub(super) fn board(&mut self) -> &Board {
        self.follower.catch_up(&self.plain)
    }

    /// Visits the action of each point that is forbidden to Black.
    pub(super) fn for_each_foul(&mut self, mut visit: impl FnMut(usize)) {
        if !self.plain.rule().has_fouls(Color::Black) {
            return;
        }
        let (size, board) = (self.plain.size(), self.board());
        let mut judge = |cell| {
            if board.is_foul(cell) {
                visit(action_at(size, cell));
            }
        };
        // The board keeps a set of the fours and overlines, but only a count of the double threes.
        let mut suspects = board.count(Color::Black, Threat::DoubleThree);
        for (cell, threat) in board.strong_cells(Color::Black) {
            suspects -= usize::from(threat == Threat::SuspectFour);
            judge(cell);
        }
        board.cells(Color::Black, Threat::DoubleThree).take(suspects).for_each(judge);
    }

    /// For the side to move, on an empty point.
    fn is_foul(&self, point: Point) -> bool {
        self.plain.rule().has_fouls(self.plain.to_move())
            && match self.follower.if_in_step(&self.plain) {
                Some(board) => board.is_foul(Cell::of(point)),
                None => self.plain.foul_at(point).is_some(),
            }
    }

    fn set(&mut self, played: Move, stone: Option<Color>) {
        if let Some(point) = played.point() {
            self.stones[action::of_point(self.plain.size(), point)] = stone;
        }
    }
}

pub(super) fn action_at(size: Size, cell: Cell) -> usize {
    action::of_point(size, cell.point())
}

//! A game on the engine's board.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::action;
use crate::engine::board::{Board, Cell, Threat};
use crate::engine::eval::PatternEval;
use crate::game::{Color, Move, MoveError, Outcome, Point, Position, Size};

/// The fast twin of [`Position`]. It takes the same moves to the same results, and knows every foul
/// without a search.
#[derive(Clone)]
pub struct FastPosition {
    start: Position,
    pub(super) board: Board,
    /// In the order of the actions, so that a plane or a mask is one pass over it.
    pub(super) stones: Vec<Option<Color>>,
    /// Since the start.
    moves: Vec<Move>,
    result: Option<Option<Color>>,
}

impl FastPosition {
    /// Starts from that position, whose own moves cannot be taken back.
    pub fn new(start: &Position) -> Self {
        let size = start.size();
        Self {
            start: start.clone(),
            board: PatternEval::embedded(start.rule()).board(start),
            stones: (0..size.area()).map(|at| start.stone_at(action::point(size, at))).collect(),
            moves: Vec::new(),
            result: start.outcome().map(Outcome::winner),
        }
    }

    /// The same game for the plain referee.
    pub fn position(&self) -> Position {
        let mut position = self.start.clone();
        for &played in &self.moves {
            position.play(played).expect("the fast board takes only what the referee takes");
        }
        position
    }

    pub fn size(&self) -> Size {
        self.start.size()
    }

    pub fn to_move(&self) -> Color {
        self.board.to_move()
    }

    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    pub fn winner(&self) -> Option<Color> {
        self.result.flatten()
    }

    /// How many moves [`Self::undo`] can take back.
    pub fn ply(&self) -> usize {
        self.moves.len()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.moves.last().or(self.start.moves().last()).copied()
    }

    /// Whether [`Self::play`] would take the move.
    pub fn check(&self, played: Move) -> Result<(), MoveError> {
        match played.point() {
            _ if self.is_over() => Err(MoveError::GameOver(played)),
            Some(point) if !self.size().contains(point) => Err(MoveError::OffBoard(point)),
            Some(point) if !self.board.is_empty(Cell::of(point)) => Err(MoveError::Taken(point)),
            _ => Ok(()),
        }
    }

    /// Makes a move for the side to move. A foul is accepted, and loses.
    pub fn play(&mut self, played: Move) -> Result<(), MoveError> {
        self.check(played)?;
        self.result = match played.point() {
            Some(point) => self.place(point),
            None => {
                self.board.pass();
                (self.last_move() == Some(Move::Pass)).then_some(None)
            }
        };
        self.moves.push(played);
        Ok(())
    }

    /// Takes back the last move since the start, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        match last.point() {
            Some(point) => {
                self.board.undo();
                self.stones[action::of_point(self.start.size(), point)] = None;
            }
            None => self.board.pass(),
        }
        self.result = None;
        Some(last)
    }

    /// Marks the legal actions. A pass counts only if Black has nothing but fouls left, and a
    /// finished game has none.
    pub fn write_mask(&self, mask: &mut [bool]) {
        if self.is_over() {
            return mask.fill(false);
        }
        let (pass, points) = mask.split_last_mut().expect("a mask has every action");
        points.iter_mut().zip(&self.stones).for_each(|(legal, stone)| *legal = stone.is_none());
        let mut legal = self.board.empty_count();
        if self.to_move() == Color::Black {
            self.for_each_foul(|at| (points[at], legal) = (false, legal - 1));
        }
        *pass = legal == 0;
    }

    /// Whether the side to move wins within five plies, as far as that shows without a search.
    pub fn has_quick_win(&self) -> bool {
        !self.is_over() && self.board.quick_win().is_some()
    }

    /// Marks the actions that a search need try: the move of a quick win, or else the blocks of a
    /// five, or else all the legal ones.
    pub fn write_candidates(&self, mask: &mut [bool]) {
        let forced = match self.board.quick_win() {
            _ if self.is_over() => Default::default(),
            Some(win) => std::iter::once(win.cell).collect(),
            None if self.board.must_block() => self.board.blocks(),
            None => Default::default(),
        };
        if forced.is_empty() {
            return self.write_mask(mask);
        }
        mask.fill(false);
        forced.into_iter().for_each(|cell| mask[self.action_at(cell)] = true);
    }

    /// One of the legal actions, each as likely as any other. A finished game has none.
    pub fn random_action(&self, rng: &mut impl Rng) -> Option<usize> {
        /// Guessing is quicker than listing, until the board is nearly full.
        const GUESSES: usize = 8;
        if self.is_over() {
            return None;
        }
        let (size, board) = (self.size(), &self.board);
        let is_legal = |&cell: &Cell| board.is_empty(cell) && board.is_legal(cell);
        let guess = |_| Cell::of(action::point(size, rng.random_range(0..size.area())));
        let guessed = (0..GUESSES).map(guess).find(is_legal);
        let cell = guessed.or_else(|| board.empty_cells().iter().filter(is_legal).choose(rng));
        Some(cell.map_or(action::pass(size), |cell| self.action_at(cell)))
    }

    /// Visits the action of each point that is forbidden to Black.
    pub(super) fn for_each_foul(&self, mut visit: impl FnMut(usize)) {
        let board = &self.board;
        if board.rule().has_fouls(Color::Black)
            && board.has_any(Color::Black, [Threat::Foul, Threat::DoubleThree])
        {
            board.empty_cells().for_each(|cell| {
                if board.is_foul(cell) {
                    visit(self.action_at(cell));
                }
            });
        }
    }

    pub(super) fn action_at(&self, cell: Cell) -> usize {
        action::of_point(self.size(), cell.point())
    }

    /// Puts down a stone, and gives the winner or the draw if that ends the game.
    fn place(&mut self, point: Point) -> Option<Option<Color>> {
        let (cell, mover) = (Cell::of(point), self.to_move());
        let winner = if self.board.threat(mover, cell) == Threat::Five {
            Some(mover)
        } else {
            (!self.board.is_legal(cell)).then(|| mover.opponent())
        };
        self.board.make(cell);
        self.stones[action::of_point(self.start.size(), point)] = Some(mover);
        (winner.is_some() || self.board.empty_count() == 0).then_some(winner)
    }
}

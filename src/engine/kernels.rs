//! The inner steps of a search, one at a time, for the benchmarks.

use std::hint::black_box;
use std::sync::Arc;

use super::bench;
use crate::engine::board::{Board, Breadth, Cell};
use crate::engine::eval::{Accumulator, Model, PatternEval, PolicyMode};
use crate::engine::search::{Scope, VcfSearch, VcfTable};
use crate::engine::simd::Simd;
use crate::game::Position;

/// A position, ready to be worked on.
pub struct Kernels {
    position: Position,
    board: Board,
    pattern_eval: Arc<PatternEval>,
    candidates: Vec<Cell>,
}

impl Kernels {
    /// The positions of `nacre bench`.
    pub fn positions() -> impl Iterator<Item = Position> {
        bench::positions()
    }

    /// Sets up the board and its tables.
    pub fn new(position: &Position) -> Self {
        let pattern_eval = PatternEval::embedded(position.rule());
        let board = pattern_eval.board(position);
        let candidates = board.candidates(Breadth::default()).iter().collect();
        Self { position: position.clone(), candidates, board, pattern_eval }
    }

    /// How many moves the methods that take each candidate work on.
    pub fn candidates(&self) -> usize {
        self.candidates.len()
    }

    /// Makes and takes back each candidate.
    pub fn make_and_undo(&mut self) {
        for &cell in &self.candidates {
            self.board.make(cell);
            black_box(&mut self.board).undo();
        }
    }

    /// Generates and scores the moves, and returns the best score.
    pub fn score_moves(&self) -> i32 {
        let (score, mut best) =
            (self.pattern_eval.move_scorer(&self.board, PolicyMode::Free), i32::MIN);
        self.board.candidates(Breadth::default()).for_each(|cell| best = best.max(score(cell)));
        best
    }

    /// Counts the candidates that are fouls for the side to move.
    pub fn fouls(&self) -> usize {
        self.candidates.iter().filter(|&&cell| !self.board.is_legal(cell)).count()
    }

    /// The static value.
    pub fn evaluate(&self) -> i32 {
        self.pattern_eval.value(&self.board)
    }

    /// For each instruction set, its name and a job in which the network follows each candidate and
    /// gives its value. The boards are made beforehand, so that only the network is timed.
    pub fn network_jobs(&self) -> impl Iterator<Item = (&'static str, impl FnMut() -> i32)> {
        let network = Model::embedded().network(self.board.rule()).expect("it is embedded");
        let board_after = |&cell| {
            let mut board = self.board.clone();
            board.make(cell);
            board
        };
        Simd::available().map(move |simd| {
            let mut accumulator =
                Accumulator::new(simd, network, &self.pattern_eval, &self.position);
            let boards: Vec<_> = self.candidates.iter().map(board_after).collect();
            let mut value = move |board: &Board| i32::from(accumulator.estimate(board).value);
            (simd.name(), move || boards.iter().map(&mut value).sum())
        })
    }

    /// The plies of a VCF, from a complete search.
    pub fn vcf_plies(&mut self) -> Option<usize> {
        let scope = Scope::Complete(&mut VcfTable::default());
        let mut vcf = VcfSearch { board: &mut self.board, scope, nodes_left: u64::MAX };
        vcf.find(usize::MAX).ok().flatten().map(|win| win.plies)
    }
}

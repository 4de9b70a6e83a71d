//! Values and move scores for one search, from the network if it has one and else from the tables.

use super::{Accumulator, Estimate, Network, PatternEval, PolicyMode};
use crate::engine::board::{Board, Cell, CellSet};
use crate::engine::simd::Simd;
use crate::game::Position;

/// One thread's static evaluation and policy.
pub struct Evaluator<'a> {
    tables: &'a PatternEval,
    accumulator: Option<Accumulator<'a>>,
}

impl<'a> Evaluator<'a> {
    /// It serves a board that the tables made from this position.
    pub fn new(tables: &'a PatternEval, network: Option<&'a Network>, position: &Position) -> Self {
        let follow = |network| Accumulator::new(Simd::chosen(), network, tables, position);
        Self { tables, accumulator: network.map(follow) }
    }

    #[inline]
    pub fn estimate(&mut self, board: &Board) -> Estimate {
        match &mut self.accumulator {
            Some(accumulator) => accumulator.estimate(board),
            None => Estimate::new(self.tables.value(board), [0; 2]),
        }
    }

    /// Gives `take` each of the cells with its score; the higher, the more likely to be best.
    #[inline(always)]
    pub fn score_moves(
        &mut self,
        board: &Board,
        cells: &CellSet,
        mode: PolicyMode,
        mut take: impl FnMut(Cell, i32),
    ) {
        match &mut self.accumulator {
            Some(accumulator) => accumulator.score_moves(board, cells, mode, take),
            None => {
                let score = self.tables.move_scorer(board, mode);
                cells.for_each(|cell| take(cell, score(cell)));
            }
        }
    }
}

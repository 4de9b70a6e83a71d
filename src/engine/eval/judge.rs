//! Values and move scores for one search, from the network if it has one and else from the tables.

use super::{Accumulator, Estimate, Evaluator, Network, Stance};
use crate::engine::board::{Board, Cell, CellSet};
use crate::engine::simd::Simd;
use crate::game::Position;

pub struct Judge<'a> {
    tables: &'a Evaluator,
    accumulator: Option<Accumulator<'a>>,
}

impl<'a> Judge<'a> {
    /// It serves a board that the tables made from this position.
    pub fn new(tables: &'a Evaluator, network: Option<&'a Network>, position: &Position) -> Self {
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
        stance: Stance,
        mut take: impl FnMut(Cell, i32),
    ) {
        match &mut self.accumulator {
            Some(accumulator) => accumulator.score_moves(board, cells, stance, take),
            None => {
                let score = self.tables.move_scorer(board, stance);
                cells.for_each(|cell| take(cell, score(cell)));
            }
        }
    }
}

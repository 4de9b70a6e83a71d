use super::{Depth, PLY, Params};
use crate::board::{Board, ByCell, Cell};
use crate::rules::ByColor;

/// Which moves have been good elsewhere in the tree.
#[derive(Clone, Default)]
pub struct History {
    success: ByColor<ByCell<i16>>,
}

impl History {
    /// Successes are kept in finer steps than move scores.
    const FRACTION_BITS: u32 = 7;

    /// What to add to a move's score.
    #[inline(always)]
    pub fn scorer(&self, board: &Board) -> impl Fn(Cell) -> i32 {
        let success = &self.success[board.to_move()];
        move |cell| i32::from(success[cell]) >> Self::FRACTION_BITS
    }

    /// Rewards the best move of a node, at the cost of those that were tried before it.
    pub fn reward(
        &mut self,
        board: &Board,
        best: Cell,
        tried: &[Cell],
        depth: Depth,
        params: &Params,
    ) {
        let mover = board.to_move();
        let limit = params.history_weight << Self::FRACTION_BITS;
        let share = (params.history_bonus * (depth + PLY) / PLY).min(2048);
        for &cell in tried {
            let success = &mut self.success[mover][cell];
            // A share of the way to the limit, so that old lessons fade.
            let goal = if cell == best { limit } else { -limit };
            *success += ((goal - i32::from(*success)) * share / 4096) as i16;
        }
    }
}

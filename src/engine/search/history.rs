use super::{Depth, PLY, Params};
use crate::engine::board::{Board, ByCell, Cell};
use crate::game::ByColor;

/// The history and counter move heuristics: which moves have been good elsewhere in the tree.
#[derive(Clone, Default)]
pub struct History {
    success: ByColor<ByCell<i16>>,
    /// The move that last refuted each of the opponent's.
    counters: ByColor<ByCell<Option<Cell>>>,
}

pub struct Scores<'a>(&'a ByCell<i16>);

impl Scores<'_> {
    #[inline(always)]
    pub fn get(&self, cell: Cell) -> i32 {
        i32::from(self.0[cell]) >> History::FRACTION_BITS
    }
}

impl History {
    /// Successes are kept in finer steps than move scores.
    const FRACTION_BITS: u32 = 6;

    /// Lends `use_scores` what to add to each move's score. `killer` refuted a sibling position,
    /// and so is likely to refute this one too. `reply` refuted the mover, who may do well to take
    /// its cell.
    #[inline(always)]
    pub fn with_scores(
        &mut self,
        board: &Board,
        [killer, reply]: [Option<Cell>; 2],
        params: &Params,
        use_scores: impl FnOnce(Scores<'_>),
    ) {
        let mover = board.to_move();
        let counter = board.recent_move(0).and_then(|last| self.counters[mover][last]);
        let success = &mut self.success[mover];
        let bonuses = [
            (killer, params.killer_bonus),
            (reply, params.reply_bonus),
            (counter, params.counter_bonus),
        ];
        // Raising three cells for a moment spares every other cell three comparisons.
        let raise = |success: &mut ByCell<i16>, sign: i32| {
            for (cell, bonus) in bonuses {
                if let Some(cell) = cell {
                    success[cell] += ((sign * bonus) << Self::FRACTION_BITS) as i16;
                }
            }
        };
        raise(success, 1);
        use_scores(Scores(success));
        raise(success, -1);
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
            // A share of the way to the limit, so that old results fade.
            let goal = if cell == best { limit } else { -limit };
            *success += ((goal - i32::from(*success)) * share / 4096) as i16;
        }
        if let Some(last) = board.recent_move(0) {
            self.counters[mover][last] = Some(best);
        }
    }
}

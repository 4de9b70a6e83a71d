use super::{Depth, PLY, Params};
use crate::board::{Board, ByCell, Cell};
use crate::rules::ByColor;

/// Which moves have been good elsewhere in the tree.
#[derive(Clone, Default)]
pub struct History {
    /// Quiet moves and threats are kept apart, since a cell is often good as one and idle as the other.
    success: ByColor<ByCell<[i16; 2]>>,
    /// The move that last refuted each of the opponent's.
    counters: ByColor<ByCell<Option<Cell>>>,
}

impl History {
    const LIMIT: i32 = 4096;

    /// What to add to a move's score.
    #[inline]
    pub fn scorer(&self, board: &Board, params: &Params) -> impl Fn(Cell) -> i32 {
        let mover = board.to_move();
        let counter = board.recent_move(0).and_then(|last| self.counters[mover][last]);
        let (weight, bonus) = (params.history_weight, params.counter_bonus);
        move |cell| {
            let success = i32::from(self.success[mover][cell][Self::kind(board, cell)]);
            ((success * weight) >> Self::LIMIT.ilog2())
                + if counter == Some(cell) { bonus } else { 0 }
        }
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
        let bonus = (params.history_bonus * (depth + PLY) / PLY).min(Self::LIMIT / 2);
        for &cell in tried {
            let success = &mut self.success[mover][cell][Self::kind(board, cell)];
            let change = if cell == best { bonus } else { -bonus };
            // The nearer the limit, the less a change adds, so that old lessons fade.
            *success += (change - i32::from(*success) * bonus / Self::LIMIT) as i16;
        }
        if let Some(last) = board.recent_move(0) {
            self.counters[mover][last] = Some(best);
        }
    }

    #[inline]
    fn kind(board: &Board, cell: Cell) -> usize {
        usize::from(board.is_threat(board.to_move(), cell))
    }
}

//! Pattern history and continuation history: how a move has fared where its cell had the same
//! patterns, after the same last move, and after the same move before that.

use super::{Depth, PLY, Params};
use crate::engine::board::{Board, Cell, MIXER};
use crate::game::Color;

const BITS: u32 = 16;

/// By a hash of a move and one of its contexts.
#[derive(Clone)]
pub struct ContextHistory(Box<[i16; 1 << BITS]>);

impl Default for ContextHistory {
    fn default() -> Self {
        Self(vec![0; 1 << BITS].try_into().expect("it has that length"))
    }
}

impl ContextHistory {
    /// No entry goes further from zero.
    const LIMIT: i32 = 8192;

    /// What to add to a move's score.
    #[inline(always)]
    pub fn get(&self, board: &Board, cell: Cell, params: &Params) -> i32 {
        let weights = [params.pattern_history, params.continuation_last, params.continuation_own];
        let terms = places(board, cell).into_iter().zip(weights);
        terms.map(|(place, weight)| i32::from(self.0[place]) * weight).sum::<i32>() / Self::LIMIT
    }

    /// Rewards the best move of a node, at the cost of those that were tried before it. One that was
    /// tried first needs no help.
    pub fn reward(
        &mut self,
        board: &Board,
        best: Cell,
        tried: &[Cell],
        depth: Depth,
        params: &Params,
    ) {
        let share = (params.context_bonus * (depth + PLY) / PLY).min(3072);
        for &cell in tried.iter().filter(|_| tried.len() > 1) {
            let goal = if cell == best { Self::LIMIT } else { -Self::LIMIT };
            for place in places(board, cell) {
                // A share of the way to the limit, so that old results fade.
                self.0[place] += ((goal - i32::from(self.0[place])) * share / 4096) as i16;
            }
        }
    }
}

#[inline(always)]
fn places(board: &Board, cell: Cell) -> [usize; 3] {
    let pattern = |color| board.pattern(color, cell).index() as u64;
    let recent = |back| board.recent_move(back).map_or(Cell::COUNT - 1, Cell::index) as u64;
    let own = (2 * cell.index() + board.to_move() as usize) as u64;
    let place = |kind: u64, context: u64| {
        let key = (context << 2 | kind) << (Cell::BITS + 1) | own;
        (key.wrapping_mul(MIXER) >> (u64::BITS - BITS)) as usize
    };
    let patterns = pattern(Color::Black) << 16 | pattern(Color::White);
    [place(0, patterns), place(1, recent(0)), place(2, recent(1))]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::{Eval, PatternEval};
    use crate::game::{Position, Rule, Size};

    #[test]
    fn a_reward_carries_over_to_each_context_that_is_the_same() {
        let cell = |point: &str| Cell::of(point.parse().unwrap());
        let board = |moves: &str| {
            let start = Position::new(Rule::Freestyle, Size::default());
            let mut board = PatternEval::embedded(start.rule()).board(&start);
            moves.split(' ').for_each(|point| board.make(cell(point)));
            board
        };
        let params = &Params {
            pattern_history: 4 * 8,
            continuation_last: 2 * 8,
            continuation_own: 8,
            context_bonus: 1024,
            ..Params::suiting(Eval::Network)
        };
        let (mut history, tried) = (ContextHistory::default(), [cell("g9"), cell("i8")]);
        history.reward(&board("h8 a1 o1 o15"), tried[1], &tried, PLY, params);
        for (moves, expected) in [
            ("h8 a1 o1 o15", 28),
            ("h8 a1 o2 o15", 24),
            ("h8 a1 o1 n15", 20),
            ("b13 a1 o1 o15", 12),
            ("h8 o1 o15", 0),
        ] {
            let scores = tried.map(|cell| history.get(&board(moves), cell, params));
            assert_eq!(scores, [-expected, expected], "{moves}");
        }
    }
}

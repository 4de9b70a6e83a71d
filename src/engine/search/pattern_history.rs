//! Pattern history: how a move has fared where its cell had the same patterns.

use super::{Depth, PLY};
use crate::engine::board::{Board, Cell, hashed_place};
use crate::game::Color;

const BITS: u32 = 15;

/// By a hash of the mover, the cell and both colours' patterns there.
#[derive(Clone)]
pub struct PatternHistory(Box<[i16; 1 << BITS]>);

impl Default for PatternHistory {
    fn default() -> Self {
        Self(vec![0; 1 << BITS].try_into().expect("it has that length"))
    }
}

impl PatternHistory {
    /// No entry goes further from zero.
    const LIMIT: i32 = 8192;

    /// What to add to a move's score, which is at most the weight.
    #[inline(always)]
    pub fn get(&self, board: &Board, cell: Cell, weight: i32) -> i32 {
        i32::from(self.0[place(board, cell)]) * weight / Self::LIMIT
    }

    /// Rewards the best move of a node, at the cost of those that were tried before it. One that was
    /// tried first needs no help.
    pub fn reward(&mut self, board: &Board, best: Cell, tried: &[Cell], depth: Depth, bonus: i32) {
        let share = (bonus * (depth + PLY) / PLY).min(3072);
        for &cell in tried.iter().filter(|_| tried.len() > 1) {
            let goal = if cell == best { Self::LIMIT } else { -Self::LIMIT };
            let entry = &mut self.0[place(board, cell)];
            // A share of the way to the limit, so that old results fade.
            *entry += ((goal - i32::from(*entry)) * share / 4096) as i16;
        }
    }
}

#[inline(always)]
fn place(board: &Board, cell: Cell) -> usize {
    let pattern = |color| board.pattern(color, cell).index() as u64;
    let patterns = pattern(Color::Black) << 16 | pattern(Color::White);
    let key = (patterns << Cell::BITS | cell.index() as u64) << 1 | board.to_move() as u64;
    hashed_place(key, BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::PatternEval;
    use crate::game::{Position, Rule, Size};

    #[test]
    fn a_reward_carries_over_to_the_same_mover_and_patterns() {
        let cell = |point: &str| Cell::of(point.parse().unwrap());
        let board = |moves: &str| {
            let start = Position::new(Rule::Freestyle, Size::default());
            let mut board = PatternEval::embedded(start.rule()).board(&start);
            moves.split(' ').for_each(|point| board.make(cell(point)));
            board
        };
        let (mut history, tried) = (PatternHistory::default(), [cell("g9"), cell("i8")]);
        history.reward(&board("h8 a1 o1 o15"), tried[1], &tried, PLY, 1024);
        for (moves, expected) in
            [("h8 a1 o1 o15", 16), ("h8 a1 o2 n15", 16), ("b13 a1 o1 o15", 0), ("h8 o1 o15", 0)]
        {
            let scores = tried.map(|cell| history.get(&board(moves), cell, 32));
            assert_eq!(scores, [-expected, expected], "{moves}");
        }
    }
}

//! Correction history. What the evaluation overlooks after a move, it mostly overlooks after the
//! same move elsewhere in the tree, so static values are moved towards what searches have found.

use super::{Depth, PLY, Score};
use crate::engine::board::{Board, ByCell, Cell, Threat};
use crate::game::ByColor;

/// By whether the mover has a threat to answer, and then by each of the last two moves.
#[derive(Clone, Default)]
pub struct CorrectionHistory(ByColor<[[ByCell<i16>; 2]; 2]>);

impl CorrectionHistory {
    /// No entry goes further from zero.
    const LIMIT: i32 = 4096;
    /// A forced result teaches no more than a surprise of this size.
    const MOST_SURPRISE: i32 = 450;

    /// What to add to the static value. Each of the two moves gives at most twice the weight.
    #[inline]
    pub fn get(&self, board: &Board, weight: i32) -> i32 {
        let by_move = &self.0[board.to_move()][usize::from(is_threatened(board))];
        let sum: i32 = last_moves(board).map(|(back, cell)| i32::from(by_move[back][cell])).sum();
        sum * weight / (Self::LIMIT / 2)
    }

    /// Takes in that a search found `score` where the static value, as corrected, was `value`.
    #[inline]
    pub fn learn(&mut self, board: &Board, value: Score, score: Score, depth: Depth, rate: i32) {
        let surprise = (score.0 - value.0).clamp(-Self::MOST_SURPRISE, Self::MOST_SURPRISE);
        let step = surprise * (depth + PLY) * rate / (64 * PLY);
        let step = step.clamp(-Self::LIMIT / 4, Self::LIMIT / 4);
        let by_move = &mut self.0[board.to_move()][usize::from(is_threatened(board))];
        for (back, cell) in last_moves(board) {
            let entry = &mut by_move[back][cell];
            // A share of the way to the limit, so that old results fade.
            *entry += (step - i32::from(*entry) * step.abs() / Self::LIMIT) as i16;
        }
    }
}

#[inline]
fn is_threatened(board: &Board) -> bool {
    board.has(board.to_move().opponent(), Threat::OpenFour)
}

#[inline]
fn last_moves(board: &Board) -> impl Iterator<Item = (usize, Cell)> {
    (0..2).filter_map(|back| Some((back, board.recent_move(back)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::PatternEval;
    use crate::game::{Position, Rule, Size};

    fn board(moves: &str) -> Board {
        let rule = Rule::Freestyle;
        let mut board = PatternEval::embedded(rule).board(&Position::new(rule, Size::default()));
        moves.split(' ').for_each(|point| board.make(Cell::of(point.parse().unwrap())));
        board
    }

    #[test]
    fn a_steady_error_is_learned_and_carries_over_to_the_same_last_moves() {
        let (mut corrections, taught) = (CorrectionHistory::default(), &board("a1 o1 h8 i9"));
        for _ in 0..500 {
            let value = Score(corrections.get(taught, 32));
            corrections.learn(taught, value, Score(-40), 4 * PLY, 32);
        }
        for (moves, expected) in [
            ("a1 o1 h8 i9", -40),
            ("a15 o15 h8 i9", -40),
            ("a1 o1 g8 i9", -20),
            ("a1 o1 g8 j9", 0),
            ("a1 h8 i9", 0),
        ] {
            assert_eq!(corrections.get(&board(moves), 32), expected, "{moves}");
        }
    }

    #[test]
    fn forced_results_move_a_value_no_further_than_the_limit() {
        let (mut corrections, board) = (CorrectionHistory::default(), &board("h8 i9"));
        for (score, expected) in [(Score::win_in(5), 128), (Score::loss_in(6), -128)] {
            (0..100).for_each(|_| corrections.learn(board, Score::DRAW, score, 100 * PLY, 32));
            assert_eq!(corrections.get(board, 32), expected);
        }
    }
}

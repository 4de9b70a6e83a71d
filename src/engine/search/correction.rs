//! Correction history. What the evaluation overlooks after a move, it mostly overlooks after the
//! same move elsewhere in the tree, so static values are moved towards what searches have found.

use super::{Depth, PLY, Params, Score};
use crate::engine::board::{Board, ByCell, Cell, Threat, hashed_place};
use crate::game::ByColor;

const PAIR_BITS: u32 = 14;

#[derive(Clone)]
pub struct CorrectionHistory {
    /// By whether the mover has a threat to answer, and then by each of the last two moves.
    by_move: ByColor<[[ByCell<i16>; 2]; 2]>,
    /// By a hash of the mover and both moves.
    by_pair: Box<[i16; 1 << PAIR_BITS]>,
}

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self { by_move: <_>::default(), by_pair: Box::new([0; _]) }
    }
}

impl CorrectionHistory {
    /// No entry goes further from zero.
    const LIMIT: i32 = 4096;
    /// A forced result teaches no more than a surprise of this size.
    const MOST_SURPRISE: i32 = 450;

    /// What to add to the static value. Each entry gives at most twice its weight.
    #[inline]
    pub fn get(&self, board: &Board, params: &Params) -> i32 {
        let by_move = &self.by_move[board.to_move()][usize::from(is_threatened(board))];
        let sum: i32 = last_moves(board).map(|(back, cell)| i32::from(by_move[back][cell])).sum();
        let pair = i32::from(self.by_pair[pair_place(board)]);
        (sum * params.correction_weight + pair * params.correction_pair_weight) / (Self::LIMIT / 2)
    }

    /// Takes in that a search found `score` where the static value, as corrected, was `value`.
    #[inline]
    pub fn learn(&mut self, board: &Board, value: Score, score: Score, depth: Depth, rate: i32) {
        let surprise = (score.0 - value.0).clamp(-Self::MOST_SURPRISE, Self::MOST_SURPRISE);
        let step = surprise * (depth + PLY) * rate / (64 * PLY);
        let step = step.clamp(-Self::LIMIT / 4, Self::LIMIT / 4);
        let by_move = &mut self.by_move[board.to_move()][usize::from(is_threatened(board))];
        // A share of the way to the limit, so that old results fade.
        let update = |entry: &mut i16, step: i32| {
            *entry += (step - i32::from(*entry) * step.abs() / Self::LIMIT) as i16;
        };
        last_moves(board).for_each(|(back, cell)| update(&mut by_move[back][cell], step));
        // A pair is met less often, so it learns faster.
        update(&mut self.by_pair[pair_place(board)], 2 * step);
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

#[inline]
fn pair_place(board: &Board) -> usize {
    let index = |back| board.recent_move(back).map_or(0, Cell::index) as u64;
    hashed_place(index(0) << 12 | index(1) << 1 | board.to_move() as u64, PAIR_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::{Eval, PatternEval};
    use crate::game::{Position, Rule, Size};

    fn weights(correction_weight: i32, correction_pair_weight: i32) -> Params {
        Params { correction_weight, correction_pair_weight, ..Params::suiting(Eval::Network) }
    }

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
            let value = Score(corrections.get(taught, &weights(32, 0)));
            corrections.learn(taught, value, Score(-40), 4 * PLY, 32);
        }
        for (moves, expected) in [
            ("a1 o1 h8 i9", -40),
            ("a15 o15 h8 i9", -40),
            ("a1 o1 g8 i9", -20),
            ("a1 o1 g8 j9", 0),
            ("a1 h8 i9", 0),
        ] {
            assert_eq!(corrections.get(&board(moves), &weights(32, 0)), expected, "{moves}");
        }
    }

    #[test]
    fn forced_results_move_a_value_no_further_than_the_limit() {
        let (mut corrections, board) = (CorrectionHistory::default(), &board("h8 i9"));
        for (score, expected) in [(Score::win_in(5), 128), (Score::loss_in(6), -128)] {
            (0..100).for_each(|_| corrections.learn(board, Score::DRAW, score, 100 * PLY, 32));
            assert_eq!(corrections.get(board, &weights(32, 0)), expected);
        }
    }

    #[test]
    fn a_pair_carries_over_only_to_both_moves_in_their_order() {
        let mut corrections = CorrectionHistory::default();
        corrections.learn(&board("a1 o1 h8 i9"), Score::DRAW, Score(256), 3 * PLY, 32);
        for (moves, expected) in
            [("a15 o15 h8 i9", 16), ("a1 o1 g8 i9", 0), ("a1 o1 i9 h8", 0), ("a1 h8 i9", 0)]
        {
            assert_eq!(corrections.get(&board(moves), &weights(0, 32)), expected, "{moves}");
        }
    }
}

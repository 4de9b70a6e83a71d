//! Correction history. What the evaluation overlooks in one position, it mostly overlooks in similar
//! ones elsewhere in the tree, so static values are moved towards what searches have found.

use super::{Depth, PLY, Params, Score};
use crate::engine::board::{Board, Cell, MIXER, Threat};

/// What similar positions share: the last move, the one before it, both, the cells where the mover
/// can make a four, and those where the opponent can.
const CONTEXTS: usize = 5;
const BITS: u32 = 11;

/// By the mover and whether there is a threat to answer, and then by a hash of each context.
#[derive(Clone)]
pub struct CorrectionHistory(Box<[[[i16; 1 << BITS]; CONTEXTS]; 4]>);

impl Default for CorrectionHistory {
    fn default() -> Self {
        Self(vec![[[0; _]; _]; 4].try_into().expect("it has that length"))
    }
}

impl CorrectionHistory {
    /// No entry goes further from zero.
    const LIMIT: i32 = 4096;
    /// A forced result teaches no more than a surprise of this size.
    const MOST_SURPRISE: i32 = 450;

    /// What to add to the static value. Each context gives at most twice its weight.
    #[inline]
    pub fn get(&self, board: &Board, params: &Params) -> i32 {
        let Params { correction_weight: by_move, correction_fours: by_fours, .. } = *params;
        let weights = [by_move, by_move, params.correction_pair, by_fours, by_fours];
        let entries = self.0[situation(board)].iter().zip(contexts(board));
        let terms = entries.zip(weights).map(|((it, place), weight)| i32::from(it[place]) * weight);
        terms.sum::<i32>() / (Self::LIMIT / 2)
    }

    /// Takes in that a search found `score` where the static value, as corrected, was `value`.
    #[inline]
    pub fn learn(
        &mut self,
        board: &Board,
        value: Score,
        score: Score,
        depth: Depth,
        params: &Params,
    ) {
        let surprise = (score.0 - value.0).clamp(-Self::MOST_SURPRISE, Self::MOST_SURPRISE);
        let step = surprise * (depth + PLY) * params.correction_rate / (64 * PLY);
        let step = step.clamp(-Self::LIMIT / 4, Self::LIMIT / 4);
        for (entries, place) in self.0[situation(board)].iter_mut().zip(contexts(board)) {
            let entry = &mut entries[place];
            // A share of the way to the limit, so that old results fade.
            *entry += (step - i32::from(*entry) * step.abs() / Self::LIMIT) as i16;
        }
    }
}

#[inline]
fn situation(board: &Board) -> usize {
    let mover = board.to_move();
    2 * mover as usize + usize::from(board.has(mover.opponent(), Threat::OpenFour))
}

#[inline]
fn contexts(board: &Board) -> [usize; CONTEXTS] {
    let recent = |back| board.recent_move(back).map_or(Cell::COUNT - 1, Cell::index);
    let (last, before, mover) = (recent(0), recent(1), board.to_move());
    let place = |key: u64| (key.wrapping_mul(MIXER) >> (u64::BITS - BITS)) as usize;
    let [own, enemy] = [mover, mover.opponent()].map(|color| place(board.fours(color).hash()));
    [last, before, place((last << Cell::BITS | before) as u64), own, enemy]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::{Eval, PatternEval};
    use crate::game::{Position, Rule, Size};

    fn board(moves: &str) -> Board {
        let rule = Rule::Freestyle;
        let mut board = PatternEval::embedded(rule).board(&Position::new(rule, Size::default()));
        moves.split(' ').for_each(|point| board.make(Cell::of(point.parse().unwrap())));
        board
    }

    fn weights(correction_weight: i32, correction_pair: i32, correction_fours: i32) -> Params {
        let params = Params::suiting(Eval::Tables);
        Params { correction_weight, correction_pair, correction_fours, ..params }
    }

    /// What is added after some moves, once another position has always been 40 too high.
    fn carried_over(params: &Params, taught: &str, moves: &str) -> i32 {
        let (mut corrections, taught) = (CorrectionHistory::default(), &board(taught));
        for _ in 0..500 {
            let value = Score(corrections.get(taught, params));
            corrections.learn(taught, value, Score(-40), 4 * PLY, params);
        }
        corrections.get(&board(moves), params)
    }

    #[test]
    fn a_steady_error_is_learned_and_carries_over_to_the_same_last_moves() {
        for (moves, expected) in [
            ("a1 o1 h8 i9", -40),
            ("a15 o15 h8 i9", -40),
            ("a1 o1 g8 i9", -20),
            ("a1 o1 g8 j9", 0),
            ("a1 h8 i9", 0),
        ] {
            let taught = "a1 o1 h8 i9";
            assert_eq!(carried_over(&weights(32, 0, 0), taught, moves), expected, "{moves}");
            let by_pair = if expected == -40 { -40 } else { 0 };
            assert_eq!(carried_over(&weights(0, 64, 0), taught, moves), by_pair, "{moves}");
        }
    }

    #[test]
    fn an_error_carries_over_to_the_same_fours() {
        let (params, taught) = (&weights(0, 0, 32), "h8 g8 i8 a1 j8 o1");
        assert_eq!(carried_over(params, taught, "i8 a15 j8 g8 h8 o15"), -40);
        assert_eq!(
            carried_over(params, taught, "h9 g9 i9 a1 j9 o1"),
            -20,
            "only White's are alike"
        );
    }

    #[test]
    fn forced_results_move_a_value_no_further_than_the_limit() {
        let (mut corrections, board) = (CorrectionHistory::default(), &board("h8 i9"));
        let params = &weights(32, 0, 0);
        for (score, expected) in [(Score::win_in(5), 128), (Score::loss_in(6), -128)] {
            (0..100).for_each(|_| corrections.learn(board, Score::DRAW, score, 100 * PLY, params));
            assert_eq!(corrections.get(board, params), expected);
        }
    }
}

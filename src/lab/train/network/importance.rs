//! How much a position's best move counts in the policy's loss.
//!
//! The search prunes by the policy, and pruning a move costs only what that move would have gained.
//! So the policy should know the moves that surprise the value, and need not know which of many
//! equal moves a search happened to choose.

use crate::engine::Score;
use crate::engine::eval::terms::SCORE_PER_LOG_ODDS;
use crate::lab::train::targets::logistic;

/// Takes the network's outputs in log-odds, and what the search found.
#[inline(always)]
pub fn of_move([value, fall, rise]: [f32; 3], score: Score) -> f32 {
    let gain = score.value() as f32 / SCORE_PER_LOG_ODDS as f32 - value;
    let surprise = (1.0 + 2.5 * gain / (1.0 + gain.abs())).max(0.1);
    // Little is at stake where the position is calm, or as good as decided.
    let sharpness = (fall + rise).clamp(0.2, 1.5);
    let win_rate = logistic(value);
    let balance = 0.3 + 3.2 * win_rate * (1.0 - win_rate);
    surprise * sharpness * balance
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_counts_for_more_the_more_it_gains_but_never_for_nothing() {
        let scores = [Score(-900), Score(-50), Score(0), Score(200), Score::win_in(9)];
        let weights = scores.map(|score| of_move([0.0, 0.5, 0.5], score));
        assert!(weights.is_sorted_by(|a, b| a < b), "{weights:?}");
        assert!(weights[0] > 0.0 && weights[4] < 4.0 * weights[2], "{weights:?}");
    }

    #[test]
    fn calm_and_lopsided_positions_count_for_less() {
        let unsurprising = |value: i32, swing| {
            of_move([value as f32, swing, swing], Score(value * SCORE_PER_LOG_ODDS))
        };
        for (value, swing) in [(0, -0.1), (0, 0.05), (4, 0.5), (-4, 0.5)] {
            let share = unsurprising(value, swing) / unsurprising(0, 0.5);
            assert!(0.1 < share && share < 0.4, "{value} {swing}: {share}");
        }
    }
}

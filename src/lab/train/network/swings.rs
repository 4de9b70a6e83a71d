//! Teaches how far a search may end from the value. These are quantiles, not means, since a search
//! that finds a forced result is infinitely far.

use crate::engine::Score;
use crate::engine::eval::terms::SCORE_PER_LOG_ODDS;

/// The share of searches that should end below the value less the fall, and likewise above.
const MISSES: f32 = 0.15;
/// In log-odds. Beyond this a game is as good as decided.
const MOST_SCORE: f32 = 6.0;

/// The pinball loss, and its gradients for the value, the fall and the rise.
#[inline(always)]
pub fn loss([value, fall, rise]: [f32; 3], score: Score) -> (f32, [f32; 3]) {
    let score = (score.value() as f32 / SCORE_PER_LOG_ODDS as f32).clamp(-MOST_SCORE, MOST_SCORE);
    let (below, above) = (value - fall - score, score - value - rise);
    let gradient = |miss: f32| if miss > 0.0 { 1.0 - MISSES } else { -MISSES };
    let (low, high) = (gradient(below), gradient(above));
    (low * below + high * above, [low - high, -low, -high])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loss_is_least_where_that_share_of_searches_ends_outside() {
        let total = |fall: i32, rise: i32| -> f32 {
            let outputs = [0, fall, rise].map(|it| it as f32 / SCORE_PER_LOG_ODDS as f32);
            (-300..700).map(|score| loss(outputs, Score(score)).0).sum()
        };
        for (fall, rise) in [(130, 550), (170, 550), (150, 530), (150, 570)] {
            assert!(total(150, 550) < total(fall, rise), "{fall} {rise}");
        }
    }
}

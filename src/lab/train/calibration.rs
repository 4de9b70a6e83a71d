//! How the win rates that searches gave compare with the results that followed.

use super::targets::{self, RunGame, logistic};
use crate::engine::eval::model::RuleWeights;
use crate::engine::eval::network::head::rows;
use crate::engine::eval::terms::SCORE_PER_LOG_ODDS;
use crate::game::Color;

/// The bands of win rate that are compared, each a tenth wide, from an even game up.
pub const BANDS: usize = 5;

/// A score in log-odds, and the result from 0 to 1.
#[derive(Clone, Copy)]
pub struct Forecast {
    log_odds: f32,
    result: f32,
}

/// The estimates that were made in a game, leaving out forced results.
pub fn forecasts((_, game): &RunGame) -> impl Iterator<Item = Forecast> {
    game.turns.iter().enumerate().filter_map(|(ply, turn)| {
        let score = turn.score.filter(|score| !score.is_decided())?;
        let result = targets::result(game, Color::BOTH[ply % 2]) as f32;
        Some(Forecast { log_odds: score.value() as f32 / SCORE_PER_LOG_ODDS as f32, result })
    })
}

/// What the scores must be multiplied by to fit the results best, from a half to two. The slope of
/// the loss rises with the factor, so bisection finds it.
pub fn best_factor(forecasts: &[Forecast]) -> f32 {
    let (mut low, mut high) = (0.5_f32, 2.0);
    for _ in 0..16 {
        let middle = low.midpoint(high);
        let gradient = |it: &Forecast| (logistic(middle * it.log_odds) - it.result) * it.log_odds;
        let gradient: f64 = forecasts.iter().map(|it| f64::from(gradient(it))).sum();
        (low, high) = if gradient > 0.0 { (low, middle) } else { (middle, high) };
    }
    low.midpoint(high)
}

/// The positions of one band, seen from the side that was ahead.
#[derive(Clone, Copy, Debug, Default)]
pub struct Band {
    pub positions: usize,
    pub forecast: f64,
    pub scored: f64,
}

pub fn bands(forecasts: &[Forecast], factor: f32) -> [Band; BANDS] {
    let mut bands = [Band::default(); BANDS];
    for &Forecast { log_odds, result } in forecasts {
        let win_rate = logistic(factor * log_odds.abs());
        let band = &mut bands[(((win_rate - 0.5) * 10.0) as usize).min(BANDS - 1)];
        let result = if log_odds < 0.0 { 1.0 - result } else { result };
        band.positions += 1;
        band.forecast += (f64::from(win_rate) - band.forecast) / band.positions as f64;
        band.scored += (f64::from(result) - band.scored) / band.positions as f64;
    }
    bands
}

/// Multiplies the network's value and swings under one rule.
pub fn scale(weights: &mut RuleWeights, factor: f32) {
    let scale = |weight: &mut i16| *weight = (f32::from(*weight) * factor).round() as i16;
    for head in &mut weights.heads {
        head[rows::OUTPUTS].as_flattened_mut().iter_mut().for_each(scale);
        head[rows::SINGLES][..=rows::TABLE_VALUE].iter_mut().for_each(scale);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_that_are_too_bold_are_scaled_to_the_results() {
        // The side that is ahead by 2 in log-odds scores three quarters, which is ln 3.
        let games = [(2.0, 1.0), (2.0, 0.5), (-2.0, 0.0), (-2.0, 0.5)];
        let forecasts = games.map(|(log_odds, result)| Forecast { log_odds, result });
        let factor = best_factor(&forecasts);
        assert!((factor - 3_f32.ln() / 2.0).abs() < 1e-3, "{factor}");
        let Band { positions: 4, forecast, scored } = bands(&forecasts, factor)[2] else {
            panic!()
        };
        assert!((forecast - 0.75).abs() < 1e-3 && (scored - 0.75).abs() < 1e-9);
    }
}

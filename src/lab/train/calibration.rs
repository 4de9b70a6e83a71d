//! How the forecasts that searches gave compare with the results that followed, and the
//! [`Calibration`] that fits them best.

use super::targets::{self, RunGame};
use crate::engine::Score;
use crate::engine::draws::{draw_inputs, draws};
use crate::engine::eval::{Calibration, DrawInputs, Model};
use crate::game::{Position, Size};

/// The bands of forecasts that are compared.
pub const BANDS: usize = 5;
/// On one size of board, two inputs of the draw rise together. This keeps their weights from growing
/// against each other, which would go wrong on any other size.
const RIDGE: f64 = 1e-4;
/// The positions of a game share one result, so a few hundred games are weaker evidence than they
/// seem. This draws each slope towards one.
const SLOPE_PRIOR: f64 = 100.0;

/// A position as its search saw it, and how the game went for its mover.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// As the search had it, before any calibration.
    estimate: i32,
    empty: usize,
    draw_inputs: Option<DrawInputs>,
    result: f64,
}

impl Forecast {
    fn score(&self, calibration: &Calibration) -> Score {
        Score::estimate(calibration.score(self.estimate, self.empty))
    }

    /// The forecast and the result, for the side that was ahead.
    fn of_lead(&self, calibration: &Calibration) -> (f64, f64) {
        let pair = (self.score(calibration).win_rate(), self.result);
        if self.estimate < 0 { (1.0 - pair.0, 1.0 - pair.1) } else { pair }
    }

    fn of_draw(&self, calibration: &Calibration) -> (f64, f64) {
        let log_odds = self.draw_inputs.map_or(f64::INFINITY, |it| calibration.draw_log_odds(it));
        (draws(self.score(calibration), log_odds), f64::from(u8::from(self.result == 0.5)))
    }
}

/// The estimates that a model made in a game that it played, leaving out forced results.
pub fn forecasts(model: &Model, (header, game): &RunGame) -> Vec<Forecast> {
    let played_with = model.get(header.rule).map(|it| it.calibration).unwrap_or_default();
    let (mut position, mut forecasts) = (Position::new(header.rule, header.size), Vec::new());
    for turn in &game.turns {
        if let Some(score) = turn.score.filter(|score| !score.is_decided()) {
            let empty = position.grid().empty_points().count();
            forecasts.push(Forecast {
                estimate: played_with.estimate(score.value(), empty),
                empty,
                draw_inputs: draw_inputs(model, &position, score),
                result: targets::result(game, position.to_move()),
            });
        }
        if position.play(turn.point).is_err() {
            break;
        }
    }
    forecasts
}

/// The calibration under which the results are likeliest.
pub fn fit(forecasts: &[Forecast]) -> Calibration {
    let loss = |calibration: Calibration, pair: fn(&Forecast, &Calibration) -> (f64, f64)| {
        if !calibration.is_in_range() {
            return f64::INFINITY;
        }
        let cross_entropy = |(forecast, result): (f64, f64)| {
            let forecast = forecast.clamp(1e-4, 1.0 - 1e-4);
            -result * forecast.ln() - (1.0 - result) * (1.0 - forecast).ln()
        };
        forecasts.iter().map(|it| cross_entropy(pair(it, &calibration))).sum::<f64>()
    };
    let start = Calibration::default();
    // Games cannot tell more room than their boards have from gentler slopes, so it starts at the usual board's.
    let ([small, clear, large], room) = (start.slopes, Size::default().area() as i16);
    let [slopes @ .., room] = minimise([small, clear, large, room], |[slopes @ .., room]| {
        let penalty = SLOPE_PRIOR * squares(&slopes.map(|slope| slope - Calibration::ONE));
        loss(Calibration { slopes, room, ..start }, Forecast::of_lead) + penalty
    });
    let draw = minimise(start.draw, |draw| {
        let penalty = RIDGE * forecasts.len() as f64 * squares(&draw[1..]);
        loss(Calibration { slopes, room, draw }, Forecast::of_draw) + penalty
    });
    Calibration { slopes, room, draw }
}

fn squares(weights: &[i16]) -> f64 {
    weights.iter().map(|&it| (f64::from(it) / f64::from(Calibration::ONE)).powi(2)).sum()
}

/// Coordinate descent, with steps that halve once none of them helps.
fn minimise<const N: usize>(mut best: [i16; N], loss: impl Fn([i16; N]) -> f64) -> [i16; N] {
    let (mut least, mut step) = (loss(best), Calibration::ONE / 2);
    while step > 1 {
        let before = best;
        for (place, step) in (0..N).flat_map(|place| [(place, step), (place, -step)]) {
            let mut trial = best;
            trial[place] += step;
            let found = loss(trial);
            if found < least {
                (best, least) = (trial, found);
            }
        }
        step /= if best == before { 2 } else { 1 };
    }
    best
}

/// The positions whose forecasts were alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct Band {
    pub positions: usize,
    pub forecast: f64,
    pub result: f64,
}

/// By the win rate of the side that was ahead, from an even game up.
pub fn win_bands(forecasts: &[Forecast], calibration: &Calibration) -> [Band; BANDS] {
    bands(forecasts.iter().map(|it| it.of_lead(calibration)), 0.5)
}

pub fn draw_bands(forecasts: &[Forecast], calibration: &Calibration) -> [Band; BANDS] {
    bands(forecasts.iter().map(|it| it.of_draw(calibration)), 0.0)
}

fn bands(pairs: impl Iterator<Item = (f64, f64)>, least: f64) -> [Band; BANDS] {
    let mut bands = [Band::default(); BANDS];
    for (forecast, result) in pairs {
        let place = (forecast - least) / (1.0 - least) * BANDS as f64;
        let band = &mut bands[(place as usize).min(BANDS - 1)];
        band.positions += 1;
        band.forecast += (forecast - band.forecast) / band.positions as f64;
        band.result += (result - band.result) / band.positions as f64;
    }
    bands
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_whose_small_or_late_leads_are_drawn_and_clear_ones_won_is_fitted() {
        let games = [
            (100, 200, [1.0, 0.5, 0.5, 0.5, 0.5]),
            (-300, 200, [0.0, 0.0, 0.0, 0.0, 0.5]),
            (300, 37, [1.0, 0.5, 0.5, 0.5, 0.5]),
        ];
        let forecasts = games.map(|(estimate, empty, results)| {
            let draw_inputs = Some([1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
            results.map(|result| Forecast { estimate, empty, draw_inputs, result })
        });
        let (forecasts, unfitted) = (forecasts.as_flattened(), Calibration::default());
        let worst = |calibration| {
            let bands = [win_bands(forecasts, calibration), draw_bands(forecasts, calibration)];
            bands
                .as_flattened()
                .iter()
                .map(|it| (it.forecast - it.result).abs())
                .fold(0.0, f64::max)
        };
        let fitted = fit(&forecasts.repeat(6000));
        assert!(worst(&unfitted) > 0.3 && worst(&fitted) < 0.02, "{fitted:?}");
    }
}

//! Validation on held-out games: the losses, and the quantization error.

use rayon::prelude::*;

use super::pass::{Prediction, pass};
use super::row::Row;
use crate::engine::board::ByCell;
use crate::engine::eval::terms::{MOVE_SCORE_PER_LOG_ODDS, SCORE_PER_LOG_ODDS};
use crate::engine::eval::{Estimate, Evaluator, Model};
use crate::game::Position;
use crate::lab::train::targets::{Losses, NamedLosses, RunGame};

/// Rounding alone makes an output stray by a third of this on average, in log-odds.
const MOST_DRIFT: f32 = 0.07;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: f64,
    weight: f64,
    pub count: usize,
}

impl Mean {
    pub fn add(&mut self, number: f32) {
        self.add_weighted(number, 1.0);
    }

    fn add_weighted(&mut self, number: f32, weight: f32) {
        *self = self.and(Self { sum: (number * weight).into(), weight: weight.into(), count: 1 });
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            sum: self.sum + other.sum,
            weight: self.weight + other.weight,
            count: self.count + other.count,
        }
    }

    pub fn get(self) -> Option<f32> {
        (self.count > 0).then(|| (self.sum / self.weight) as f32)
    }
}

#[derive(Default)]
pub struct Validation {
    pub value_loss: Mean,
    pub swing_loss: Mean,
    pub draw_loss: Mean,
    pub move_loss: Mean,
    /// How far the integer outputs are from the floats, in log-odds.
    pub value_drift: Mean,
    pub swing_drift: Mean,
    pub move_drift: Mean,
}

impl Validation {
    /// Takes the tables from the model. If it has a network, that is `weights` in integers.
    pub fn new(weights: &[Row], model: &Model, games: &[&RunGame]) -> Self {
        let results: Vec<_> =
            games.par_iter().map(|it| Self::of_game(weights, model, it)).collect();
        results.into_iter().fold(Self::default(), |mut all, validation| {
            all.value_loss = all.value_loss.and(validation.value_loss);
            all.swing_loss = all.swing_loss.and(validation.swing_loss);
            all.draw_loss = all.draw_loss.and(validation.draw_loss);
            all.move_loss = all.move_loss.and(validation.move_loss);
            all.value_drift = all.value_drift.and(validation.value_drift);
            all.swing_drift = all.swing_drift.and(validation.swing_drift);
            all.move_drift = all.move_drift.and(validation.move_drift);
            all
        })
    }

    pub fn integers_agree(&self) -> bool {
        [self.value_drift, self.swing_drift, self.move_drift]
            .iter()
            .all(|it| it.get().is_none_or(|it| it < MOST_DRIFT))
    }

    pub fn losses_since(&self, before: &Self) -> NamedLosses {
        let losses = |before: Mean, after: Mean| Losses {
            samples: after.count,
            before: before.get(),
            after: after.get(),
        };
        vec![
            ("values", losses(before.value_loss, self.value_loss)),
            ("swings", losses(before.swing_loss, self.swing_loss)),
            ("draws", losses(before.draw_loss, self.draw_loss)),
            ("moves", losses(before.move_loss, self.move_loss)),
        ]
    }

    fn of_game(weights: &[Row], model: &Model, played: &RunGame) -> Self {
        let (rule, mut validation) = (played.0.rule, Self::default());
        let tables = model.pattern_eval(rule).expect("the model has the games' rules");
        let start = Position::new(rule, played.0.size);
        let mut judge = model.network(rule).map(|it| Evaluator::new(tables, Some(it), &start));
        pass(weights, &mut [], played, tables, &mut |prediction| {
            prediction.value_loss.into_iter().for_each(|loss| validation.value_loss.add(loss));
            prediction.swing_loss.into_iter().for_each(|loss| validation.swing_loss.add(loss));
            prediction.draw_loss.into_iter().for_each(|loss| validation.draw_loss.add(loss));
            if let Some(loss) = prediction.move_loss {
                validation.move_loss.add_weighted(loss, prediction.importance);
            }
            judge.iter_mut().for_each(|judge| validation.compare(judge, &prediction));
        });
        validation
    }

    fn compare(&mut self, judge: &mut Evaluator<'_>, prediction: &Prediction<'_>) {
        let Prediction { board, target, .. } = prediction;
        let [value, fall, rise, _] =
            prediction.outputs.map(|it| (it * SCORE_PER_LOG_ODDS as f32) as i32);
        let (floats, integers) = (Estimate::new(value, [fall, rise]), judge.estimate(board));
        let log_odds = |score: i32| score as f32 / SCORE_PER_LOG_ODDS as f32;
        self.value_drift.add(log_odds(floats.value.abs_diff(integers.value).into()));
        for steps in [floats.fall.abs_diff(integers.fall), floats.rise.abs_diff(integers.rise)] {
            self.swing_drift.add(log_odds(i32::from(steps) * Estimate::SWING_STEP));
        }
        let mut scores = ByCell::default();
        judge.score_moves(board, &target.choices, target.mode, |cell, it| scores[cell] = it);
        for choice in prediction.moves {
            let score = scores[choice.cell] as f32 / MOVE_SCORE_PER_LOG_ODDS as f32;
            self.move_drift.add((score - choice.score).abs());
        }
    }
}

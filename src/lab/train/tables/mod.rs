//! Fits the pattern tables: values by logistic regression, and move scores by softmax regression.

mod factorizer;
mod samples;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::targets::{Losses, RunGame, is_held_out};
use crate::engine::eval::terms::Term;
use crate::engine::eval::{PatternEval, Weights};
use factorizer::Factorizer;
use samples::{Sample, Samples};

const BATCH: usize = 4096;
/// A batch is summed in this many pieces whatever the threads, so that the result is the same.
const PIECES: usize = 4;
const VALUE_RATE: f32 = 0.004;
const MOVE_RATE: f32 = 0.02;

pub struct Fit {
    pub weights: Weights,
    pub values: Losses,
    pub moves: Losses,
}

/// Fits weights to the games of their rule, in that many `steps` for the values and as many for the
/// moves. Where the games say little, a weight stays near its `start`.
pub fn fit(games: &[RunGame], start: &Weights, steps: usize, seed: u64, on_step: impl Fn()) -> Fit {
    let (rule, pattern_eval) = (start.rule(), PatternEval::new(start));
    let samples = |held_out: bool| {
        let chosen = games.par_iter().filter(|it| it.0.rule == rule && is_held_out(it) == held_out);
        chosen
            .map(|played| Samples::of_game(played, &pattern_eval))
            .reduce(Samples::default, Samples::merge)
    };
    let (mut training, held_out) = (samples(false), samples(true));
    let in_log_odds =
        |(color, term): (_, Term)| f32::from(start.get(color, term)) / term.per_log_odds() as f32;
    let mut optimizer = Optimizer {
        weights: Term::all(rule).map(in_log_odds).collect(),
        rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        steps,
        on_step: &on_step,
    };
    let is_value = |term| matches!(term, Term::Worth { .. } | Term::Initiative(_));
    let values = optimizer.run(
        &Factorizer::new(rule, is_value),
        &mut training.values,
        &held_out.values,
        VALUE_RATE,
    );
    let moves = optimizer.run(
        &Factorizer::new(rule, |term| !is_value(term)),
        &mut training.moves,
        &held_out.moves,
        MOVE_RATE,
    );
    let weights = Weights::from_fn(rule, |color, term| {
        (optimizer.weights[term.index(rule, color)] * term.per_log_odds() as f32).round() as i32
    });
    Fit { weights, values, moves }
}

/// Gradient descent with Adam.
struct Optimizer<'a> {
    weights: Vec<f32>,
    rng: Xoshiro256PlusPlus,
    steps: usize,
    on_step: &'a dyn Fn(),
}

impl Optimizer<'_> {
    fn run<S: Sample>(
        &mut self,
        parts: &Factorizer,
        training: &mut [S],
        held_out: &[S],
        rate: f32,
    ) -> Losses {
        let loss =
            |weights: &[f32]| (!held_out.is_empty()).then(|| mean_gradients(held_out, weights).0);
        let (start, before) = (self.weights.clone(), loss(&self.weights));
        let paces = self.paces(parts, training);
        let mut values = vec![0.0; parts.spreads.len()];
        let mut moments = vec![(0.0, 0.0); values.len()];
        let batches = (training.len() / BATCH).max(1);
        for step in (0..self.steps).take_while(|_| !paces.is_empty()) {
            if step % batches == 0 {
                training.shuffle(&mut self.rng);
            }
            let batch = training.chunks(BATCH).nth(step % batches).unwrap_or_default();
            let gradients = parts.gather(&mean_gradients(batch, &self.weights).1);
            // The moments start at zero, so the first steps are eased in.
            let done = step as f32 / self.steps as f32;
            let rate = rate * (20.0 * done).min(1.0) * (1.0 - done);
            for (index, (value, (mean, square))) in values.iter_mut().zip(&mut moments).enumerate()
            {
                let gradient = gradients[index]
                    + *value / (parts.spreads[index].powi(2) * training.len() as f32);
                *mean += 0.1 * (gradient - *mean);
                *square += 0.005 * (gradient * gradient - *square);
                *value -= rate * paces[index] * *mean / (square.sqrt() + 1e-7);
            }
            self.weights.copy_from_slice(&start);
            parts.fold(&values, &mut self.weights);
            (self.on_step)();
        }
        Losses { samples: held_out.len(), before, after: loss(&self.weights) }
    }

    /// A part that counts hundreds of times in each position must take smaller steps.
    fn paces<S: Sample>(&self, parts: &Factorizer, training: &[S]) -> Vec<f32> {
        let mut counts = vec![0.0; self.weights.len()];
        let some = training.iter().step_by(training.len() / BATCH + 1);
        let len = some.map(|sample| sample.count(&mut counts)).count() as f32;
        let paces =
            parts.gather(&counts).into_iter().map(|count| (count / len).max(1.0).powf(-0.75));
        paces.take_while(|_| len > 0.0).collect()
    }
}

/// The mean loss of some samples, and its gradient for each weight.
fn mean_gradients<S: Sample>(samples: &[S], weights: &[f32]) -> (f32, Vec<f32>) {
    let learn = |piece: &[S]| {
        let mut gradients = vec![0.0; weights.len()];
        let loss: f64 =
            piece.iter().map(|sample| f64::from(sample.learn(weights, &mut gradients))).sum();
        (loss as f32, gradients)
    };
    let pieces: Vec<_> = samples.par_chunks(samples.len().div_ceil(PIECES)).map(learn).collect();
    let share = 1.0 / samples.len() as f32;
    let (mut loss, mut gradients) = (0.0, vec![0.0; weights.len()]);
    for (piece_loss, piece_gradients) in pieces {
        loss += piece_loss * share;
        gradients
            .iter_mut()
            .zip(piece_gradients)
            .for_each(|(sum, gradient)| *sum += gradient * share);
    }
    (loss, gradients)
}

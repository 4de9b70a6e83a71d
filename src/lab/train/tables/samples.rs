//! Training samples for the pattern tables: each target, with the terms that predict it.

use crate::engine::board::{Board, Cell};
use crate::engine::eval::PatternEval;
use crate::engine::eval::terms::{self, Term};
use crate::game::Color;
use crate::lab::train::targets::{self, RunGame, Step, Target};

/// Something to predict from weights in log-odds, indexed as [`Term::index`] has it.
pub trait Sample: Sync {
    /// Returns the loss, and adds its gradient for each weight to `gradients`.
    fn learn(&self, weights: &[f32], gradients: &mut [f32]) -> f32;

    /// Adds how many times each weight counts in the prediction, roughly.
    fn count(&self, counts: &mut [f32]);
}

pub struct ValueSample {
    /// Each weight's index, and how many times it counts for the mover.
    terms: Box<[(u16, i16)]>,
    win_rate: f32,
}

impl Sample for ValueSample {
    fn learn(&self, weights: &[f32], gradients: &mut [f32]) -> f32 {
        let terms =
            || self.terms.iter().map(|&(index, times)| (usize::from(index), f32::from(times)));
        let log_odds: f32 = terms().map(|(index, times)| weights[index] * times).sum();
        let (loss, error) = targets::value_loss(log_odds, self.win_rate);
        terms().for_each(|(index, times)| gradients[index] += error * times);
        loss
    }

    fn count(&self, counts: &mut [f32]) {
        self.terms
            .iter()
            .for_each(|&(index, times)| counts[usize::from(index)] += f32::from(times.abs()));
    }
}

pub struct MoveSample {
    /// The indices of each choice's weights; the search's own choice is first.
    choices: Box<[[u16; 4]]>,
}

impl Sample for MoveSample {
    fn learn(&self, weights: &[f32], gradients: &mut [f32]) -> f32 {
        let score =
            |terms: &[u16; 4]| terms.iter().map(|&index| weights[usize::from(index)]).sum::<f32>();
        let best = score(&self.choices[0]);
        let odds = self.choices.iter().map(|terms| (score(terms) - best).min(60.0).exp());
        let odds: smallvec::SmallVec<[f32; 256]> = odds.collect();
        let total: f32 = odds.iter().sum();
        for (place, (terms, odds)) in self.choices.iter().zip(odds).enumerate() {
            let error = odds / total - f32::from(u8::from(place == 0));
            terms.iter().for_each(|&index| gradients[usize::from(index)] += error);
        }
        total.ln()
    }

    fn count(&self, counts: &mut [f32]) {
        self.choices[0].iter().for_each(|&index| counts[usize::from(index)] += 1.0);
    }
}

#[derive(Default)]
pub struct Samples {
    pub values: Vec<ValueSample>,
    pub moves: Vec<MoveSample>,
}

impl Samples {
    pub fn of_game(played: &RunGame, pattern_eval: &PatternEval) -> Self {
        let mut samples = Self::default();
        targets::replay(played, pattern_eval, |board, step| {
            let Step::Target(target) = step else { return };
            samples.values.extend(target.win_rate.map(|win_rate| value_sample(board, win_rate)));
            samples
                .moves
                .extend(target.moves.first().map(|best| move_sample(board, best.0, &target)));
        });
        samples
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.values.extend(other.values);
        self.moves.extend(other.moves);
        self
    }
}

fn value_sample(board: &Board, win_rate: f32) -> ValueSample {
    let signed = |(color, term): (Color, Term)| {
        (term.index(board.rule(), color) as u16, if color == board.to_move() { 1 } else { -1 })
    };
    let mut terms: Vec<_> = terms::of_value(board).map(signed).collect();
    terms.sort_unstable();
    let counted =
        terms.chunk_by(|a, b| a == b).map(|same| (same[0].0, same[0].1 * same.len() as i16));
    ValueSample { terms: counted.collect(), win_rate }
}

fn move_sample(board: &Board, best: Cell, target: &Target) -> MoveSample {
    let others = target.choices.iter().filter(|&cell| cell != best);
    let indices = |cell| {
        terms::of_move(board, cell, target.mode)
            .map(|(color, term)| term.index(board.rule(), color) as u16)
    };
    MoveSample { choices: std::iter::once(best).chain(others).map(indices).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_slopes_match_the_loss(sample: &impl Sample) {
        let weights = [0.3, -0.2, 0.5, 0.1, -0.4, 0.0];
        let mut gradients = [0.0; 6];
        sample.learn(&weights, &mut gradients);
        for index in 0..weights.len() {
            let loss = |step: f32| {
                let mut moved = weights;
                moved[index] += step;
                sample.learn(&moved, &mut [0.0; 6])
            };
            let measured = (loss(0.01) - loss(-0.01)) / 0.02;
            assert!(
                (measured - gradients[index]).abs() < 0.002,
                "{index}: {measured} {gradients:?}"
            );
        }
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        assert_slopes_match_the_loss(&ValueSample {
            terms: [(0, 3), (2, -1), (4, 2)].into(),
            win_rate: 0.7,
        });
        assert_slopes_match_the_loss(&MoveSample {
            choices: [[0, 1, 2, 3], [0, 4, 4, 5], [2, 1, 5, 3]].into(),
        });
    }
}

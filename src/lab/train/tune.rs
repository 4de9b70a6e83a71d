//! Tunes the search's margins together, by SPSA: perturb them all at random, play the perturbed
//! set against its opposite, and move towards the winner.

use std::ops::Range;

use rand::RngExt;
use rayon::prelude::*;

use super::openings::{LEVEL, OpeningSpec};
use super::selfplay::{MOST_STONES, game_rng, opening};
use crate::engine::eval::Eval;
use crate::engine::search::{Params, Tunable};
use crate::engine::{Control, Request, Setup};
use crate::game::{Color, Position, Rule, Size};

/// Pairs of games that are played from the same margins, on any number of threads.
pub const PAIRS_PER_ROUND: u32 = 8;
/// How far a perturbation goes, as a fraction of a margin's range.
const PERTURBATION: f64 = 0.14;
/// The learning rate at the start and at the end: the part of a perturbation that a net win adds.
const RATES: (f64, f64) = (0.014, 0.004);

pub struct Tuner {
    /// The pairs take these in turn.
    pub rules: Vec<Rule>,
    pub size: Size,
    pub nodes: u64,
    pub seed: u64,
    pub setup: Setup,
    /// Ends the run. The round in progress is dropped.
    pub control: Control,
}

impl Tuner {
    /// Plays the last `rounds` of a run from `start`, and after each tells `on_round` how many are
    /// done, and the margins.
    pub fn run<E>(
        &self,
        start: &Params,
        rounds: Range<u32>,
        mut on_round: impl FnMut(u32, &Params) -> Result<(), E>,
    ) -> Result<Params, E> {
        let mut values: Vec<_> = start.values().map(|(_, value)| f64::from(value)).collect();
        for round in rounds.clone() {
            let rate = RATES.0 + (RATES.1 - RATES.0) * f64::from(round) / f64::from(rounds.end);
            let pairs = (round * PAIRS_PER_ROUND..(round + 1) * PAIRS_PER_ROUND).into_par_iter();
            let gradients: Vec<_> =
                pairs.with_max_len(1).map(|pair| self.gradient(&values, pair)).collect();
            if self.control.is_stopped() {
                break;
            }
            for (index, (value, tunable)) in values.iter_mut().zip(Params::TUNABLES).enumerate() {
                *value += rate * gradients.iter().map(|gradient| gradient[index]).sum::<f64>();
                *value = value.clamp(tunable.least.into(), tunable.most.into());
            }
            on_round(round + 1, &rounded(values.iter().copied()))?;
        }
        Ok(rounded(values.into_iter()))
    }

    /// A gradient estimate: a random perturbation, times its net wins over its opposite.
    fn gradient(&self, values: &[f64], pair: u32) -> Vec<f64> {
        let mut rng = game_rng(self.seed, pair);
        let perturbation = |tunable: &Tunable| {
            PERTURBATION
                * f64::from(tunable.most - tunable.least)
                * if rng.random() { 1.0 } else { -1.0 }
        };
        let perturbations: Vec<_> = Params::TUNABLES.iter().map(perturbation).collect();
        let perturbed = |way: f64| {
            rounded(
                values
                    .iter()
                    .zip(&perturbations)
                    .map(|(value, perturbation)| value + way * perturbation),
            )
        };
        let (with, against) = (perturbed(1.0), perturbed(-1.0));
        let rule = self.rules[pair as usize % self.rules.len()];
        let spec = OpeningSpec {
            rule,
            size: self.size,
            stones: 3..=7,
            nodes: self.nodes / 4,
            margin: LEVEL,
        };
        let opening = opening(&mut self.setup.engine(), &mut rng, &spec);
        let net_wins =
            self.play(&opening, [&with, &against]) - self.play(&opening, [&against, &with]);
        perturbations.into_iter().map(|perturbation| perturbation * net_wins).collect()
    }

    /// One for a win of Black's, and minus one for a win of White's.
    fn play(&self, opening: &Position, players: [&Params; 2]) -> f64 {
        let mut engines = players.map(|params| {
            let mut engine = self.setup.engine();
            for (tunable, (_, value)) in Params::TUNABLES.iter().zip(params.values()) {
                engine.set_margin(tunable, value);
            }
            engine
        });
        let request = Request { nodes: Some(self.nodes), ..Request::default() };
        let mut position = opening.clone();
        while position.moves().len() < MOST_STONES && !self.control.is_stopped() {
            let mover = position.to_move();
            let analysis = engines[mover as usize].think(&position, &request, |_| {});
            let Some(best) = analysis.lines.first() else { break };
            if let Some(plies) = best.score.mate() {
                return if (plies > 0) == (mover == Color::Black) { 1.0 } else { -1.0 };
            }
            position.play(best.moves[0]).expect("the point is empty and the game is on");
        }
        0.0
    }
}

fn rounded(values: impl Iterator<Item = f64>) -> Params {
    let mut params = Params::suiting(Eval::default());
    for (tunable, value) in Params::TUNABLES.iter().zip(values) {
        tunable.set(&mut params, value.round() as i32);
    }
    params
}

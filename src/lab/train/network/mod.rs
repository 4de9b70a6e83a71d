//! Trains the network on games of any rules and sizes. `pass` takes a game through it in floats,
//! `optimizer` moves the weights, and `validation` measures the result.

mod factorizer;
mod head;
mod importance;
mod layout;
mod optimizer;
mod pass;
mod pools;
mod rounding;
mod row;
mod swings;
#[cfg(test)]
mod tests;
mod trunk;
mod validation;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::shard::game_bytes;
use super::targets::{RunGame, is_held_out};
use crate::engine::board::{checksum, scramble};
use crate::engine::eval::{Model, Weights};
use crate::game::Rule;
use optimizer::Optimizer;
use row::Row;
use validation::Validation;

/// The least and most games to a step. Each goes through whole, since its positions share most of
/// their work. Moving the weights takes as long as 20 games, so large runs take large batches.
const BATCH: (usize, usize) = (32, 128);
/// Batches grow only while an epoch keeps this many.
const ENOUGH_BATCHES: usize = 700;
/// A batch is summed in this many pieces whatever the threads, so that the result is the same.
const PIECES: usize = 2;

pub struct Trainer<'a> {
    training: Vec<&'a RunGame>,
    held_out: Vec<&'a RunGame>,
    /// The tables that the network corrects, for each rule of the games.
    tables: Model,
    optimizer: Optimizer,
    /// What is left of this epoch's games, in their random order.
    order: Vec<u32>,
    gradients: Vec<Vec<Row>>,
    plan: Plan,
    /// Stands for the games, the start and the plan.
    run: u64,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub epochs: u32,
    /// The highest learning rate.
    pub rate: f32,
    pub seed: u64,
}

impl Plan {
    fn steps(self, games: usize) -> u32 {
        batches(games).saturating_mul(self.epochs)
    }
}

fn batch_size(games: usize) -> usize {
    (games / ENOUGH_BATCHES).clamp(BATCH.0, BATCH.1).next_multiple_of(PIECES)
}

fn batches(games: usize) -> u32 {
    games.div_ceil(batch_size(games)) as u32
}

impl<'a> Trainer<'a> {
    /// Goes on from the network of `start`, or from noise if it has none.
    pub fn new(games: &'a [RunGame], start: &Model, tables: Vec<Weights>, plan: Plan) -> Self {
        let (held_out, training): (_, Vec<_>) =
            games.iter().partition(|played| is_held_out(played));
        let weights = layout::of_model(start);
        let steps = plan.steps(training.len());
        let optimizer =
            Optimizer::new(weights, steps, &mut Xoshiro256PlusPlus::seed_from_u64(plan.seed));
        let facts = [start.checksum(), plan.epochs.into(), plan.rate.to_bits().into()];
        let sums = games.iter().map(|(header, game)| header.seed ^ checksum(&game_bytes(game)));
        let run = sums.chain(facts).fold(plan.seed, |run, fact| scramble(run) ^ fact);
        let gradients = vec![vec![Row::ZERO; layout::ROWS]; PIECES];
        let tables = Model::of_tables(tables);
        Self { training, held_out, tables, optimizer, order: Vec::new(), gradients, plan, run }
    }

    pub fn steps(&self) -> u32 {
        self.plan.steps(self.training.len())
    }

    pub fn steps_done(&self) -> u32 {
        self.optimizer.steps_done
    }

    /// Learns from the next batch of games.
    pub fn step(&mut self) {
        let (step, games) = (self.steps_done(), self.training.len());
        let (batches, batch_size) = (batches(games), batch_size(games));
        if step.is_multiple_of(batches) || self.order.is_empty() {
            let seed = scramble(self.plan.seed) ^ u64::from(step / batches);
            self.order = (0..self.training.len() as u32).collect();
            self.order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        let batch = self.order.chunks(batch_size).nth((step % batches) as usize);
        let pieces = batch.unwrap_or_default().par_chunks(batch_size / PIECES);
        pieces.zip(&mut self.gradients).for_each(|(games, gradients)| {
            for played in games.iter().map(|&game| self.training[game as usize]) {
                let tables =
                    self.tables.pattern_eval(played.0.rule).expect("it has the games' rules");
                pass::pass(&self.optimizer.weights, gradients, played, tables, &mut |_| {});
            }
        });
        let done = (step as f32 + 0.5) / self.steps() as f32;
        let rate = self.plan.rate * (30.0 * done).min(1.0) * (1.0 - done);
        self.optimizer.step(&mut self.gradients, rate);
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        self.optimizer.checkpoint(self.run)
    }

    /// Whether it was a whole checkpoint of this very run, which now goes on from there.
    pub fn resume(&mut self, checkpoint: &[u8]) -> bool {
        self.optimizer.resume(self.run, checkpoint).is_some()
    }

    pub fn export(&self) -> Model {
        layout::to_model(
            &self.optimizer.weights,
            self.tables.rules().iter().map(|it| it.tables.clone()),
        )
    }

    /// The weights so far, on the held-out games of one rule.
    pub fn validate(&self, rule: Rule) -> Validation {
        let games: Vec<_> = self.held_out.iter().copied().filter(|it| it.0.rule == rule).collect();
        Validation::new(&self.optimizer.weights, &self.export(), &games)
    }
}

//! AdamW on the factorized weights, and its checkpoint.

use rand::Rng;

use super::factorizer::{Factorizer, Layer};
use super::layout::{self, THRESHOLDS};
use super::rounding;
use super::row::Row;
use crate::engine::board::checksum;
use crate::engine::simd::Simd;

const MAGIC: &[u8; 8] = b"NacreChk";
/// One minus Adam's betas, for the mean of a gradient and for that of its square.
const ONE_MINUS_BETAS: (f32, f32) = (0.1, 0.005);
/// A gradient well below this, summed over a batch, moves nothing.
const EPSILON: f32 = 0.03;

#[derive(Clone, Copy, Default)]
struct Part {
    value: Row,
    mean: Row,
    square: Row,
}

pub struct Optimizer {
    start: Vec<Row>,
    factors: Factorizer,
    parts: Vec<Part>,
    part_gradients: Vec<Row>,
    /// For each row of the trunk, the step after which it is rounded.
    last_steps: Vec<u32>,
    /// What to predict with.
    pub weights: Vec<Row>,
    pub steps_done: u32,
}

impl Optimizer {
    /// With no weights to `start` from, it starts from noise. So do strips that are all zero, as
    /// those of version 1 are, or they would never learn.
    pub fn new(start: Option<Vec<Row>>, steps: u32, rng: &mut impl Rng) -> Self {
        let factors = Factorizer::new();
        let mut parts = vec![Part::default(); factors.paces.len()];
        let start = start.unwrap_or_else(|| layout::untrained(rng));
        for (first, layer) in [Layer::Lines, Layer::Strips].into_iter().enumerate() {
            let is_blank =
                |row: usize| layout::clipped(row, start[row]) == layout::clipped(row, Row::ZERO);
            if (first..THRESHOLDS).step_by(2).all(is_blank) {
                for (part, pace) in parts.iter_mut().zip(&factors.paces) {
                    let (mean, spread) = pace.noise;
                    if pace.layer == layer && spread > 0.0 {
                        part.value = layout::noise(rng, spread).map(|lane| lane + mean);
                    }
                }
            }
        }
        let (weights, part_gradients) = (start.clone(), vec![Row::ZERO; parts.len()]);
        let last_steps = rounding::last_steps(steps);
        let mut optimizer =
            Self { start, factors, parts, part_gradients, last_steps, weights, steps_done: 0 };
        optimizer.fold();
        optimizer
    }

    /// Takes one step down the sum of these gradients, and leaves them zero.
    pub fn step(&mut self, pieces: &mut [Vec<Row>], rate: f32) {
        self.steps_done += 1;
        // The mean square starts at zero, and would make the first steps too long.
        let settled = (1.0 - (1.0 - ONE_MINUS_BETAS.1).powf(self.steps_done as f32)).sqrt();
        Simd::chosen().run(
            #[inline(always)]
            |_| {
                for (row, parts) in self.factors.of_row.iter().enumerate() {
                    let mut gradient = Row::ZERO;
                    for piece in &mut *pieces {
                        gradient += std::mem::take(&mut piece[row]);
                    }
                    if self.last_steps.get(row).is_none_or(|&last| self.steps_done <= last) {
                        for &part in parts {
                            self.part_gradients[part as usize] += gradient;
                        }
                    }
                }
                let gradients = self.part_gradients.iter_mut().zip(&self.factors.paces);
                for (part, (gradient, pace)) in self.parts.iter_mut().zip(gradients) {
                    // The added speck keeps the means out of the slow subnormal range.
                    let gradient = std::mem::take(gradient).map(|lane| lane + 1e-12);
                    part.mean += (gradient - part.mean) * ONE_MINUS_BETAS.0;
                    part.square += (gradient * gradient - part.square) * ONE_MINUS_BETAS.1;
                    let way = part.mean.zip(part.square, |mean, it| mean / (it.sqrt() + EPSILON));
                    part.value += (way * (pace.step * settled) + part.value * pace.decay) * -rate;
                }
            },
        );
        self.fold();
    }

    fn fold(&mut self) {
        Simd::chosen().run(
            #[inline(always)]
            |_| {
                for (row, parts) in self.factors.of_row.iter().enumerate() {
                    let last_step = self.last_steps.get(row).copied();
                    if last_step.is_some_and(|last| self.steps_done > last) {
                        continue;
                    }
                    let mut sum = self.start[row];
                    for &part in parts {
                        sum += self.parts[part as usize].value;
                    }
                    self.weights[row] = match last_step {
                        Some(last) if self.steps_done == last => layout::rounded(row, sum),
                        Some(_) => layout::clipped(row, sum),
                        None => sum,
                    };
                }
            },
        );
    }

    /// `run` stands for all that decides the result, so that no other run resumes from this.
    pub fn checkpoint(&self, run: u64) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &run.to_le_bytes(), &self.steps_done.to_le_bytes()].concat();
        let parts = self.parts.iter().flat_map(|part| [&part.value, &part.mean, &part.square]);
        bytes.extend(parts.chain(&self.weights).flat_map(|row| row.0).flat_map(f32::to_le_bytes));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a whole checkpoint of the same run; with any other, it does nothing.
    pub fn resume(&mut self, run: u64, checkpoint: &[u8]) -> Option<()> {
        let (summed, sum) = checkpoint.split_last_chunk()?;
        let body = summed.strip_prefix(MAGIC)?.strip_prefix(&run.to_le_bytes())?;
        let (steps_done, body) = body.split_first_chunk()?;
        let len = size_of_val(&self.parts[..]) + size_of_val(&self.weights[..]);
        if body.len() != len || *sum != checksum(summed).to_le_bytes() {
            return None;
        }
        let parts =
            self.parts.iter_mut().flat_map(|it| [&mut it.value, &mut it.mean, &mut it.square]);
        for (row, bytes) in parts.chain(&mut self.weights).zip(body.as_chunks().0.as_chunks().0) {
            *row = Row(bytes.map(f32::from_le_bytes));
        }
        self.steps_done = u32::from_le_bytes(*steps_done);
        Some(())
    }
}

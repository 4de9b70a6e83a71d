//! Gradient descent with Adam on the parts of the weights, and its checkpoint.

use rand::Rng;

use super::layout::{self, LINES};
use super::parts::Parts;
use super::row::Row;
use crate::engine::board::checksum;
use crate::engine::simd::Simd;

const MAGIC: &[u8; 8] = b"NacreChk";
/// How much of the running mean of a slope, and of its square, each step renews.
const RENEWALS: (f32, f32) = (0.1, 0.005);
/// A slope well below this, summed over a batch, moves nothing.
const FAINT: f32 = 0.03;

#[derive(Clone, Copy, Default)]
struct Part {
    value: Row,
    mean: Row,
    square: Row,
}

pub struct Descent {
    start: Vec<Row>,
    kin: Parts,
    parts: Vec<Part>,
    part_slopes: Vec<Row>,
    /// What to predict with.
    pub weights: Vec<Row>,
    pub steps_done: u32,
}

impl Descent {
    /// With no weights to `start` from, it starts from noise.
    pub fn new(start: Option<Vec<Row>>, rng: &mut impl Rng) -> Self {
        let kin = Parts::new();
        let mut parts = vec![Part::default(); kin.paces.len()];
        for (part, pace) in parts.iter_mut().zip(&kin.paces) {
            if start.is_none() && pace.spread > 0.0 {
                part.value = layout::noise(rng, pace.spread);
            }
        }
        let start = start.unwrap_or_else(|| layout::untaught(rng));
        let (weights, part_slopes) = (start.clone(), vec![Row::ZERO; parts.len()]);
        let mut descent = Self { start, kin, parts, part_slopes, weights, steps_done: 0 };
        descent.fold();
        descent
    }

    /// Takes one step down the sum of these slopes, and leaves them zero.
    pub fn step(&mut self, pieces: &mut [Vec<Row>], rate: f32) {
        self.steps_done += 1;
        // The mean square starts at zero, and would make the first steps too long.
        let settled = (1.0 - (1.0 - RENEWALS.1).powf(self.steps_done as f32)).sqrt();
        Simd::chosen().run(
            #[inline(always)]
            |_| {
                for (row, parts) in self.kin.of_row.iter().enumerate() {
                    let mut slope = Row::ZERO;
                    for piece in &mut *pieces {
                        slope += std::mem::take(&mut piece[row]);
                    }
                    for &part in parts {
                        self.part_slopes[part as usize] += slope;
                    }
                }
                let slopes = self.part_slopes.iter_mut().zip(&self.kin.paces);
                for (part, (slope, pace)) in self.parts.iter_mut().zip(slopes) {
                    // The added speck keeps the means out of the slow subnormal range.
                    let slope = std::mem::take(slope).map(|lane| lane + 1e-12);
                    part.mean += (slope - part.mean) * RENEWALS.0;
                    part.square += (slope * slope - part.square) * RENEWALS.1;
                    let way = part.mean.zip(part.square, |mean, it| mean / (it.sqrt() + FAINT));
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
                for (row, parts) in self.kin.of_row.iter().enumerate() {
                    let mut sum = self.start[row];
                    for &part in parts {
                        sum += self.parts[part as usize].value;
                    }
                    self.weights[row] = if row < LINES { layout::rounded_line(sum) } else { sum };
                }
            },
        );
    }

    /// `run` stands for all that decides the result, so that no other run resumes from this.
    pub fn checkpoint(&self, run: u64) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &run.to_le_bytes(), &self.steps_done.to_le_bytes()].concat();
        for part in &self.parts {
            let numbers = [part.value.0, part.mean.0, part.square.0];
            bytes.extend(numbers.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
        }
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Goes on from a whole checkpoint of the same run; with any other, it does nothing.
    pub fn resume(&mut self, run: u64, checkpoint: &[u8]) -> Option<()> {
        let (summed, sum) = checkpoint.split_last_chunk()?;
        let body = summed.strip_prefix(MAGIC)?.strip_prefix(&run.to_le_bytes())?;
        let (steps_done, body) = body.split_first_chunk()?;
        if body.len() != size_of_val(&self.parts[..]) || *sum != checksum(summed).to_le_bytes() {
            return None;
        }
        let rows = body.as_chunks().0.as_chunks().0.as_chunks().0;
        for (part, rows) in self.parts.iter_mut().zip(rows) {
            let [value, mean, square] = rows.map(|row| Row(row.map(f32::from_le_bytes)));
            *part = Part { value, mean, square };
        }
        self.steps_done = u32::from_le_bytes(*steps_done);
        self.fold();
        Some(())
    }
}

//! The dense layers in floats, forwards and backwards: the plain twin of `eval::network::head`.

use std::ops::Range;

use super::pools::Pools;
use super::row::Row;
use crate::engine::board::Board;
use crate::engine::eval::PatternEval;
use crate::engine::eval::network::head::{
    INPUTS, MOST_TABLE_VALUE, OUTPUT_COUNT, POLICIES, UNIT_ONE, rows,
};
use crate::engine::eval::network::pools::POOL_SCALES;
use crate::engine::eval::network::{FEATURE_ONE, VIEW};
use crate::engine::eval::terms::{self, SCORE_PER_LOG_ODDS};
use crate::game::Color;

/// What a total of features counts for as an input.
const TOTAL_SCALE: f32 = FEATURE_ONE as f32 / UNIT_ONE as f32;

/// Two views of the cells, and both of the strips in one row.
pub type Views = [Row; 3];

/// What the board comes to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub cells: [Row; 2],
    pub strips: Pools,
}

impl Totals {
    /// Each row, with its place among the inputs and what it counts for there.
    #[inline(always)]
    fn rows(&mut self) -> impl Iterator<Item = (&mut Row, (usize, f32))> {
        let cells = self.cells.iter_mut().zip([(0, TOTAL_SCALE), (VIEW, TOTAL_SCALE)]);
        cells.chain(self.strips.iter_mut().zip((2 * VIEW + 2..).step_by(VIEW).zip(POOL_SCALES)))
    }

    /// From Black's view first to the mover's first, or back.
    #[inline(always)]
    pub fn turned(mut self, mover: Color) -> Self {
        if mover == Color::White {
            self.cells.reverse();
            self.strips.iter_mut().for_each(|pool| *pool = pool.with_halves_swapped());
        }
        self
    }
}

/// One position's way through a head. The mover's view comes before the opponent's.
pub struct Layers {
    inputs: [f32; INPUTS],
    threats: [usize; 2],
    first: Row,
    second: Row,
    pub table_value: f32,
    /// The value, the fall, the rise and the draw, in log-odds.
    pub outputs: [f32; OUTPUT_COUNT],
    pub policy: Views,
}

/// The gradients of a loss for the outputs.
pub struct Errors {
    pub outputs: [f32; OUTPUT_COUNT],
    pub policy: Views,
}

impl Layers {
    #[inline(always)]
    pub fn forward(head: &[Row], mut totals: Totals, board: &Board, tables: &PatternEval) -> Self {
        let most = MOST_TABLE_VALUE as f32;
        let table_value = tables.value(board) as f32 / SCORE_PER_LOG_ODDS as f32;
        let table_value = table_value.clamp(-most, most);
        let mut inputs = [0.0; INPUTS];
        for (row, (start, scale)) in totals.rows() {
            inputs[start..][..VIEW].copy_from_slice(&(*row * scale).0);
        }
        inputs[2 * VIEW..][..2].copy_from_slice(&[table_value.max(0.0), table_value.min(0.0)]);

        let threats = rows::of_threats(terms::initiative(board));
        let first = dense(&inputs, &head[rows::FIRST], head[threats[0]] + head[threats[1]]);
        let first = first.clipped(0.0, f32::MAX);
        let second = on_first(head, rows::SECOND, &first).clipped(0.0, f32::MAX);
        let singles = &head[rows::SINGLES].0;
        let mut outputs = [singles[rows::TABLE_VALUE] * table_value, 0.0, 0.0, 0.0];
        for (output, row) in rows::OUTPUTS.enumerate() {
            outputs[output] += (second * head[row]).sum() + singles[output];
        }
        let mut policy = Views::default();
        for (weights, (layer, one)) in policy.iter_mut().zip(POLICIES) {
            *weights = on_first(head, layer, &first).clipped(-most_byte(one), most_byte(one));
        }
        Self { inputs, threats, first, second, table_value, outputs, policy }
    }

    /// Adds to the head's gradients, and returns those of the totals.
    #[inline(always)]
    pub fn backward(&self, head: &[Row], gradients: &mut [Row], errors: &Errors) -> Totals {
        gradients[rows::SINGLES].0[rows::TABLE_VALUE] += errors.outputs[0] * self.table_value;
        let mut second = Row::ZERO;
        for (output, (row, error)) in rows::OUTPUTS.zip(errors.outputs).enumerate() {
            gradients[rows::SINGLES].0[output] += error;
            gradients[row] += self.second * error;
            second += head[row] * error;
        }
        let second = second.through(self.second, f32::MAX);
        let policy = |side: usize| {
            let (layer, one) = POLICIES[side].clone();
            let unclipped =
                |gradient, weight: f32| if weight.abs() < most_byte(one) { gradient } else { 0.0 };
            (layer, errors.policy[side].zip(self.policy[side], unclipped))
        };
        let layers = [(rows::SECOND, second), policy(0), policy(1), policy(2)];

        let mut first = Row::ZERO;
        for (unit, &active) in self.first.0.iter().enumerate().filter(|(_, it)| **it > 0.0) {
            let mut products = Row::ZERO;
            for (range, gradient) in &layers {
                gradients[range.start + unit] += *gradient * active;
                products += *gradient * head[range.start + unit];
            }
            first.0[unit] = products.sum();
        }
        for (range, gradient) in &layers {
            gradients[range.end - 1] += *gradient;
        }
        for row in self.threats {
            gradients[row] += first;
        }
        for (gradient, &input) in gradients[rows::FIRST].iter_mut().zip(&self.inputs) {
            // Many inputs are zero, and skipping them takes a fifth off the time of a fit.
            if input != 0.0 {
                *gradient += first * input;
            }
        }
        let mut totals = Totals::default();
        for (row, (start, scale)) in totals.rows() {
            for (total, &weights) in row.0.iter_mut().zip(&head[start..]) {
                *total = (first * weights).sum() * scale;
            }
        }
        totals
    }
}

#[inline(always)]
fn most_byte(one: i32) -> f32 {
    f32::from(i8::MAX) / one as f32
}

#[inline(always)]
fn on_first(head: &[Row], layer: Range<usize>, first: &Row) -> Row {
    let bias = head[layer.end - 1];
    dense(&first.0, &head[layer], bias)
}

#[inline(always)]
fn dense(inputs: &[f32], weights: &[Row], mut sums: Row) -> Row {
    for (&input, &weights) in inputs.iter().zip(weights) {
        sums += weights * input;
    }
    sums
}

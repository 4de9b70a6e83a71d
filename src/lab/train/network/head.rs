//! The dense layers in floats, forwards and backwards: the plain twin of `eval::network::head`.

use std::ops::Range;

use super::row::Row;
use crate::engine::board::Board;
use crate::engine::eval::PatternEval;
use crate::engine::eval::network::head::{
    INPUTS, MOST_TABLE_VALUE, OUTPUT_COUNT, POLICY_ONE, UNIT_ONE, rows,
};
use crate::engine::eval::network::{FEATURE_ONE, VIEW};
use crate::engine::eval::terms::{self, SCORE_PER_LOG_ODDS};

/// What a total of features counts for as an input.
const TOTAL_SCALE: f32 = FEATURE_ONE as f32 / UNIT_ONE as f32;
const MOST_POLICY: f32 = i8::MAX as f32 / POLICY_ONE as f32;
const POLICIES: [Range<usize>; 2] = [rows::OWN_POLICY, rows::ENEMY_POLICY];

/// One position's way through a head. Pairs of rows are the mover's view and then the opponent's.
pub struct Layers {
    inputs: [f32; INPUTS],
    threats: [usize; 2],
    first: Row,
    second: Row,
    pub table_value: f32,
    /// The value, the fall, the rise and the draw, in log-odds.
    pub outputs: [f32; OUTPUT_COUNT],
    pub policy: [Row; 2],
}

/// The gradients of a loss for the outputs.
pub struct Errors {
    pub outputs: [f32; OUTPUT_COUNT],
    pub policy: [Row; 2],
}

impl Layers {
    #[inline(always)]
    pub fn forward(head: &[Row], totals: [Row; 2], board: &Board, tables: &PatternEval) -> Self {
        let most = MOST_TABLE_VALUE as f32;
        let table_value = tables.value(board) as f32 / SCORE_PER_LOG_ODDS as f32;
        let table_value = table_value.clamp(-most, most);
        let mut inputs = [0.0; INPUTS];
        inputs[..VIEW].copy_from_slice(&(totals[0] * TOTAL_SCALE).0);
        inputs[VIEW..2 * VIEW].copy_from_slice(&(totals[1] * TOTAL_SCALE).0);
        inputs[2 * VIEW..].copy_from_slice(&[table_value.max(0.0), table_value.min(0.0)]);

        let threats = rows::of_threats(terms::initiative(board));
        let first = dense(&inputs, &head[rows::FIRST], head[threats[0]] + head[threats[1]]);
        let first = first.clipped(0.0, f32::MAX);
        let second = on_first(head, rows::SECOND, &first).clipped(0.0, f32::MAX);
        let singles = &head[rows::SINGLES].0;
        let mut outputs = [singles[rows::TABLE_VALUE] * table_value, 0.0, 0.0, 0.0];
        for (output, row) in rows::OUTPUTS.enumerate() {
            outputs[output] += (second * head[row]).sum() + singles[output];
        }
        let policy = [
            on_first(head, rows::OWN_POLICY, &first).clipped(-MOST_POLICY, MOST_POLICY),
            on_first(head, rows::ENEMY_POLICY, &first).clipped(-MOST_POLICY, MOST_POLICY),
        ];
        Self { inputs, threats, first, second, table_value, outputs, policy }
    }

    /// Adds to the head's gradients, and returns those of the totals.
    #[inline(always)]
    pub fn backward(&self, head: &[Row], gradients: &mut [Row], errors: &Errors) -> [Row; 2] {
        gradients[rows::SINGLES].0[rows::TABLE_VALUE] += errors.outputs[0] * self.table_value;
        let mut second = Row::ZERO;
        for (output, (row, error)) in rows::OUTPUTS.zip(errors.outputs).enumerate() {
            gradients[rows::SINGLES].0[output] += error;
            gradients[row] += self.second * error;
            second += head[row] * error;
        }
        let second = second.through(self.second, f32::MAX);
        let policy = |side: usize| {
            let unclipped =
                |gradient, weight: f32| if weight.abs() < MOST_POLICY { gradient } else { 0.0 };
            (POLICIES[side].clone(), errors.policy[side].zip(self.policy[side], unclipped))
        };
        let layers = [(rows::SECOND, second), policy(0), policy(1)];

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
        let mut totals = [Row::ZERO; 2];
        for (row, &input) in rows::FIRST.zip(&self.inputs) {
            gradients[row] += first * input;
            if let Some(view) = totals.get_mut(row / VIEW) {
                view.0[row % VIEW] = (first * head[row]).sum() * TOTAL_SCALE;
            }
        }
        totals
    }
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

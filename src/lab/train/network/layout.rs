//! The network's weights as one list of rows of floats: the lines, and then each head.

use std::array::from_fn;
use std::ops::Range;

use rand::{Rng, RngExt};

use super::row::Row;
use crate::engine::eval::model::{RuleWeights, side, sides};
use crate::engine::eval::network::head::{WEIGHT_ONE, rows};
use crate::engine::eval::network::window::Window;
use crate::engine::eval::network::{FEATURE_ONE, LINE_RANGE};
use crate::engine::eval::{Calibration, Model, Weights};
use crate::game::{Color, Rule};

pub const LINES: usize = Window::DISTINCT;
/// Every rule has room for two heads, though only renju uses the second.
pub const HEADS: usize = 2 * Rule::ALL.len();
pub const ROWS: usize = LINES + HEADS * rows::COUNT;

pub fn head(rule: Rule, color: Color) -> Range<usize> {
    let start = LINES + (2 * rule as usize + side(rule, color)) * rows::COUNT;
    start..start + rows::COUNT
}

/// A model's network. A rule that it lacks starts from its first.
pub fn of_model(model: &Model) -> Vec<Row> {
    let line = |row: &[i8; _]| Row(row.map(|weight| f32::from(weight) / FEATURE_ONE as f32));
    let mut weights: Vec<_> = model.lines().iter().map(line).collect();
    for rule in Rule::ALL {
        let heads = &model.get(rule).unwrap_or(&model.rules()[0]).heads;
        for rows in heads.iter().cycle().take(2).flatten() {
            weights.push(Row(rows.map(|weight| f32::from(weight) / WEIGHT_ONE as f32)));
        }
    }
    weights
}

/// A network that knows nothing, and so nearly repeats the tables. Its lines are all zero: their
/// parts have the noise that sets the features apart.
pub fn untrained(rng: &mut impl Rng) -> Vec<Row> {
    let mut head = vec![Row::ZERO; rows::COUNT];
    let spreads = [
        (rows::FIRST, 0.2),
        (rows::SECOND, 0.3),
        (rows::OWN_POLICY.start..rows::ENEMY_POLICY.end, 0.03),
        (rows::OUTPUTS, 0.1),
    ];
    for (range, spread) in spreads {
        head[range].fill_with(|| noise(rng, spread));
    }
    // Units that start awake all get their chance to learn.
    head[rows::OWN_THREATS].fill(Row([0.1; _]));
    head[rows::SECOND.end - 1] = Row([0.1; _]);
    head[rows::SINGLES].0[rows::TABLE_VALUE] = 1.0;
    head[rows::SINGLES].0[rows::TABLE_MOVE] = 1.0;
    [vec![Row::ZERO; LINES], head.repeat(HEADS)].concat()
}

pub fn noise(rng: &mut impl Rng, spread: f32) -> Row {
    Row(from_fn(|_| rng.random_range(-spread..spread)))
}

/// Quantization-aware training: the trainer predicts with the nearest row of integers, so that the
/// rest of the network makes up for the rounding.
#[inline(always)]
pub fn rounded_line(row: Row) -> Row {
    const ONE: f32 = FEATURE_ONE as f32;
    let row = (row * ONE).clipped((*LINE_RANGE.start()).into(), (*LINE_RANGE.end()).into());
    row.map(f32::round_ties_even) * ONE.recip()
}

/// The integer network for the rules of these tables.
pub fn to_model(weights: &[Row], tables: impl IntoIterator<Item = Weights>) -> Model {
    let line = |&row: &Row| (rounded_line(row) * FEATURE_ONE as f32).0.map(|weight| weight as i8);
    let rules = tables.into_iter().map(|tables| {
        let heads = Color::BOTH[..sides(tables.rule())].iter().map(|&color| {
            let rows = &weights[head(tables.rule(), color)];
            from_fn(|row| (rows[row] * WEIGHT_ONE as f32).0.map(|weight| weight.round() as i16))
        });
        RuleWeights { heads: heads.collect(), tables, calibration: Calibration::default() }
    });
    Model::new(weights[..LINES].iter().map(line).collect(), rules.collect())
}

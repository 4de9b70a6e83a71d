//! The network's weights as one list of rows of floats: the trunk, and then each head.

use std::array::from_fn;
use std::ops::{Range, RangeInclusive};

use bytemuck::cast;
use rand::{Rng, RngExt};

use super::row::Row;
use crate::engine::eval::model::{RuleWeights, side, sides};
use crate::engine::eval::network::FEATURE_ONE;
use crate::engine::eval::network::head::{WEIGHT_ONE, rows};
use crate::engine::eval::network::shares::{NO_ROOM, STRIP_ONE, STRIP_RANGE, STRIP_VIEW};
use crate::engine::eval::network::trunk::{LINE_RANGE, Trunk};
use crate::engine::eval::network::window::Window;
use crate::engine::eval::{Calibration, Model, Weights};
use crate::game::{Color, Rule};

/// The trunk has a row of the lines and one of the strips for each window, and last the thresholds,
/// which fill half a row.
pub const THRESHOLDS: usize = 2 * Window::DISTINCT;
pub const TRUNK: usize = THRESHOLDS + 1;
/// Every rule has room for two heads, though only renju uses the second.
pub const HEADS: usize = 2 * Rule::ALL.len();
pub const ROWS: usize = TRUNK + HEADS * rows::COUNT;

#[inline(always)]
pub fn line(window: u16) -> usize {
    2 * usize::from(window)
}

#[inline(always)]
pub fn strip(window: u16) -> usize {
    line(window) + 1
}

/// What stands for 1.0 in the integers of a row of the trunk, and their range.
#[inline(always)]
fn scale(row: usize) -> (f32, RangeInclusive<i8>) {
    match row {
        THRESHOLDS => (STRIP_ONE as f32, 0..=i8::MAX),
        _ if row.is_multiple_of(2) => (FEATURE_ONE as f32, LINE_RANGE),
        _ => (STRIP_ONE as f32, STRIP_RANGE),
    }
}

pub fn head(rule: Rule, color: Color) -> Range<usize> {
    let start = TRUNK + (2 * rule as usize + side(rule, color)) * rows::COUNT;
    start..start + rows::COUNT
}

/// A model's network, if it has one. A rule that it lacks starts from its first.
pub fn of_model(model: &Model) -> Option<Vec<Row>> {
    let trunk = model.trunk()?;
    let rows = trunk.stored_rows().flat_map(|(line, strip)| [line, cast(strip)]);
    let rows = rows.chain([cast([trunk.stored_thresholds(), [0; _]])]).enumerate();
    let floats = |(place, row): (_, [i8; _])| Row(row.map(|it| f32::from(it) / scale(place).0));
    let mut weights: Vec<_> = rows.map(floats).collect();
    for rule in Rule::ALL {
        let heads = &model.get(rule).unwrap_or(&model.rules()[0]).heads;
        for rows in heads.iter().cycle().take(2).flatten() {
            weights.push(Row(rows.map(|weight| f32::from(weight) / WEIGHT_ONE as f32)));
        }
    }
    Some(weights)
}

/// A network that knows nothing, and so nearly repeats the tables. Its trunk is all zero: the
/// parts of its rows have the noise that sets the features apart.
pub fn untrained(rng: &mut impl Rng) -> Vec<Row> {
    let mut head = vec![Row::ZERO; rows::COUNT];
    let spreads = [
        (rows::FIRST, 0.2),
        (rows::SECOND, 0.3),
        (rows::OWN_POLICY.start..rows::STRIP_POLICY.end, 0.03),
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
    [vec![Row::ZERO; TRUNK], head.repeat(HEADS)].concat()
}

pub fn noise(rng: &mut impl Rng, spread: f32) -> Row {
    Row(from_fn(|_| rng.random_range(-spread..spread)))
}

/// A row of the trunk, within the range of its integers.
#[inline(always)]
pub fn clipped(place: usize, row: Row) -> Row {
    let (one, range) = scale(place);
    let mut row = row.clipped(f32::from(*range.start()) / one, f32::from(*range.end()) / one);
    if place % 2 == 1 && !Window::rooms()[place / 2] {
        row.0[..STRIP_VIEW].fill(f32::from(NO_ROOM) / one);
    }
    row
}

/// The nearest row that its integers can hold.
#[inline(always)]
pub fn rounded(place: usize, row: Row) -> Row {
    let (one, _) = scale(place);
    (clipped(place, row) * one).map(f32::round_ties_even) * one.recip()
}

/// The integer network for the rules of these tables.
pub fn to_model(weights: &[Row], tables: impl IntoIterator<Item = Weights>) -> Model {
    let bytes = |place| (rounded(place, weights[place]) * scale(place).0).0.map(|it| it as i8);
    let row = |row: usize| (bytes(line(row as u16)), cast(bytes(strip(row as u16))));
    let trunk = Trunk::new(row, cast::<_, [_; 2]>(bytes(THRESHOLDS))[0]);
    let rules = tables.into_iter().map(|tables| {
        let heads = Color::BOTH[..sides(tables.rule())].iter().map(|&color| {
            let rows = &weights[head(tables.rule(), color)];
            from_fn(|row| (rows[row] * WEIGHT_ONE as f32).0.map(|weight| weight.round() as i16))
        });
        RuleWeights { heads: heads.collect(), tables, calibration: Calibration::default() }
    });
    Model::new(Some(trunk.into()), rules.collect())
}

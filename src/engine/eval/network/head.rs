//! The dense layers, from the totals of the features to an estimate and the weights of a good move.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::cast;

use super::pools::{POOLS, Pool};
use super::shares::{STRIP_ONE, STRIP_VIEW};
use super::{FEATURE_ONE, VIEW};
use crate::engine::eval::Estimate;
use crate::engine::eval::terms::{MOVE_SCORE_PER_LOG_ODDS, SCORE_PER_LOG_ODDS, THREAT_KINDS};
use crate::engine::simd::{
    FEATURES, Features, PairWeights, STRIP_FEATURES, Simd, Site, Strip, UNITS,
};

/// A head is stored and trained as rows of a weight for each unit. Weight files depend on these.
pub mod rows {
    use super::*;

    const fn after(before: Range<usize>, len: usize) -> Range<usize> {
        before.end..before.end + len
    }

    /// The first layer: a row for each input.
    pub const FIRST: Range<usize> = 0..INPUTS;
    /// Its bias is a row by the threats that the mover has in hand, and one by the opponent's.
    pub const OWN_THREATS: Range<usize> = after(FIRST, 1 << THREAT_KINDS);
    pub const ENEMY_THREATS: Range<usize> = after(OWN_THREATS, 1 << THREAT_KINDS);
    /// Layers on the first: a row for each of its units, and a bias.
    pub const SECOND: Range<usize> = after(ENEMY_THREATS, UNITS + 1);
    pub const OWN_POLICY: Range<usize> = after(SECOND, UNITS + 1);
    pub const ENEMY_POLICY: Range<usize> = after(OWN_POLICY, UNITS + 1);
    /// Of the mover's view of the strips, and then the opponent's.
    pub const STRIP_POLICY: Range<usize> = after(ENEMY_POLICY, UNITS + 1);
    /// The weights of the second layer's units in each output: the value, the fall, the rise and
    /// the draw.
    pub const OUTPUTS: Range<usize> = after(STRIP_POLICY, OUTPUT_COUNT);
    /// Single numbers: each output's bias, and in these places how much the tables count.
    pub const SINGLES: usize = OUTPUTS.end;
    pub const TABLE_VALUE: usize = OUTPUT_COUNT;
    pub const TABLE_MOVE: usize = OUTPUT_COUNT + 1;
    pub const COUNT: usize = SINGLES + 1;

    /// All the rows, under the names that a weights file gives them.
    pub const LAYERS: [(&str, Range<usize>); 9] = [
        ("first", FIRST),
        ("own threats", OWN_THREATS),
        ("enemy threats", ENEMY_THREATS),
        ("second", SECOND),
        ("own policy", OWN_POLICY),
        ("enemy policy", ENEMY_POLICY),
        ("strip policy", STRIP_POLICY),
        ("outputs", OUTPUTS),
        ("singles", SINGLES..COUNT),
    ];

    #[inline(always)]
    pub fn of_threats(initiative: usize) -> [usize; 2] {
        let kinds = OWN_THREATS.len();
        [OWN_THREATS.start + initiative % kinds, ENEMY_THREATS.start + initiative / kinds % kinds]
    }
}

pub type HeadRows = [[i16; UNITS]; rows::COUNT];

/// The totals of the cells' features, the tables' value when above zero and when below, and the
/// strips' pools. The mover's view of each comes before the opponent's.
pub const INPUTS: usize = FEATURES + 2 + POOLS * STRIP_FEATURES;
pub const OUTPUT_COUNT: usize = 4;
/// A weight of 1.0.
pub const WEIGHT_ONE: i32 = 1 << 10;
/// An input or a unit of 1.0. So a total counts for an eighth of the features in it.
pub const UNIT_ONE: i32 = 1 << 9;
/// A weight of 1.0 in a move's dot product, for its cell and for its strips.
const POLICY_ONE: i32 = 32;
const STRIP_POLICY_ONE: i32 = FEATURE_ONE * POLICY_ONE / (Site::STRIP_SCALE * STRIP_ONE);
/// The tables' value is cut off at this many log-odds.
pub const MOST_TABLE_VALUE: i32 = 8;

pub type Units = [i16; UNITS];

/// What the board comes to.
#[derive(Clone, Copy)]
pub struct Totals<'a> {
    /// Less those of the empty board, so that its size does not matter. They wrap, but no game comes
    /// near that. Black's view comes before White's.
    pub cells: &'a [i16; FEATURES],
    pub strips: &'a [Pool; POOLS],
}

/// The layers that give a move's weights, each with its 1.0.
pub const POLICIES: [(Range<usize>, i32); 3] = [
    (rows::OWN_POLICY, POLICY_ONE),
    (rows::ENEMY_POLICY, POLICY_ONE),
    (rows::STRIP_POLICY, STRIP_POLICY_ONE),
];

pub struct Head {
    rows: HeadRows,
    first: [PairWeights; INPUTS / 2],
    second: [PairWeights; UNITS / 2],
    policy: [[PairWeights; UNITS / 2]; 3],
}

impl Head {
    pub fn new(rows: &HeadRows) -> Self {
        fn paired<const PAIRS: usize>(rows: &[Units]) -> [PairWeights; PAIRS] {
            from_fn(|pair| PairWeights(from_fn(|it| [rows[2 * pair][it], rows[2 * pair + 1][it]])))
        }
        // Whatever a file holds, move scores stay in the range that the search can sort.
        let (mut rows, most) = (*rows, 4 * WEIGHT_ONE as i16);
        let share = &mut rows[rows::SINGLES][rows::TABLE_MOVE];
        *share = (*share).clamp(-most, most);
        Self {
            rows,
            first: paired(&rows[rows::FIRST]),
            second: paired(&rows[rows::SECOND]),
            policy: POLICIES.map(|(range, _)| paired(&rows[range])),
        }
    }

    /// Takes the totals, and what the tables say.
    #[inline(always)]
    pub fn first_layer(
        &self,
        simd: Simd,
        totals: Totals<'_>,
        mover: usize,
        table_value: i32,
        initiative: usize,
    ) -> Units {
        let [own, enemy] = rows::of_threats(initiative);
        let (mut sums, table_value) = ([0; UNITS], as_unit(table_value) as i16);
        self.add_bias(own, &mut sums);
        self.add_bias(enemy, &mut sums);
        for (side, view) in [mover % 2, (mover + 1) % 2].into_iter().enumerate() {
            let view = &totals.cells.as_chunks::<VIEW>().0[view];
            simd.dense(view, &self.first[side * VIEW / 2..], &mut sums);
        }
        simd.dense(totals.strips.as_flattened(), &self.first[VIEW + 1..], &mut sums);
        simd.dense(&[table_value.max(0), table_value.min(0)], &self.first[VIEW..], &mut sums);
        rectified(&sums)
    }

    #[inline(always)]
    pub fn estimate(&self, simd: Simd, first: &Units, table_value: i32) -> Estimate {
        let second = self.second_layer(simd, first);
        let by_tables = self.single(rows::TABLE_VALUE) * as_unit(table_value);
        let value = self.output(0, &second, by_tables);
        Estimate::new(value, [self.output(1, &second, 0), self.output(2, &second, 0)])
    }

    /// The log-odds, as a score, that the side which is behind draws if it does not lose.
    pub fn draw_output(&self, simd: Simd, first: &Units) -> i32 {
        self.output(3, &self.second_layer(simd, first), 0)
    }

    #[inline(always)]
    fn second_layer(&self, simd: Simd, first: &Units) -> Units {
        let mut sums = [0; UNITS];
        self.add_bias(rows::SECOND.end - 1, &mut sums);
        simd.dense(first, &self.second, &mut sums);
        rectified(&sums)
    }

    #[inline(always)]
    fn output(&self, output: usize, second: &Units, extra: i32) -> i32 {
        let mut sum = self.single(output) * UNIT_ONE + extra;
        for (&unit, &weight) in second.iter().zip(&self.rows[rows::OUTPUTS.start + output]) {
            sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
        }
        sum / WEIGHT_ONE * SCORE_PER_LOG_ODDS / UNIT_ONE
    }

    /// The weights for a move's [`Site`], for Black's view and then White's.
    #[inline(always)]
    pub fn policy(&self, simd: Simd, first: &Units, mover: usize) -> (Features, Strip) {
        let mut layers = [[0; UNITS]; 3];
        for (layer, (range, one)) in POLICIES.into_iter().enumerate() {
            let shift = (UNIT_ONE * WEIGHT_ONE / one).ilog2();
            // Starting from a half makes the shift round to the nearest.
            let mut sums = [1 << (shift - 1); UNITS];
            self.add_bias(range.end - 1, &mut sums);
            simd.dense(first, &self.policy[layer], &mut sums);
            for (weight, sum) in layers[layer].iter_mut().zip(&sums) {
                *weight = (sum >> shift).clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            }
        }
        let (black, white) = (mover % 2, (mover + 1) % 2);
        let strips: [[i8; STRIP_VIEW]; 2] = cast(layers[2]);
        (
            Features(cast([layers[black], layers[white]])),
            Strip(cast([strips[black], strips[white]])),
        )
    }

    /// A move's score, from the tables' and from the dot product for its cell.
    #[inline(always)]
    pub fn move_score(&self, by_tables: i32, dot: i32) -> i32 {
        const PER_DOT: i32 = WEIGHT_ONE * MOVE_SCORE_PER_LOG_ODDS / (FEATURE_ONE * POLICY_ONE);
        (by_tables * self.single(rows::TABLE_MOVE) + dot * PER_DOT) >> WEIGHT_ONE.ilog2()
    }

    #[inline(always)]
    fn single(&self, place: usize) -> i32 {
        self.rows[rows::SINGLES][place].into()
    }

    #[inline(always)]
    fn add_bias(&self, row: usize, sums: &mut [i32; UNITS]) {
        for (sum, &bias) in sums.iter_mut().zip(&self.rows[row]) {
            *sum = sum.wrapping_add(i32::from(bias).wrapping_mul(UNIT_ONE));
        }
    }
}

#[inline(always)]
fn as_unit(score: i32) -> i32 {
    let most = MOST_TABLE_VALUE * SCORE_PER_LOG_ODDS;
    score.clamp(-most, most) * UNIT_ONE / SCORE_PER_LOG_ODDS
}

#[inline(always)]
fn rectified(sums: &[i32; UNITS]) -> Units {
    let mut units = [0; UNITS];
    for (unit, sum) in units.iter_mut().zip(sums) {
        *unit = ((sum >> WEIGHT_ONE.ilog2()).clamp(i16::MIN.into(), i16::MAX.into()) as i16).max(0);
    }
    units
}

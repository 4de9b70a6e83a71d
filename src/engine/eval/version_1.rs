//! Reads weights of format version 1, which had one fixed shape, with no strips, no draw output
//! and no rows of their own for the diagonals.

use super::model::{RuleWeights, sides};
use super::network::head::{HeadRows, rows};
use super::network::trunk::{LineRow, Trunk};
use super::network::window::Window;
use super::terms::Term;
use super::{Calibration, Model, Weights};
use crate::engine::simd::{FEATURES, UNITS};
use crate::game::Rule;

/// The empty diagonals come after these, and had the first rows.
const WINDOWS: usize = 3 * Window::PAIRS;
const HEAD_ROWS: usize = 297;
type OldHead = [[i16; UNITS]; HEAD_ROWS];

/// Takes what lies between the version and the checksum.
pub fn read(mut body: &[u8]) -> Option<Model> {
    let networks = usize::from(*body.split_off_first().filter(|&&count| count <= 1)?);
    let lines = body.split_off(..networks * WINDOWS * size_of::<LineRow>())?;
    let mut rules = Vec::new();
    while let Some(&code) = body.split_off_first() {
        let rule = Rule::from_code(code)?;
        let mut words = |count: usize| -> Option<Vec<i16>> {
            let pairs = body.split_off(..2 * count)?.as_chunks().0;
            Some(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
        };
        let tables = Weights::from_values(rule, words(Term::count(rule))?);
        let heads = words(networks * sides(rule) * HEAD_ROWS * UNITS)?;
        let heads = heads.as_chunks().0.as_chunks().0.iter().map(converted).collect();
        rules.push(RuleWeights { tables, heads, calibration: Calibration::default() });
    }
    let lines: &[LineRow] = bytemuck::cast_slice(lines);
    let row = |row| (lines[row % WINDOWS], Default::default());
    let trunk = (networks > 0).then(|| Trunk::new(row, Default::default()).into());
    (!rules.is_empty()).then(|| Model::new(trunk, rules))
}

/// Makes room for the weights of the strips and of the draw output, which stay zero.
fn converted([layers @ .., singles]: &OldHead) -> HeadRows {
    let places = (0..FEATURES + 2)
        .chain(rows::OWN_THREATS.start..rows::ENEMY_POLICY.end)
        .chain(rows::OUTPUTS);
    let mut head = [[0; UNITS]; rows::COUNT];
    places.zip(layers).for_each(|(place, row)| head[place] = *row);
    head[rows::SINGLES][..3].copy_from_slice(&singles[..3]);
    head[rows::SINGLES][rows::TABLE_VALUE] = singles[3];
    head[rows::SINGLES][rows::TABLE_MOVE] = singles[4];
    head
}

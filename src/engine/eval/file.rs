//! The weights file, as `docs/training.md` specifies it.

use std::io::{self, Read};

use super::model::{RuleWeights, sides};
use super::network::head::rows;
use super::network::window::Window;
use super::network::{LINE_RANGE, LineRow};
use super::terms::Term;
use super::{Model, Weights};
use crate::engine::board::checksum;
use crate::engine::simd::UNITS;
use crate::game::Rule;

const MAGIC: &[u8; 8] = b"NacreWts";
const VERSION: u8 = 1;
/// Far more than any weights file holds.
const MAX_FILE_BYTES: u64 = 1 << 24;

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a Nacre weights file")]
    Foreign,
    #[error("it has format version {0}, which only a newer Nacre reads")]
    Newer(u8),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl Model {
    pub fn read(file: impl Read) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION, self.has_network().into()]].concat();
        bytes.extend(self.lines().as_flattened().iter().map(|weight| weight.cast_unsigned()));
        for RuleWeights { tables, heads } in self.rules() {
            bytes.push(tables.rule().code());
            let weights = tables.values().iter().chain(heads.as_flattened().as_flattened());
            bytes.extend(weights.flat_map(|weight| weight.to_le_bytes()));
        }
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let model = Self::from_trusted_bytes(bytes)?;
        let is_whole = |(summed, sum): (_, &_)| checksum(summed).to_le_bytes() == *sum;
        let is_in_range = |weight| LINE_RANGE.contains(weight);
        let is_sound = bytes.split_last_chunk().is_some_and(is_whole)
            && model.lines().as_flattened().iter().all(is_in_range);
        if is_sound { Ok(model) } else { Err(WeightsError::Damaged) }
    }

    /// Skips the checksum, which would add milliseconds to the first move.
    pub(super) fn from_trusted_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        match *bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)? {
            [version, ..] if version > VERSION => Err(WeightsError::Newer(version)),
            [VERSION, networks @ (0 | 1), ref body @ .., _, _, _, _, _, _, _, _] => {
                read_body(body, networks.into()).ok_or(WeightsError::Damaged)
            }
            _ => Err(WeightsError::Damaged),
        }
    }
}

fn read_body(mut body: &[u8], networks: usize) -> Option<Model> {
    let lines = body.split_off(..networks * Window::DISTINCT * size_of::<LineRow>())?;
    let mut rules = Vec::new();
    while let Some(&code) = body.split_off_first() {
        let rule = Rule::from_code(code)?;
        let mut words = |count: usize| -> Option<Vec<i16>> {
            let pairs = body.split_off(..2 * count)?.as_chunks().0;
            Some(pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
        };
        let tables = Weights::from_values(rule, words(Term::count(rule))?);
        let heads = words(networks * sides(rule) * rows::COUNT * UNITS)?;
        rules.push(RuleWeights { tables, heads: heads.as_chunks().0.as_chunks().0.to_vec() });
    }
    (!rules.is_empty()).then(|| Model::new(bytemuck::cast_slice(lines).to_vec(), rules))
}

#[cfg(test)]
mod tests {
    use super::super::model::EMBEDDED;
    use super::*;
    use crate::engine::board::{Cell, CellSet, scramble};
    use crate::engine::eval::{Evaluator, PolicyMode};
    use crate::game::{Point, Position, Size};

    /// With noise for weights, any change in the order or the meaning of the numbers shows.
    #[test]
    fn a_file_of_version_1_keeps_its_meaning() {
        let noise = |count: u64, most: i16| {
            (0..count).map(move |it| (scramble(count + it) % (2 * most as u64)) as i16 - most)
        };
        let mut bytes = b"NacreWts\x01\x01".to_vec();
        bytes.extend(noise(22_143 * 32, 8).map(|weight| weight as u8));
        bytes.push(4);
        bytes.extend(
            noise(2 * 27_436, 99).chain(noise(2 * 297 * 32, 300)).flat_map(i16::to_le_bytes),
        );
        bytes.extend(checksum(&bytes).to_le_bytes());
        let model = Model::from_bytes(&bytes).unwrap();

        let tables = model.pattern_eval(Rule::Renju).unwrap();
        let mut position = Position::new(Rule::Renju, Size::default());
        let points = |text: &str| -> Vec<Point> { text.split(' ').flat_map(str::parse).collect() };
        let cells: CellSet = points("a3 e6 f5").into_iter().map(Cell::of).collect();
        let outputs = ["c3 d4 d3 c5 b6 e3 c4 d5 b3", "b5"].map(|moves| {
            points(moves).into_iter().for_each(|point| position.play(point).unwrap());
            let (board, network) = (tables.board(&position), model.network(Rule::Renju));
            let mut evaluator = Evaluator::new(tables, network, &position);
            let estimate = evaluator.estimate(&board);
            let mut outputs = vec![tables.value(&board), estimate.value.into()];
            outputs.extend([estimate.fall, estimate.rise].map(i32::from));
            evaluator.score_moves(&board, &cells, PolicyMode::Free, |_, score| outputs.push(score));
            outputs
        });
        assert_eq!(outputs, [[-810, -54, 0, 12, -61, 2, -24], [-396, -28, 24, 1, 36, -17, -6]]);
    }

    #[test]
    fn the_embedded_file_is_sound_and_has_a_network_for_every_rule() {
        let model = Model::from_bytes(EMBEDDED).unwrap();
        assert!(model.to_bytes() == EMBEDDED);
        assert!(Rule::ALL.into_iter().all(|rule| model.network(rule).is_some()));
    }

    #[test]
    fn a_file_is_read_back_or_refused_with_its_fault() {
        let model = Model::of_tables([Rule::Renju, Rule::Caro].map(Weights::first_guess));
        let bytes = model.to_bytes();
        assert_eq!(Model::from_bytes(&bytes).unwrap().rules(), model.rules());

        let with = |place: usize, byte| {
            let mut bytes = bytes.clone();
            bytes[place] = byte;
            Model::from_bytes(&bytes)
        };
        assert!(matches!(with(0, b'X'), Err(WeightsError::Foreign)));
        assert!(matches!(with(8, 2), Err(WeightsError::Newer(2))));
        for (place, byte) in [(9, 1), (9, 2), (10, 0), (10, 7), (5000, !bytes[5000])] {
            assert!(matches!(with(place, byte), Err(WeightsError::Damaged)), "{place}");
        }
        for cut in [8, 9, 12, 18, bytes.len() - 1] {
            assert!(matches!(Model::from_bytes(&bytes[..cut]), Err(WeightsError::Damaged)));
        }
    }
}

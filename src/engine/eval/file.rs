//! The weights file, as `docs/training.md` specifies it: a list of layers, each with its name and
//! its size.

use std::io::{self, Read};

use bytemuck::{cast_slice, pod_read_unaligned};

use super::model::{RuleWeights, sides};
use super::network::VIEW;
use super::network::head::rows;
use super::network::shares::STRIP_VIEW;
use super::network::trunk::Trunk;
use super::network::window::Window;
use super::terms::Term;
use super::{Calibration, Model, Weights, version_1};
use crate::engine::board::checksum;
use crate::engine::simd::UNITS;
use crate::game::Rule;

const MAGIC: &[u8; 8] = b"NacreWts";
const VERSION: u8 = 2;
/// Far more than any weights file holds.
const MAX_FILE_BYTES: u64 = 1 << 24;
/// In place of a rule's code, for a layer that the rules share.
const EVERY_RULE: u8 = u8::MAX;

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a Nacre weights file")]
    Foreign,
    #[error("it has format version {0}, which only a newer Nacre reads")]
    Newer(u8),
    #[error("its network has another shape: this Nacre has no layer {0}")]
    OtherShape(String),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// What a file says of a layer before its weights.
#[derive(Clone, Copy, PartialEq)]
struct Shape<'a> {
    name: &'a [u8],
    rule: u8,
    rows: u16,
    columns: u16,
    weight_bytes: u8,
}

impl<'a> Shape<'a> {
    const LINES: Self = Self::of_trunk("lines", Window::DISTINCT, VIEW);
    const STRIPS: Self = Self::of_trunk("strips", Window::DISTINCT, 2 * STRIP_VIEW);
    const THRESHOLDS: Self = Self::of_trunk("thresholds", 1, STRIP_VIEW);

    const fn of_trunk(name: &'a str, rows: usize, columns: usize) -> Self {
        let (rows, columns) = (rows as u16, columns as u16);
        Self { name: name.as_bytes(), rule: EVERY_RULE, rows, columns, weight_bytes: 1 }
    }

    fn new(name: &'a str, rule: Rule, rows: usize, columns: usize) -> Self {
        let (rows, columns) = (rows as u16, columns as u16);
        Self { name: name.as_bytes(), rule: rule.code(), rows, columns, weight_bytes: 2 }
    }

    fn of_tables(rule: Rule) -> Self {
        Self::new("tables", rule, sides(rule), Term::count(rule) / sides(rule))
    }

    fn write(self, bytes: &mut Vec<u8>, weights: impl IntoIterator<Item = u8>) {
        bytes.push(self.name.len() as u8);
        bytes.extend(self.name);
        bytes.extend([self.rule, self.weight_bytes]);
        bytes.extend([self.rows, self.columns].map(u16::to_le_bytes).as_flattened());
        bytes.extend(weights);
    }

    fn read(body: &mut &'a [u8]) -> Option<(Self, &'a [u8])> {
        let name_len = usize::from(*body.split_off_first()?);
        let name = body.split_off(..name_len)?;
        let &[rule, weight_bytes, a, b, c, d] = body.split_off(..6)? else { return None };
        let [rows, columns] = [[a, b], [c, d]].map(u16::from_le_bytes);
        let len = (usize::from(rows) * usize::from(columns)).checked_mul(weight_bytes.into())?;
        Some((Self { name, rule, rows, columns, weight_bytes }, body.split_off(..len)?))
    }
}

impl Model {
    pub fn read(file: impl Read) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION]].concat();
        if let Some(trunk) = self.trunk() {
            let lines = trunk.stored_rows().flat_map(|(line, _)| line);
            let strips = trunk.stored_rows().flat_map(|(_, strips)| strips).flatten();
            Shape::LINES.write(&mut bytes, lines.map(i8::cast_unsigned));
            Shape::STRIPS.write(&mut bytes, strips.map(i8::cast_unsigned));
            Shape::THRESHOLDS.write(&mut bytes, trunk.stored_thresholds().map(i8::cast_unsigned));
        }
        let mut write = |shape: Shape<'_>, weights: &[i16]| {
            shape.write(&mut bytes, weights.iter().flat_map(|weight| weight.to_le_bytes()));
        };
        for RuleWeights { tables, heads, calibration } in self.rules() {
            let rule = tables.rule();
            write(Shape::of_tables(rule), tables.values());
            for head in heads {
                for (name, range) in rows::LAYERS {
                    write(Shape::new(name, rule, range.len(), UNITS), head[range].as_flattened());
                }
            }
            write(Shape::new("slopes", rule, 1, calibration.slopes.len()), &calibration.slopes);
            write(Shape::new("room", rule, 1, 1), &[calibration.room]);
            write(Shape::new("draw", rule, 1, calibration.draw.len()), &calibration.draw);
        }
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    /// Stands for these weights in the games that they play: the checksum of their file.
    pub fn checksum(&self) -> u64 {
        *self.file_checksum.get_or_init(|| checksum(&self.to_bytes()))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let is_whole = |(summed, sum): (_, &_)| checksum(summed).to_le_bytes() == *sum;
        let model = match Self::from_trusted_bytes(bytes) {
            Err(error @ (WeightsError::Foreign | WeightsError::Newer(_))) => Err(error),
            model if bytes.split_last_chunk().is_some_and(is_whole) => model,
            _ => Err(WeightsError::Damaged),
        }?;
        let is_in_range = model.rules().iter().all(|it| it.calibration.is_in_range())
            && model.trunk().is_none_or(|trunk| trunk.is_in_range());
        model.file_checksum.get_or_init(|| checksum(bytes));
        if is_in_range { Ok(model) } else { Err(WeightsError::Damaged) }
    }

    /// Skips the checksum, which would add milliseconds to the first move.
    pub(super) fn from_trusted_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let (&version, rest) = rest.split_first().ok_or(WeightsError::Damaged)?;
        match (version, rest.split_last_chunk::<8>()) {
            (1, Some((body, _))) => version_1::read(body).ok_or(WeightsError::Damaged),
            (VERSION, Some((body, _))) => Layers(body).model(),
            _ if version > VERSION => Err(WeightsError::Newer(version)),
            _ => Err(WeightsError::Damaged),
        }
    }
}

/// The layers that are still to be read.
struct Layers<'a>(&'a [u8]);

impl<'a> Layers<'a> {
    fn model(mut self) -> Result<Model, WeightsError> {
        let networks = usize::from(self.peek()?.rule == EVERY_RULE);
        let trunk = (networks > 0).then(|| self.trunk()).transpose()?;
        let mut rules = Vec::new();
        while !self.0.is_empty() || rules.is_empty() {
            let next = self.peek()?;
            let rule = Rule::from_code(next.rule).ok_or_else(|| other_shape(next))?;
            let tables = Weights::from_values(rule, self.words(Shape::of_tables(rule))?);
            let mut heads = vec![[[0; UNITS]; rows::COUNT]; networks * sides(rule)];
            for head in &mut heads {
                for (name, range) in rows::LAYERS {
                    let words = self.words(Shape::new(name, rule, range.len(), UNITS))?;
                    head[range].as_flattened_mut().copy_from_slice(&words);
                }
            }
            let mut calibration = Calibration::default();
            let Calibration { slopes, room, draw } = &mut calibration;
            let room = std::slice::from_mut(room);
            for (name, row) in [("slopes", &mut slopes[..]), ("room", room), ("draw", draw)] {
                row.copy_from_slice(&self.words(Shape::new(name, rule, 1, row.len()))?);
            }
            rules.push(RuleWeights { tables, heads, calibration });
        }
        Ok(Model::new(trunk.map(Into::into), rules))
    }

    fn trunk(&mut self) -> Result<Trunk, WeightsError> {
        let lines = cast_slice(self.take(Shape::LINES)?);
        let strips = cast_slice(self.take(Shape::STRIPS)?);
        let thresholds = pod_read_unaligned(self.take(Shape::THRESHOLDS)?);
        Ok(Trunk::new(|row| (lines[row], strips[row]), thresholds))
    }

    fn peek(&self) -> Result<Shape<'a>, WeightsError> {
        Ok(Shape::read(&mut { self.0 }).ok_or(WeightsError::Damaged)?.0)
    }

    fn take(&mut self, wanted: Shape<'_>) -> Result<&'a [u8], WeightsError> {
        let (found, weights) = Shape::read(&mut self.0).ok_or(WeightsError::Damaged)?;
        if found == wanted { Ok(weights) } else { Err(other_shape(found)) }
    }

    fn words(&mut self, wanted: Shape<'_>) -> Result<Vec<i16>, WeightsError> {
        Ok(self.take(wanted)?.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect())
    }
}

fn other_shape(Shape { name, rows, columns, .. }: Shape<'_>) -> WeightsError {
    WeightsError::OtherShape(format!("\"{}\" of {rows} by {columns} weights", name.escape_ascii()))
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
        let read = Model::from_bytes(&bytes).unwrap();
        assert_eq!(read.checksum(), checksum(&bytes), "its games must still be known as its own");
        let model = Model::from_bytes(&read.to_bytes()).unwrap();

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
        assert!(matches!(with(8, 3), Err(WeightsError::Newer(3))));
        for (place, byte) in [(9, 1), (9, 2), (10, 0), (10, 7), (5000, !bytes[5000])] {
            assert!(matches!(with(place, byte), Err(WeightsError::Damaged)), "{place}");
        }
        for cut in [8, 9, 12, 18, bytes.len() - 1] {
            assert!(matches!(Model::from_bytes(&bytes[..cut]), Err(WeightsError::Damaged)));
        }
    }

    #[test]
    fn a_network_of_another_shape_is_refused_by_its_layer() {
        let mut bytes = b"NacreWts\x02".to_vec();
        Shape { rows: 3, columns: 64, ..Shape::LINES }.write(&mut bytes, [0; 3 * 64]);
        bytes.extend(checksum(&bytes).to_le_bytes());
        assert_eq!(
            Model::from_bytes(&bytes).err().unwrap().to_string(),
            "its network has another shape: this Nacre has no layer \"lines\" of 3 by 64 weights"
        );
    }
}

//! RenLib's `.pos`: a count, and then a byte for each move.

use super::FormatError;
use super::collector::Collector;
use crate::game::Record;
use crate::game::{Rule, Size};

pub const SIDE: u8 = 15;

/// The format has no magic word, but little else is a count and so many different points.
pub fn fits(bytes: &[u8]) -> bool {
    let Some((&count, moves)) = bytes.split_first() else { return false };
    let is_new_point =
        |(at, byte): (usize, &u8)| *byte < SIDE * SIDE && !moves[..at].contains(byte);
    moves.len() == usize::from(count) && moves.iter().enumerate().all(is_new_point)
}

pub fn read(bytes: &[u8], games: &mut Collector) -> Result<(), FormatError> {
    let Some((&count, moves)) = bytes.split_first() else { return Ok(()) };
    if moves.len() != usize::from(count) {
        return Err(FormatError::miscount(count, moves.len()));
    }
    let size = games.size_or(Size::default());
    let place = |byte: &u8| size.point_from_top((byte % SIDE).into(), (byte / SIDE).into()).into();
    games.add(Ok(Record::from_moves(Rule::default(), size, moves.iter().map(place))), None)
}

/// The stones must lie within 15 lines of the top-left corner.
pub fn write(record: &Record) -> Vec<u8> {
    let moves = record.points().map(|point| record.size.coordinates_from_top(point));
    let mut bytes: Vec<_> = moves.map(|(x, y)| y as u8 * SIDE + x as u8).collect();
    bytes.insert(0, bytes.len() as u8);
    bytes
}

//! RenLib's `.pos`: a count, and then a byte for each move.

use super::codec::{Codec, Reader, Writer};
use super::collector::Collector;
use super::error::FormatError;
use super::losses::{Capacity, Feature};
use super::move_list;
use crate::game::{Move, Point, Record, Rule, Size};

pub static CODEC: Codec = Codec {
    writer: Some(Writer {
        capacity: Capacity::of(&[Feature::Order]),
        write: |games, _| write(&games[0]),
    }),
    ..Codec::new(&["pos"], Reader::Binary(detect, read))
};

const SIDE: u8 = 15;
/// RenLib's pass is the point before the first row and column.
const PASS: u8 = 0xf0;

fn detect(bytes: &[u8]) -> bool {
    // A blank line and ten different characters have the shape of a position too.
    fits(bytes) && !str::from_utf8(bytes).is_ok_and(|list| move_list::parse(list).is_ok())
}

/// The format has no magic word, but little else is a count and so many different points.
pub fn fits(bytes: &[u8]) -> bool {
    let Some((&count, moves)) = bytes.split_first() else { return false };
    let is_new_point = |(at, byte): (usize, &u8)| {
        *byte == PASS || (*byte < SIDE * SIDE && !moves[..at].contains(byte))
    };
    moves.len() == usize::from(count) && moves.iter().enumerate().all(is_new_point)
}

fn read(bytes: &[u8], games: &mut Collector) -> Result<(), FormatError> {
    let Some((&count, moves)) = bytes.split_first() else { return Ok(()) };
    if moves.len() != usize::from(count) {
        return Err(FormatError::miscount(count, moves.len()));
    }
    let size = games.size_or(Size::default());
    let place = |&byte: &u8| match byte {
        PASS => Move::Pass,
        _ => size.point_from_top((byte % SIDE).into(), (byte / SIDE).into()).into(),
    };
    games.add(Ok(Record::from_moves(Rule::default(), size, moves.iter().map(place))), None)
}

fn write(record: &Record) -> Result<Vec<u8>, FormatError> {
    check_reach("pos", record.size, record.points())?;
    let moves = record.points().map(|point| record.size.coordinates_from_top(point));
    let mut bytes: Vec<_> = moves.map(|(x, y)| y as u8 * SIDE + x as u8).collect();
    bytes.insert(0, bytes.len() as u8);
    Ok(bytes)
}

/// RenLib's two formats have a byte for a point, which reaches 15 lines from the top-left.
pub fn check_reach(
    format: &str,
    size: Size,
    mut points: impl Iterator<Item = Point>,
) -> Result<(), FormatError> {
    let is_beyond = |&point: &Point| {
        let (x, y) = size.coordinates_from_top(point);
        x.max(y) >= SIDE.into()
    };
    points.find(is_beyond).map_or(Ok(()), |point| {
        Err(FormatError::new(format!("{format} is for 15x15, and cannot hold {point} on {size}")))
    })
}

//! Yixin-Board's `.sav`: the height, the width, a count, and then each move with its row first.

use super::codec::{Codec, Reader, Writer};
use super::collector::Collector;
use super::error::FormatError;
use super::lines;
use super::losses::{Capacity, Feature};
use crate::game::{Record, Rule, Size};

pub static CODEC: Codec = Codec {
    writer: Some(Writer {
        capacity: Capacity::of(&[Feature::Order, Feature::Size]),
        write: |games, _| Ok(write(&games[0]).into()),
    }),
    ..Codec::new(&["sav", "yixin"], Reader::Text(detect, read))
};

fn detect(text: &str) -> bool {
    lines::shape(text).1 == [1, 1, 1]
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let mut lines = lines::of(text).skip_while(|line| line.numbers.is_empty());
    let mut header = |what| {
        let line =
            lines.next().ok_or_else(|| FormatError::new(format!("it ends before {what}")))?;
        if let [number] = line.numbers[..] { Ok(number) } else { Err(line.is_not(what)) }
    };
    let (height, width) = (header("the board's height")?, header("the board's width")?);
    let count = header("the number of moves")?;
    let size = games.size(format!("{width}x{height}").parse::<Size>()).map_err(FormatError::new)?;
    let moves = lines.map(|line| match line.numbers[..] {
        [y, x] => line.place(x, y, size),
        _ => Err(line.is_not("a move (such as 7 7)")),
    });
    let moves: Vec<_> = moves.collect::<Result<_, _>>()?;
    if usize::try_from(count) != Ok(moves.len()) {
        return Err(FormatError::miscount(count, moves.len()));
    }
    games.add(Ok(Record::from_moves(Rule::default(), size, moves)), None)
}

fn write(record: &Record) -> String {
    let size = record.size;
    let moves = record.points().map(|point| size.coordinates_from_top(point));
    let moves: Vec<_> = moves.map(|(x, y)| format!("{y} {x}\n")).collect();
    format!("{}\n{}\n{}\n{}", size.height(), size.width(), moves.len(), moves.concat())
}

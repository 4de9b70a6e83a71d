//! Yixin-Board's `.sav`: the height, the width, a count, and then each move with its row first.

use super::collector::Collector;
use super::{FormatError, lines};
use crate::game::Record;
use crate::game::{Rule, Size};

pub fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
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

pub fn write(record: &Record) -> String {
    let size = record.size;
    let moves = record.points().map(|point| size.coordinates_from_top(point));
    let moves: Vec<_> = moves.map(|(x, y)| format!("{y} {x}\n")).collect();
    format!("{}\n{}\n{}\n{}", size.height(), size.width(), moves.len(), moves.concat())
}

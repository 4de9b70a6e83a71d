//! Moves as pairs of numbers: Gomocup's offsets from the centre, and `x,y` from a corner.

use super::codec::{Codec, Reader, Writer};
use super::collector::Collector;
use super::error::FormatError;
use super::lines::{self, Line};
use super::losses::{Capacity, Feature};
use super::{lists, openings, text};
use crate::game::{Record, Rule, Size};

pub static OFFSETS: Codec = Codec {
    writer: Some(Writer {
        capacity: Capacity { many_games: true, ..Capacity::of(&[Feature::Order]) },
        write: |games, _| write_offsets(games),
    }),
    ..Codec::new(&["offset", "offsets"], Reader::Text(are_offsets, read_offsets))
};

pub static PAIRS: Codec = Codec::new(&["pairs"], Reader::Text(are_pairs, read_pairs));

/// Only a minus sign or a start at `0,0` tells offsets from coordinates.
fn are_offsets(text: &str) -> bool {
    let is_signed = |line: Line| line.numbers.len() > 1 && line.numbers.iter().any(|&it| it < 0);
    let starts_at_zero =
        |line: Line| text::words(&text::plain_line(line.text)).take(2).eq(["0", "0"]);
    // One pair a line is a game, whose first move may be in the corner.
    let is_column = lines::of(text).filter(|line| !line.numbers.is_empty()).count() > 1
        && lines::of(text).all(|line| line.numbers.len() <= 2);
    lines::of(text).any(is_signed) || (!is_column && lines::of(text).any(starts_at_zero))
}

fn are_pairs(text: &str) -> bool {
    lines::of(text)
        .find(|line| !line.numbers.is_empty())
        .is_some_and(|it| it.numbers.len() % 2 == 0)
}

fn read_offsets(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let size = games.unstated_size();
    for line in lists::below_title(text, games, |line| !line.numbers.is_empty())?.0 {
        let moves = openings::parse_offsets(&text::plain_line(line.text), size);
        let record = moves.map(|moves| Record::from_moves(Rule::default(), size, moves));
        games.add(record.map_err(|cause| line.error(cause)), None)?;
    }
    Ok(())
}

/// A pair a line is one game. Otherwise each line is a game.
fn read_pairs(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let size = games.unstated_size();
    // A damaged first pair, such as `NaN,7`, is no title.
    let is_data = |line: &Line| {
        let cells: Vec<_> = line.text.split([',', ';']).collect();
        let has_number = cells.iter().any(|cell| cell.trim().parse::<u8>().is_ok());
        !line.numbers.is_empty() || (cells.len() == 2 && has_number)
    };
    let (lines, _) = lists::below_title(text, games, is_data)?;
    let has_triples = |line: &&Line| {
        let mut words = line.text.split_whitespace();
        line.numbers.len() > 3
            && words.all(|word| word.split(',').filter(|it| !it.is_empty()).count() == 3)
    };
    if let Some(line) = lines.iter().find(has_triples) {
        return Err(line.is_not("pairs of numbers (such as 7,7)"));
    }
    if !games.is_format_named {
        return Err(doubt(&lines, size));
    }
    let is_one_game = lines.iter().all(|line| line.numbers.len() <= 2);
    for game in lines.chunk_by(|_, _| is_one_game) {
        let moves = game.iter().flat_map(|line| match line.numbers.as_chunks() {
            (pairs @ [_, ..], []) => pairs.iter().map(|&[x, y]| line.place(x, y, size)).collect(),
            _ => vec![Err(line.is_not("pairs of numbers (such as 7,7)"))],
        });
        let moves = moves.collect::<Result<Vec<_>, _>>();
        games.add(moves.map(|moves| Record::from_moves(Rule::default(), size, moves)), None)?;
    }
    Ok(())
}

/// Advises only the flags under which the numbers lie on the board.
fn doubt(lines: &[Line], size: Size) -> FormatError {
    let largest = lines.iter().flat_map(|line| &line.numbers).max().copied().unwrap_or_default();
    let side = size.width().min(size.height());
    let mut advice = "--from pairs reads them as x,y from 0 at the top-left".to_owned();
    if largest >= side {
        advice += ", on a larger board (see --size)";
    } else if largest <= (side - 1) / 2 {
        advice += ", and --from offset as openings counted from the centre";
    }
    FormatError::new(format!(
        "its pairs of numbers are in doubt, as programs count them in different ways: {advice}"
    ))
}

fn write_offsets(games: &[Record]) -> Result<Vec<u8>, FormatError> {
    if games.iter().any(|game| game.points().next().is_none()) {
        return Err(FormatError::new("offset cannot hold a game without stones"));
    }
    let lines = games.iter().map(|game| openings::write_offsets(game.points(), game.size) + "\n");
    Ok(lines.collect::<String>().into())
}

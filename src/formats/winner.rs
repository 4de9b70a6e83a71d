//! Renju games as data sets for machine learning list them, a game a line: the winner, then the
//! moves, as in `white h8 h9 h6`. A pass is `--`.

use super::codec::{Codec, Long, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::lists::is_prose;
use super::{facts, lines, move_list, text};
use crate::game::{ParseError, Record, Rule, Size};

pub static CODEC: Codec = Codec {
    is_library: true,
    long: Some(Long::Cut(lines::last_start)),
    ..Codec::new(&["winner", "renju"], Reader::Text(detect, read))
};

const WINNERS: [&str; 4] = ["black", "white", "draw", "unknown"];

/// Two such lines could be the stones of a set-up, so it takes three.
fn detect(text: &str) -> bool {
    const FIRST_LINES: usize = 10;
    let is_game = |line: &lines::Line| {
        record(line.text, Size::default()).is_ok_and(|game| game.points().next().is_some())
    };
    lines::of(text).take(FIRST_LINES).filter(is_game).count() > 2
}

fn read(text: &str, games: &mut Collector) -> Result<(), FormatError> {
    let size = games.size_or(Size::default());
    let mut may_be_title = games.lines_above == 0;
    for (number, line) in (games.lines_above + 1..).zip(text.lines()) {
        if !text::without_comment(line).contains(char::is_alphanumeric) {
            continue;
        }
        let game = record(line, size).map_err(|cause| FormatError::at_line(number, cause));
        may_be_title &= game.is_err() && is_prose(line);
        if !may_be_title {
            games.add(game, Some(Rule::Renju))?;
        }
    }
    Ok(())
}

fn record(line: &str, size: Size) -> Result<Record, FormatError> {
    let line = text::plain_line(line);
    let winner = text::words(&line).next().unwrap_or_default();
    if !WINNERS.iter().any(|it| it.eq_ignore_ascii_case(winner)) {
        let expected = "a winner (black, white, draw or unknown)";
        return Err(FormatError::new(ParseError::new(winner, expected)));
    }
    let (_, moves) = line.split_once(winner).unwrap_or_default();
    let moves = move_list::write(text::words(moves).map(|it| if it == "--" { "pass" } else { it }));
    let mut record = Record::from_moves(Rule::Renju, size, move_list::parse_on(&moves, size)?);
    record.result = facts::parse_result(winner);
    Ok(record)
}

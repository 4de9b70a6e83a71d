//! Opening files: one opening a line, as a move list or as Gomocup's offsets from the centre.

use super::error::FormatError;
use super::{move_list, text};
use crate::game::{Move, ParseError, Point, Position, Rule, Size};
use crate::game::{Replay, ReplayError};

/// The most openings in one file.
pub const MAX_OPENINGS: usize = 100_000;

/// Why a file of openings was refused. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    /// The line with that number is no opening.
    #[error("line {0}: {1}")]
    Line(usize, LineError),
    /// No line holds an opening.
    #[error("there are no openings in it")]
    Empty,
    /// The file is past [`MAX_OPENINGS`].
    #[error("there are more than {MAX_OPENINGS} openings in it")]
    TooMany,
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// It has letters, but is no move list.
    #[error(transparent)]
    MoveList(#[from] FormatError),
    /// A word is no offset.
    #[error(transparent)]
    Offset(#[from] ParseError),
    /// The count of numbers is odd.
    #[error("the last offset lacks its second number")]
    HalfOffset,
    /// A move cannot be played.
    #[error(transparent)]
    Move(#[from] ReplayError),
    /// It holds a pass.
    #[error("an opening cannot hold a pass")]
    Pass,
    /// The move with that number is a foul.
    #[error("move {0} is a foul")]
    Foul(usize),
    /// The game is over after it.
    #[error("the opening ends the game")]
    Finished,
}

/// Reads one opening or more, each a game still to be decided and free of passes and fouls.
/// Blank lines and `#` comments are skipped.
pub fn parse(file: &str, rule: Rule, size: Size) -> Result<Vec<Position>, OpeningsError> {
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(file.lines()) {
        let at_line = |cause| OpeningsError::Line(number, cause);
        let moves = parse_line(line, size).map_err(at_line)?;
        if moves.is_empty() {
            continue;
        }
        if openings.len() == MAX_OPENINGS {
            return Err(OpeningsError::TooMany);
        }
        openings.push(play(&moves, rule, size).map_err(at_line)?);
    }
    if openings.is_empty() { Err(OpeningsError::Empty) } else { Ok(openings) }
}

/// The embedded level openings of a league, if it has any. The sets must not change: a match folder
/// resumes only with the openings that it began with.
pub fn level_set(rule: Rule, size: Size) -> Option<Vec<Position>> {
    let file = match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 15, 15) => include_str!("../../openings/level-freestyle15.txt"),
        (Rule::Freestyle, 20, 20) => include_str!("../../openings/level-freestyle20.txt"),
        (Rule::Standard, 15, 15) => include_str!("../../openings/level-standard15.txt"),
        (Rule::Renju, 15, 15) => include_str!("../../openings/level-renju15.txt"),
        (Rule::Caro | Rule::CaroOverline, 15, 15) => {
            include_str!("../../openings/level-caro15.txt")
        }
        _ => return None,
    };
    Some(parse(file, rule, size).expect("a test reads every embedded set"))
}

/// Writes a line of offsets: `0,0, 1,-1` is `h8 i9` on 15x15.
pub fn write_offsets(points: impl IntoIterator<Item = Point>, size: Size) -> String {
    let centre = size.centre();
    let offset = |point: Point| {
        format!("{},{}", point.column() - centre.column(), centre.row() - point.row())
    };
    points.into_iter().map(offset).collect::<Vec<_>>().join(", ")
}

fn parse_line(line: &str, size: Size) -> Result<Vec<Move>, LineError> {
    let line = text::plain_line(line);
    if line.contains(char::is_alphabetic) {
        Ok(move_list::parse_item(&line)?)
    } else {
        parse_offsets(&line, size)
    }
}

/// Reads a line of offsets, as [`write_offsets`] writes it.
pub fn parse_offsets(line: &str, size: Size) -> Result<Vec<Move>, LineError> {
    let number = |word: &str| {
        let within_reach = word.parse::<i8>().map(i32::from);
        within_reach.map_err(|_| ParseError::new(word, "an offset from the centre"))
    };
    let numbers: Vec<_> = text::words(line).map(number).collect::<Result<_, _>>()?;
    let (pairs, []) = numbers.as_chunks() else { return Err(LineError::HalfOffset) };
    Ok(pairs.iter().map(|&[right, down]| size.centre().step((right, -down), 1).into()).collect())
}

fn play(moves: &[Move], rule: Rule, size: Size) -> Result<Position, LineError> {
    if moves.contains(&Move::Pass) {
        return Err(LineError::Pass);
    }
    let Replay { position, lapsed } = Replay::new(rule, size, moves)?;
    match (lapsed.first(), position.outcome()) {
        (Some(foul), _) => Err(LineError::Foul(foul.number)),
        (None, Some(_)) => Err(LineError::Finished),
        (None, None) => Ok(position),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: &str, size: &str) -> Result<Vec<String>, String> {
        let openings = parse(file, Rule::Renju, size.parse().unwrap());
        let openings = openings.map_err(|error| error.to_string())?;
        Ok(openings.iter().map(|opening| move_list::write(opening.moves())).collect())
    }

    #[test]
    fn every_league_has_500_level_openings() {
        for (rule, side) in
            Rule::ALL.map(|rule| (rule, 15)).into_iter().chain([(Rule::Freestyle, 20)])
        {
            assert_eq!(
                level_set(rule, Size::new(side, side).unwrap()).unwrap().len(),
                500,
                "{rule}"
            );
        }
    }

    #[test]
    fn offsets_count_right_and_down_from_the_centre() {
        assert_eq!(read("0,0, 1, -1,-7,7,", "15").unwrap(), ["h8 i9 a1"]);
        assert_eq!(read("0,0, -10,-10, 9,9", "20").unwrap(), ["k10 a20 t1"]);
    }

    #[test]
    fn written_offsets_read_back() {
        let points = move_list::parse_points("a1 t15 k8 c12").unwrap();
        let line = write_offsets(points, "20x15".parse().unwrap());
        assert_eq!(line, "-10,7, 9,-7, 0,0, -8,-4");
        assert_eq!(read(&line, "20x15").unwrap(), ["a1 t15 k8 c12"]);
    }

    #[test]
    fn both_forms_mix_among_comments_and_blank_lines() {
        let file = "# Two openings\n\n h8i9 # indirect\n,,\n0;0\t0;−1\n";
        assert_eq!(read(file, "15").unwrap(), ["h8 i9", "h8 h9"]);
    }

    #[test]
    fn the_canonical_openings_are_an_opening_file() {
        assert_eq!(read(include_str!("../../openings/renju26.txt"), "15").unwrap().len(), 26);
    }

    #[test]
    fn a_refusal_names_the_line_and_the_cause() {
        for (file, refusal) in [
            ("h8\n\nh8h8", "line 3: move 2, h8: the point is taken"),
            ("0,0, 8,0", "line 1: move 2, p8: the point is off the board"),
            ("0,0, 1", "line 1: the last offset lacks its second number"),
            ("0,9999999999", "line 1: \"9999999999\" is not an offset from the centre"),
            ("h8 pass", "line 1: an opening cannot hold a pass"),
            ("g8a1i8c1h7e1h9g1h8a3", "line 1: move 9 is a foul"),
            ("h8h9i8i9j8j9k8k9l8", "line 1: the opening ends the game"),
            ("# nothing\n", "there are no openings in it"),
            (&"h8\n".repeat(MAX_OPENINGS + 1), "there are more than 100000 openings in it"),
        ] {
            assert_eq!(read(file, "15").unwrap_err(), refusal);
        }
    }
}

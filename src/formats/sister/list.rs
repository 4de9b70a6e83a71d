//! Stones in the order placed: `j10 k11`, with a red stone as `j10+k11`, and on the unbounded board
//! `0,0 -1,2`.

use std::fmt::Display;

use super::saved::{Saved, play_move, whole_moves};
use crate::formats::error::FormatError;
use crate::formats::move_list::{self, MoveListError};
use crate::formats::request::Request;
use crate::formats::text;
use crate::game::Point;
use crate::game::sister::{Game, Position, Rules, Turn};

pub fn read_saved_list(list: &str, game: Game, request: &Request) -> Result<Saved, FormatError> {
    let rules = Rules::new(game, request.size, request.reds).map_err(FormatError::new)?;
    read_list(list, rules, request.last_move).map(Saved::from)
}

/// Plays out a move list, as far as move `last` if that is given.
pub fn read_list(list: &str, rules: Rules, last: Option<usize>) -> Result<Position, FormatError> {
    let moves = parse(list, rules.game())
        .map_err(|(number, cause)| FormatError::new(format_args!("move {number}: {cause}")))?;
    Request { last_move: last, ..Request::default() }.check_length(moves.len())?;
    let mut position = Position::new(rules);
    for (number, played) in (1..=last.unwrap_or(usize::MAX)).zip(moves) {
        play_move(&mut position, number, played)?;
    }
    Ok(position)
}

/// Reads the openings of a match, one a line.
#[doc(hidden)]
pub fn read_openings(file: &str, rules: Rules) -> Result<Vec<Position>, FormatError> {
    let mut openings = Vec::new();
    for (number, line) in (1..).zip(file.lines()) {
        let opening =
            read_list(line, rules, None).map_err(|cause| FormatError::at_line(number, cause))?;
        if opening.outcome().is_some() || opening.begun().is_some() {
            return Err(FormatError::at_line(
                number,
                "an opening must end between two turns of a game that goes on",
            ));
        }
        openings.extend((!opening.turns().is_empty()).then_some(opening));
    }
    if openings.is_empty() { Err(FormatError::new("there is no opening")) } else { Ok(openings) }
}

/// A game's moves, as [`read_list`] reads them.
pub fn write_list(position: &Position) -> String {
    position.game().write_moves(whole_moves(position)).join(" ")
}

/// Reads a set of points, written like a move list.
#[doc(hidden)]
pub fn parse_points(list: &str, game: Game) -> Result<Vec<Point>, FormatError> {
    let moves = parse(list, game).map_err(|(_, cause)| FormatError::new(cause))?;
    Ok(moves.into_iter().flat_map(Turn::points).collect())
}

/// The number of a move, and what is wrong with it.
type Fault = (usize, String);

fn fault(number: usize, cause: impl Display) -> Fault {
    (number, cause.to_string())
}

fn parse(list: &str, game: Game) -> Result<Vec<Turn>, Fault> {
    let plain: String = list.chars().map(text::to_plain).collect();
    let plain = plain.lines().map(text::without_comment).collect::<Vec<_>>().join(" ");
    if game == Game::Unbounded { parse_pairs(&plain) } else { parse_lettered(&plain) }
}

fn parse_lettered(list: &str) -> Result<Vec<Turn>, Fault> {
    let mut moves: Vec<Turn> = Vec::new();
    for (index, part) in list.split('+').enumerate() {
        let reds = usize::from(index > 0);
        let before = moves.len().saturating_sub(reds);
        let stones = move_list::parse(part)
            .map_err(|MoveListError { number, cause }| fault(before + number, cause))?;
        let mut points = (before + 1..).zip(stones).map(|(number, played)| {
            played.point().ok_or_else(|| fault(number, "this game has no passes"))
        });
        if reds > 0 {
            match (moves.last_mut(), points.next().transpose()?) {
                (Some(played), red @ Some(_)) if played.second.is_none() => played.second = red,
                _ => return Err(fault(before + 1, "a + goes between a stone and one red stone")),
            }
        }
        for point in points {
            moves.push(point?.into());
        }
    }
    Ok(moves)
}

fn parse_pairs(list: &str) -> Result<Vec<Turn>, Fault> {
    let spaced = list.replace(',', " , ").replace(['(', ')', '[', ']', '"', '\'', ';'], " ");
    let is_move_number = |word: &str| {
        let digits = word.trim_end_matches(['.', ':']);
        digits.len() < word.len() && digits.parse::<usize>().is_ok()
    };
    let mut words = spaced.split_whitespace().peekable();
    let mut moves = Vec::new();
    while let Some(x) = words.find(|&word| word != "," && !is_move_number(word)) {
        let y = words.next_if_eq(&",").and_then(|_| words.next());
        let pair = y.map_or_else(|| x.to_owned(), |y| format!("{x},{}", y.trim_end_matches('.')));
        let point = Game::Unbounded.parse_point(&pair);
        moves.push(point.map_err(|cause| fault(moves.len() + 1, cause))?.into());
    }
    Ok(moves)
}

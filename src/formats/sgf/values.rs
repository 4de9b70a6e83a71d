//! The kinds of value that SGF's properties take.

use crate::game::{Color, GameResult, Move, ParseError, Point, Size};

/// `B` or `W`.
pub fn color_name(color: Color) -> &'static str {
    if color == Color::Black { "B" } else { "W" }
}

/// Old files number the colours.
pub fn parse_color(value: &str) -> Result<Color, ParseError> {
    match value.trim() {
        "1" => Ok(Color::Black),
        "2" => Ok(Color::White),
        name => name.parse(),
    }
}

/// Two letters, with `aa` at the top-left. The point must lie on the board.
pub fn point_name(point: Point, size: Size) -> String {
    let (x, y) = size.coordinates_from_top(point);
    [x, y].into_iter().map(|at| char::from(b'a' + at as u8)).collect()
}

/// Reads either case, as no board has more than 26 lines. The point may lie off the board.
pub fn parse_point(value: &str, size: Size) -> Result<Point, ParseError> {
    let line = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
    match *value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Ok(size.point_from_top(line(x), line(y)))
        }
        _ => Err(ParseError::new(value, "a point (such as hh)")),
    }
}

/// A pass is empty, or `tt` on a board of up to 19 lines.
pub fn parse_move(value: &str, size: Size) -> Result<Move, ParseError> {
    let small = size.width().max(size.height()) <= 19;
    if value.trim().is_empty() || (small && value.trim().eq_ignore_ascii_case("tt")) {
        return Ok(Move::Pass);
    }
    parse_point(value, size).map(Move::Place)
}

/// One value of a list of points: nothing, a point, or a rectangle such as `aa:cc`.
pub fn parse_points(value: &str, size: Size) -> Result<Vec<Point>, ParseError> {
    if value.trim().is_empty() {
        return Ok(Vec::new());
    }
    let (one, other) = value.split_once(':').unwrap_or((value, value));
    let (one, other) = (parse_point(one, size)?, parse_point(other, size)?);
    let span = |axis: fn(Point) -> i32| axis(one).min(axis(other))..=axis(one).max(axis(other));
    let column = |column| span(Point::row).map(move |row| Point::new(column, row));
    Ok(span(Point::column).flat_map(column).collect())
}

/// `15`, or `20:15` for width and height.
pub fn parse_size(value: &str) -> Result<Size, ParseError> {
    value.replace(':', "x").parse()
}

/// The value of `RE`, such as `B+R`.
pub fn result_name(result: GameResult) -> String {
    let (winner, reason) = match result {
        GameResult::Win(winner) => (winner, ""),
        GameResult::WinByResignation(winner) => (winner, "R"),
        GameResult::WinOnTime(winner) => (winner, "T"),
        GameResult::WinByForfeit(winner) => (winner, "F"),
        GameResult::Draw => return "0".to_owned(),
    };
    format!("{}+{reason}", color_name(winner))
}

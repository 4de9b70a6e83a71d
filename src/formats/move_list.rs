//! Move lists as people type and paste them: `h8i9j8`, `H8, I9, J8`, `1. h8 i9 2. j8 pass`.

use std::fmt::Display;

use super::{sgf, text};
use crate::rules::{Move, ParseError, Point, Size};

const PASS: &str = "pass";

/// A word in a move list that is no move.
#[derive(Debug, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct MoveListError {
    pub(super) number: usize,
    pub(super) cause: ParseError,
}

/// Reads one game's moves, which may run over several lines. Whether they can be played is not
/// checked.
pub fn parse(list: &str) -> Result<Vec<Move>, MoveListError> {
    let mut moves = Vec::new();
    for line in list.lines() {
        for word in text::plain_line(line).split(is_separator) {
            let mut rest = without_move_number(word);
            while !rest.is_empty() {
                let (played, after) = split_move(rest).ok_or_else(|| MoveListError {
                    number: moves.len() + 1,
                    cause: ParseError::new(rest, "a point (such as h8)"),
                })?;
                moves.push(played);
                rest = if after == "." { "" } else { after };
            }
        }
    }
    Ok(moves)
}

/// As [`parse`], but also reads SGF's letters run together, as in `hhhghi`. Such a list must begin
/// at the centre, lest any word be a game.
pub fn parse_on(list: &str, size: Size) -> Result<Vec<Move>, MoveListError> {
    let in_letters = || {
        let (pairs, []) = list.trim().as_bytes().as_chunks::<2>() else { return None };
        let read = |pair: &[u8; 2]| sgf::parse_move(str::from_utf8(pair).ok()?, size).ok();
        let moves: Vec<_> = pairs.iter().map(read).collect::<Option<_>>()?;
        (moves.len() > 1 && moves[0] == size.centre().into() && !moves.contains(&Move::Pass))
            .then_some(moves)
    };
    parse(list).or_else(|error| in_letters().ok_or(error))
}

/// Reads a set of points, written like a move list.
pub fn parse_points(list: &str) -> Result<Vec<Point>, ParseError> {
    let moves = parse(list).map_err(|error| error.cause)?;
    let point = |played: Move| played.point().ok_or_else(|| ParseError::new(PASS, "a point"));
    moves.into_iter().map(point).collect()
}

/// Writes moves or points with a space between them.
pub fn write(moves: impl IntoIterator<Item = impl Display>) -> String {
    moves.into_iter().map(|played| played.to_string()).collect::<Vec<_>>().join(" ")
}

/// Brackets and quotes count, so that a list copied from JSON or a spreadsheet reads too.
fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;-[]\"'".contains(character)
}

/// Drops `12.`, `12...`, `12)` or `12:`. A bare number stays, lest `7,7` be read as no move at all.
fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', ')', ':']);
    if rest.len() < after_digits.len() && after_digits.len() < word.len() { rest } else { word }
}

fn split_move(word: &str) -> Option<(Move, &str)> {
    if let Some((start, rest)) = word.split_at_checked(PASS.len())
        && start.eq_ignore_ascii_case(PASS)
    {
        return Some((Move::Pass, rest));
    }
    let digits = word.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    let (point, rest) = word.split_at_checked(1 + digits)?;
    // Some puzzle collections write a pass as the point before the first.
    if point.eq_ignore_ascii_case("a0") {
        return Some((Move::Pass, rest));
    }
    Some((Move::Place(point.parse().ok()?), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_style_gives_the_same_moves() {
        for list in [
            "h8i10passp1",
            " h8  i10\tpass\u{a0}p1 ",
            "H8,I10,PASS,P1,",
            "H8I10A0P1",
            "1. h8 i10 2. pass p1.",
            "1.h8 1...i10\n\n2) pass # a comment, a1\n4: p1",
            "h8-i10; pass – p1",
            r#"["h8", "i10", "pass", "p1"]"#,
            "Ｈ８，Ｉ１０、pass\u{3000}p1",
        ] {
            assert_eq!(write(parse(list).unwrap()), "h8 i10 pass p1", "{list}");
        }
    }

    #[test]
    fn a_word_that_is_no_move_is_named_with_its_place() {
        for (list, number, word) in [
            ("h8 i9 jj", 3, "jj"),
            ("h8i", 2, "i"),
            ("h 8", 1, "h"),
            ("7,7", 1, "7"),
            ("h8 b0", 2, "b0"),
            ("h8 é9", 2, "é9"),
            ("h99999999999", 1, "h99999999999"),
            ("g1.txt", 2, ".txt"),
            (".", 1, "."),
        ] {
            let expected = format!("move {number}: \"{word}\" is not a point (such as h8)");
            assert_eq!(parse(list).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn a_pass_is_no_point() {
        assert_eq!(parse_points("h8 pass").unwrap_err().to_string(), "\"pass\" is not a point");
    }
}

//! Move lists as people type and paste them: `h8i9j8`, `H8, I9, J8`, `1. h8 i9 2. j8 pass`.

mod numbers;

use std::fmt::Display;

use super::error::FormatError;
use super::{facts, sgf, text};
use crate::game::{Move, ParseError, Point, Record, Rule, Size};
pub(super) use numbers::{Misnumbered, Number, check as check_numbers};

const PASS: &str = "pass";
/// Black's point comes first.
const SCORES: [&str; 8] = ["1-0", "0-1", "1:0", "0:1", "1/2-1/2", "½-½", "0.5-0.5", "*"];

/// A word in a move list that is no move.
#[derive(Debug, thiserror::Error)]
#[error("move {number}: {cause}")]
pub struct MoveListError {
    pub(super) number: usize,
    pub(super) cause: ParseError,
}

/// Moves as they were written.
#[derive(Clone, Default)]
pub(super) struct Listed {
    pub moves: Vec<Move>,
    pub numbers: Vec<Number>,
    /// The score that ends them, such as `1-0`.
    pub score: Option<&'static str>,
}

impl Listed {
    pub fn append(&mut self, other: &Self) {
        let before = self.moves.len();
        self.numbers.extend(other.numbers.iter().map(|&it| Number { at: before + it.at, ..it }));
        self.moves.extend(&other.moves);
        self.score = self.score.or(other.score);
    }

    /// The whole game with its result, if the moves fit their numbers.
    pub fn record(self, size: Size) -> Result<Record, Misnumbered> {
        let result = self.score.and_then(facts::parse_result);
        let mut record = Record::from_moves(Rule::default(), size, self.checked()?);
        record.result = result;
        Ok(record)
    }

    /// The moves of a whole game, if they fit its numbers.
    pub fn checked(self) -> Result<Vec<Move>, Misnumbered> {
        numbers::check(&self.numbers, self.moves.len()).map(|()| self.moves)
    }
}

/// Reads moves that may be only part of a game, so their numbers are skipped. Whether they can be
/// played is not checked.
///
/// ```
/// use nacre::formats::move_list;
///
/// let moves = move_list::parse("1. H8 I9 2. J8 pass")?;
/// assert_eq!(move_list::write(moves), "h8 i9 j8 pass");
/// # Ok::<(), move_list::MoveListError>(())
/// ```
pub fn parse(list: &str) -> Result<Vec<Move>, MoveListError> {
    scan(list, false).map(|listed| listed.moves)
}

/// Reads a whole game, which may run over several lines, and holds it to its move numbers.
pub(crate) fn parse_on(list: &str, size: Size) -> Result<Vec<Move>, FormatError> {
    scan_on(list, size).map_err(FormatError::new)?.checked().map_err(FormatError::new)
}

/// Reads a whole game, which may run over several lines, and holds it to its move numbers. A score
/// such as `1-0` gives its result. The rule is the default one.
pub fn parse_game(list: &str, size: Size) -> Result<Record, FormatError> {
    scan_on(list, size).map_err(FormatError::new)?.record(size).map_err(FormatError::new)
}

/// Reads a whole game that may have a number of its own in front, as in a list of openings.
pub(super) fn parse_item(line: &str) -> Result<Vec<Move>, FormatError> {
    let listed = scan(line, false).map_err(FormatError::new)?;
    match listed.numbers[..] {
        [Number { at: 0, .. }] => Ok(listed.moves),
        _ => listed.checked().map_err(FormatError::new),
    }
}

/// Also reads SGF's letters run together, as in `hhhghi`. Such a list must begin at the centre,
/// lest any word be a game.
pub(super) fn scan_on(list: &str, size: Size) -> Result<Listed, MoveListError> {
    let in_letters = || {
        let (pairs, []) = list.trim().as_bytes().as_chunks::<2>() else { return None };
        let read = |pair: &[u8; 2]| sgf::parse_move(str::from_utf8(pair).ok()?, size).ok();
        let moves: Vec<_> = pairs.iter().map(read).collect::<Option<_>>()?;
        (moves.len() > 1 && moves[0] == size.centre().into() && !moves.contains(&Move::Pass))
            .then_some(Listed { moves, ..Listed::default() })
    };
    scan(list, true).or_else(|error| in_letters().ok_or(error))
}

/// A bare number may be a point without its letter, so it passes only if it `will_be_checked`, and
/// only before a move, lest `7,7` be read as no move at all.
fn scan(list: &str, will_be_checked: bool) -> Result<Listed, MoveListError> {
    let plain = list.lines().map(text::plain_line).collect::<Vec<_>>().join(" ");
    let plain = plain.trim();
    let (before, last) = plain
        .rsplit_once(|it: char| it.is_whitespace() || ",;".contains(it))
        .unwrap_or(("", plain));
    let score = score(last).filter(|_| will_be_checked || !before.is_empty());
    let words = if score.is_some() { before } else { plain }.split(is_separator);
    let mut words = words.filter(|word| !word.is_empty()).peekable();
    let (mut moves, mut numbers) = (Vec::new(), Vec::new());
    while let Some(word) = words.next() {
        let (at, mut rest) = (moves.len(), word);
        if let Some((number, after)) = Number::split(word, at) {
            numbers.push(number);
            rest = after;
        } else if will_be_checked
            && let Ok(value) = word.parse()
            && words.peek().is_some_and(|next| split_move(next).is_some())
        {
            numbers.push(Number { value, is_reply: false, at });
            continue;
        }
        while !rest.is_empty() {
            let (played, after) = split_move(rest).ok_or_else(|| MoveListError {
                number: moves.len() + 1,
                cause: ParseError::new(rest, "a point (such as h8)"),
            })?;
            moves.push(played);
            rest = if after == "." { "" } else { after };
        }
    }
    // Some lists write a pass so. Taken for a dash, it would exchange the colours from there on.
    if let Some((above, _)) = plain.split_once(" -- ").filter(|_| numbers.is_empty())
        && let Ok(above) = parse(above)
        && (1..moves.len()).contains(&above.len())
    {
        let cause = ParseError::new("--", "a point (write a pass as pass)");
        return Err(MoveListError { number: above.len() + 1, cause });
    }
    Ok(Listed { moves, numbers, score })
}

/// The score that a word is, if it is one.
pub(super) fn score(word: &str) -> Option<&'static str> {
    SCORES.into_iter().find(|&score| score == word)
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
    character.is_whitespace() || ",;-_[]\"'".contains(character)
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
            "1.h8 1...i10\n\n2) pass # a comment, a1\n2... p1",
            "1: h8 2: i10 3: pass 4: p1 1-0",
            "h8 i10 2. pass p1 1/2-1/2",
            "1. h8 i10 pass p1",
            "h8_i10_pass_p1",
            "h8-i10; pass – p1",
            r#"["h8", "i10", "pass", "p1"]"#,
            "Ｈ８，Ｉ１０、pass\u{3000}p1",
        ] {
            assert_eq!(write(parse(list).unwrap()), "h8 i10 pass p1", "{list}");
            assert_eq!(parse_on(list, Size::default()), Ok(parse(list).unwrap()), "{list}");
        }
    }

    #[test]
    fn a_dropped_move_is_told_by_the_numbers() {
        for (list, fault) in [
            ("1. h8 i9 2. j8 3. i7 k9", "2 has 1 move, but number 1 has 2"),
            ("1. h8 2. j8 i7", "2 has 2 moves, but number 1 has 1"),
            ("1. h8 2. i9 4. j8 5. i7", "4 follows number 2"),
            ("1. h8 i9 1... j8", "1 follows number 1"),
            ("1. h8 i9 j8 2. i7", "1 has 3 moves, not one or two"),
            ("1. h8 2. 3. j8", "2 has 0 moves, not one or two"),
            ("2. j8 i7 3. k9", "2 has 0 moves before it"),
            ("h8 9 j8", "9 has 1 move before it"),
            ("8 i9 j8", "8 has 0 moves before it"),
        ] {
            let refusal = parse_on(list, Size::default()).unwrap_err();
            assert_eq!(refusal.to_string(), format!("move number {fault}"), "{list}");
        }
        assert_eq!(write(parse_item("7. h8 i9 j8").unwrap()), "h8 i9 j8");
        assert!(parse_item("1. h8 i9 3. j8").is_err());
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

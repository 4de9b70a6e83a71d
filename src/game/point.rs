use std::fmt;
use std::str::FromStr;

use super::ParseError;

/// An intersection, counted from zero at the bottom-left: `a1` is column 0, row 0.
///
/// ```
/// let centre: nacre::Point = "H8".parse()?;
/// assert_eq!((centre.column(), centre.row()), (7, 7));
/// assert_eq!(centre.to_string(), "h8");
/// # Ok::<(), nacre::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    column: i32,
    row: i32,
}

impl Point {
    /// The point in that column and row, which need not lie on any board.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// Columns to the left of this one.
    pub const fn column(self) -> i32 {
        self.column
    }

    /// Rows below this one.
    pub const fn row(self) -> i32 {
        self.row
    }

    /// The point that many steps away, in the direction `(right, up)`.
    pub const fn step(self, (right, up): (i32, i32), steps: i32) -> Self {
        Self::new(self.column + right * steps, self.row + up * steps)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, row) = (self.column, self.row);
        f.pad(&match (u8::try_from(column), u32::try_from(row)) {
            (Ok(letter @ 0..26), Ok(row)) => format!("{}{}", char::from(b'a' + letter), row + 1),
            _ => format!("{column},{row}"),
        })
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse = || {
            let (letter, number) = text.trim().split_at_checked(1)?;
            let letter = letter.bytes().find(u8::is_ascii_alphabetic)?;
            let digits_only = number.bytes().all(|digit| digit.is_ascii_digit());
            let row = number.parse::<i32>().ok().filter(|&row| digits_only && row > 0)?;
            Some(Self::new(i32::from(letter.to_ascii_lowercase() - b'a'), row - 1))
        };
        parse().ok_or_else(|| ParseError::new(text, "a point (such as h8)"))
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Puts a stone on the point.
    Place(Point),
    /// Leaves the board as it is.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    pub const fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Self {
        Self::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(point) => point.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_letter_and_a_row_number_make_a_point() {
        assert_eq!(" Z26 ".parse(), Ok(Point::new(25, 25)));
        for text in ["", "h", "8", "h0", "h+8", "h-1", "hh8", "é8", "h99999999999"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
    }
}

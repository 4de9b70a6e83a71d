//! How points are written on the wire.

use std::fmt;
use std::str::FromStr;

use crate::game::{ParseError, Point, Size};

/// Two coordinates as a manager writes them, from zero at the top-left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(pub i32, pub i32);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl FromStr for Pair {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let pair = numbers(text).map(|[first, second]| Self(first, second));
        pair.ok_or_else(|| ParseError::new(text, "a point (such as 7,7)"))
    }
}

/// Exactly `N` integers, between commas or spaces.
pub fn numbers<const N: usize>(text: &str) -> Option<[i32; N]> {
    let mut words = text.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

/// Which family of manager is speaking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Points are `column,row`.
    #[default]
    Gomocup,
    /// After `yxshowinfo`. Points are `row,column`, and the screen labels them as Nacre does.
    Yixin,
}

/// A board as the manager sees it.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub size: Size,
    pub dialect: Dialect,
}

impl Frame {
    pub fn point(self, pair: Pair) -> Result<Point, String> {
        let Pair(x, y) = self.oriented(pair);
        let point = self.size.point_from_top(x, y);
        if self.size.contains(point) {
            Ok(point)
        } else {
            Err(format!("{pair}: the point is off the {} board", self.size))
        }
    }

    pub fn pair(self, point: Point) -> Pair {
        let (x, y) = self.size.coordinates_from_top(point);
        self.oriented(Pair(x, y))
    }

    /// Points as the manager reads them.
    pub fn pairs(self, points: &[Point]) -> String {
        let pairs: Vec<_> = points.iter().map(|&point| self.pair(point).to_string()).collect();
        pairs.join(" ")
    }

    /// Points as the user finds them on the screen. Gomocup's managers do not agree on where `a1`
    /// lies, so they get numbers.
    pub fn labels(self, points: &[Point]) -> String {
        match self.dialect {
            Dialect::Gomocup => self.pairs(points),
            Dialect::Yixin => points.iter().map(Point::to_string).collect::<Vec<_>>().join(" "),
        }
    }

    fn oriented(self, Pair(first, second): Pair) -> Pair {
        match self.dialect {
            Dialect::Gomocup => Pair(first, second),
            Dialect::Yixin => Pair(second, first),
        }
    }
}

/// Whose a stone in a `BOARD` list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Own,
    Opponent,
    Dead,
}

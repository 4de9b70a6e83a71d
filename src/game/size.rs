use std::fmt;
use std::str::FromStr;

use super::{ParseError, Point};

/// A board's width and height, each from 5 to 26. The default is 15x15.
///
/// ```
/// let size: nacre::Size = "20x15".parse()?;
/// assert!(size.contains("t15".parse()?));
/// assert!(nacre::Size::new(27, 27).is_none());
/// # Ok::<(), nacre::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: i32,
    height: i32,
}

impl Size {
    /// Room for a five.
    pub(crate) const MIN_SIDE: i32 = 5;
    /// A letter for each column.
    pub const MAX_SIDE: i32 = 26;

    /// The size with those sides, if both are in range.
    pub fn new(width: i32, height: i32) -> Option<Self> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        (sides.contains(&width) && sides.contains(&height)).then_some(Self { width, height })
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.height
    }

    /// Whether the point lies on the board.
    pub fn contains(self, point: Point) -> bool {
        (0..self.width).contains(&point.column()) && (0..self.height).contains(&point.row())
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    /// The middle point; on an even side, the one that Gomocup's openings count from.
    pub const fn centre(self) -> Point {
        self.point_from_top(self.width / 2, self.height / 2)
    }

    /// The point that protocols and files call `x,y`, counting from the top-left.
    pub(crate) const fn point_from_top(self, x: i32, y: i32) -> Point {
        Point::new(x, (self.height - 1).saturating_sub(y))
    }

    /// The inverse of [`Self::point_from_top`].
    pub(crate) const fn coordinates_from_top(self, point: Point) -> (i32, i32) {
        (point.column(), self.height - 1 - point.row())
    }

    /// Every point, in the order of [`Point`]'s comparison.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.width).flat_map(move |x| (0..self.height).map(move |y| Point::new(x, y)))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let parse = || Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?);
        parse().ok_or_else(|| ParseError::new(text, "a size (N or WxH, each side from 5 to 26)"))
    }
}

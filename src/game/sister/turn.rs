//! The stones of a turn.

use crate::game::Point;

/// The stones of one player's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The stone that begins the turn.
    pub stone: Point,
    /// The mover's own in Connect6, and otherwise a red one.
    pub second: Option<Point>,
}

impl Turn {
    /// Its one or two stones.
    pub fn points(self) -> impl Iterator<Item = Point> {
        [self.stone].into_iter().chain(self.second)
    }
}

impl From<Point> for Turn {
    fn from(stone: Point) -> Self {
        Self { stone, second: None }
    }
}

/// What the mover places next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// The stone that begins a turn.
    Stone,
    /// The second stone of a Connect6 turn.
    SecondStone,
    /// A red stone.
    Red,
    /// A red stone, unless the mover ends the turn without one.
    RedOrEnd,
}

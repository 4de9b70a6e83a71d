//! Who places what in a turn, and why it may be refused.

use std::fmt;
use std::str::FromStr;

use super::Duty;
use crate::game::{ParseError, Point};

/// Red is the third player, or else the colour of the stones that block both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The first player.
    Black,
    /// The second player.
    White,
    /// The third player, or a red stone of the two-player games.
    Red,
}

impl Color {
    /// Black, White and Red.
    pub const ALL: [Self; 3] = [Self::Black, Self::White, Self::Red];
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
            Self::Red => "red",
        })
    }
}

impl FromStr for Color {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "black" | "b" => Ok(Self::Black),
            "white" | "w" => Ok(Self::White),
            "red" | "r" => Ok(Self::Red),
            _ => Err(ParseError::new(text, "a colour (black, white or red)")),
        }
    }
}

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

/// A stone or a turn that is not allowed. The position is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
pub struct Refusal {
    /// The point, in the game's notation.
    pub place: String,
    /// Why it is not allowed.
    pub fault: Fault,
}

/// Why a stone or a turn is not allowed.
#[allow(missing_docs, reason = "each message says it")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the point is off the board")]
    OffBoard,
    #[error("the point is taken")]
    Taken,
    #[error("the game is already over")]
    GameOver,
    #[error("{0}")]
    Ignores(Duty),
    #[error("the turn needs a second stone")]
    SecondStoneDue,
    #[error("white must add the red stone to this move")]
    RedDue,
    #[error("the turn began with another stone")]
    Begun,
    #[error("this turn has only one stone")]
    OneStone,
    #[error("the red stone goes with move 6")]
    RedNotNow,
    #[error("the next red stone is {0}'s")]
    RedOf(Color),
    #[error("no red stone is left")]
    NoRedLeft,
    #[error("this game has no red stones")]
    NoReds,
    #[error("red is not a player in this game")]
    NoSeat,
    #[error("two players have a winning run")]
    TwoWinners,
}

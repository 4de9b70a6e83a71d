//! The three colours of the sister games.

use std::fmt;
use std::str::FromStr;

use crate::game::ParseError;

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

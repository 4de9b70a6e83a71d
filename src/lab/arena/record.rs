//! What is kept of a finished game.

use std::fmt;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use crate::game::{ByColor, Color, Position};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Five,
    /// Connect6's win.
    Six,
    /// A forbidden move is a loss by the rules of renju, and no forfeit.
    Foul,
    FullBoard,
    MoveLimit,
    Crash,
    Hang,
    Flood,
    Illegal,
    Time,
    /// `ERROR` or `UNKNOWN` in place of a move.
    Error,
}

impl Reason {
    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Five | Self::Six | Self::Foul | Self::FullBoard | Self::MoveLimit)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Winner {
    Black,
    White,
    Red,
    Draw,
}

impl From<Option<Color>> for Winner {
    fn from(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::Black) => Self::Black,
            Some(Color::White) => Self::White,
            None => Self::Draw,
        }
    }
}

/// One line of a results file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub game: NonZeroU64,
    pub opening: usize,
    pub black: String,
    pub white: String,
    /// The third of three players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub red: Option<String>,
    pub result: Winner,
    pub reason: Reason,
    /// The reason in words.
    pub detail: String,
    pub black_ms: u64,
    pub white_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub red_ms: Option<u64>,
    /// From the empty board, the opening included.
    pub moves: String,
    /// Under an opening rule: who began as Black, and how the procedure went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course: Option<String>,
}

impl Row {
    pub(super) fn names(&self) -> ByColor<&str> {
        ByColor([&self.black, &self.white])
    }

    /// The colour that the player who began as Black ended with.
    pub(super) fn opener(&self) -> Color {
        if self.first.as_ref() == Some(&self.white) { Color::White } else { Color::Black }
    }

    pub(super) fn half_points(&self, color: Color) -> usize {
        match self.result {
            Winner::Draw => 1,
            winner if winner == Some(color).into() => 2,
            _ => 0,
        }
    }

    pub(super) fn is_forfeit_by(&self, color: Color) -> bool {
        self.reason.is_forfeit() && self.half_points(color) == 0
    }
}

/// A finished game, in both of its stored forms.
pub struct FinishedGame {
    pub row: Row,
    pub sgf: String,
}

/// A game's moves as they are stored: `h8i9j8`.
pub fn move_list(position: &Position) -> String {
    position.moves().iter().map(ToString::to_string).collect()
}

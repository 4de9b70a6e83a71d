//! Who won a game, and counts of results.

use std::fmt;
use std::str::FromStr;

use crate::game::{Color, ParseError, Record};

/// Who won a game. It is read from, and shown as, `black`, `white` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Winner {
    /// Black won.
    Black,
    /// White won.
    White,
    /// Nobody won.
    Draw,
}

impl Winner {
    pub(super) const ALL: [Self; 3] = [Self::Black, Self::White, Self::Draw];

    /// The result that a record states, or else the one on its board.
    pub fn of(record: &Record) -> Option<Self> {
        let color = match record.result {
            Some(stated) => stated.winner(),
            None => record.position().ok()?.outcome()?.winner(),
        };
        Some(color.map_or(Self::Draw, Self::from))
    }

    fn name(self) -> &'static str {
        ["black", "white", "draw"][self as usize]
    }
}

impl From<Color> for Winner {
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Winner {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named.ok_or_else(|| ParseError::new(text, "a result (black, white or draw)"))
    }
}

/// The results of some games, by colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tally {
    /// All of them, with those whose result is not known.
    pub games: u64,
    /// Those that Black won.
    pub black_wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that White won.
    pub white_wins: u64,
}

impl Tally {
    /// The results for the player of that colour.
    pub fn for_player(self, color: Color) -> PlayerTally {
        let Self { games, black_wins, draws, white_wins } = self;
        let (wins, losses) =
            if color == Color::Black { (black_wins, white_wins) } else { (white_wins, black_wins) };
        PlayerTally { games, wins, draws, losses }
    }

    pub(super) fn add(&mut self, result: Option<Winner>) {
        self.games += 1;
        self.black_wins += u64::from(result == Some(Winner::Black));
        self.draws += u64::from(result == Some(Winner::Draw));
        self.white_wins += u64::from(result == Some(Winner::White));
    }
}

/// The results of some games, for one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PlayerTally {
    /// All of them, with those whose result is not known.
    pub games: u64,
    /// Those that the player won.
    pub wins: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// Those that the player lost.
    pub losses: u64,
}

impl PlayerTally {
    /// The player's share of the points, with half for a draw, if any result is known.
    pub fn score(self) -> Option<f64> {
        let known = self.with_result();
        (known > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / known as f64)
    }

    pub(super) fn with_result(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(super) fn add(&mut self, color: Color, result: Option<Winner>) {
        self.games += 1;
        self.wins += u64::from(result == Some(color.into()));
        self.draws += u64::from(result == Some(Winner::Draw));
        self.losses += u64::from(result == Some(color.opponent().into()));
    }
}

//! What a report on a player holds.

use super::results::PlayerTally;
use crate::game::{CanonicalOpening, Color, Move, Rule, Size};

/// All that the archive says of a player. It serialises as `nacre games player --json` prints it.
/// Each list has Black's part and then White's.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PlayerReport {
    /// The name, as the archive first met it.
    pub name: String,
    /// The results with both colours. A game against oneself counts with each.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: PlayerTally,
    /// The results with Black.
    pub black: PlayerTally,
    /// The results with White.
    pub white: PlayerTally,
    /// The positions after three moves, the most played first.
    pub openings: Vec<PlayedLine>,
    /// The lines of two games or more that lose the most points against the player's average with
    /// that colour, the worst first. No two of them share a game.
    pub worst_lines: Vec<PlayedLine>,
    /// The chances to swap, the most frequent first.
    pub swaps: Vec<Swaps>,
    /// The fifth moves of renju games: those offered as Black, and those kept as White.
    pub fifth_moves: Vec<FifthMove>,
}

/// A position from a player's games with one colour.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PlayedLine {
    /// The player's colour.
    pub color: Color,
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// One way to the position, turned as renju's diagrams show it.
    pub moves: Vec<Move>,
    /// The named opening that those moves begin with.
    pub opening: Option<&'static CanonicalOpening>,
    /// The player's results from there.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub tally: PlayerTally,
}

/// What a player did with the chance to swap in one position.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Swaps {
    /// The position, and the results. Its colour is the one held before the choice.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub line: PlayedLine,
    /// How often the player swapped.
    pub swapped: u64,
    /// How often the player stayed.
    pub stayed: u64,
}

/// A fifth move in a player's games.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FifthMove {
    /// The five moves, and the results of the games in which the fifth was played. Its colour is
    /// the one held at that move.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub line: PlayedLine,
    /// How often it was offered or played.
    pub offered: u64,
}

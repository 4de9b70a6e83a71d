//! Puzzles: the forced wins that a game held, whether or not they were played.
//!
//! A [`PuzzleFinder`] solves every position of a game. Each first move of a [`Puzzle`] has passed
//! the proof checker. With the `serde` feature, a puzzle serialises as in `nacre puzzles --json`.
//!
//! ```
//! use nacre::analysis::puzzle::{PuzzleFinder, PuzzleOptions};
//! use nacre::{Point, Record, Rule, Size};
//!
//! let mut game = Record::new(Rule::Freestyle, Size::default());
//! for point in "h8 a1 i8 a15 j8 g8 k8 o1 b2 l8".split(' ') {
//!     game.push(point.parse::<Point>()?.into());
//! }
//! let puzzles = PuzzleFinder::new(PuzzleOptions::default()).find(&game)?;
//! let missed = puzzles.iter().find(|puzzle| puzzle.missed).expect("Black had a five");
//! assert_eq!(missed.solutions().collect::<Vec<_>>(), ["l8".parse()?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod finder;
mod first_move;
#[cfg(feature = "serde")]
mod json;
mod problem;

use std::collections::HashSet;

pub use finder::{PuzzleFinder, PuzzleOptions};

use crate::engine::solve::Attack;
use crate::game::{ByColor, Color, Move, Point, Position, Symmetry};

/// A position in which the side to move has a forced win.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position, with the moves of the game that led to it.
    pub position: Position,
    /// A line for each winning first move that was found, the shortest first. There is at least
    /// one. Each ends with the five, or with Black's forced foul.
    pub lines: Vec<Vec<Point>>,
    /// Whether the first line is all fours.
    pub kind: Attack,
    /// From 1 to [`Self::HARDEST`], by the first line's length and its threes.
    pub difficulty: u8,
    /// The player let the win go.
    pub missed: bool,
    /// The move of the game, unless the game ended here.
    pub played: Option<Move>,
    /// The players' names, empty if unknown.
    pub players: ByColor<String>,
    /// The file that the game came from. The caller sets it.
    pub file: Option<String>,
    /// The game's place in a file of several, from 1, or its id in an archive. The caller sets it.
    pub game: Option<u64>,
}

impl Puzzle {
    /// The greatest difficulty.
    pub const HARDEST: u8 = 5;

    /// Every winning first move that was found.
    pub fn solutions(&self) -> impl Iterator<Item = Point> {
        self.lines.iter().map(|line| line[0])
    }

    /// The number that the winning move would have had in the game.
    pub fn move_number(&self) -> usize {
        self.position.moves().len() + 1
    }

    /// The same for all rotations and reflections of the position.
    fn identity(&self) -> impl Eq + std::hash::Hash + use<> {
        let position = &self.position;
        let turned = |symmetry: Symmetry| {
            Color::BOTH.map(|color| {
                let mut stones: Vec<_> =
                    position.stones(color).map(|it| symmetry.apply(it)).collect();
                stones.sort();
                stones
            })
        };
        let stones = Symmetry::all(position.size()).map(turned).min();
        (position.rule(), position.size(), position.to_move(), stones)
    }
}

/// Puts the missed wins first, then the easiest, then those with the fewest solutions. Of puzzles
/// with the same position, in any symmetry, only the first stays.
pub fn arrange(puzzles: &mut Vec<Puzzle>) {
    puzzles.sort_by_key(|puzzle| (!puzzle.missed, puzzle.difficulty, puzzle.lines.len()));
    let mut seen = HashSet::new();
    puzzles.retain(|puzzle| seen.insert(puzzle.identity()));
}

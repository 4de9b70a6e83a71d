//! Puzzles as a table.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::solution::counted;
use super::{FAINT, printable};
use crate::analysis::puzzle::Puzzle;
use crate::formats::move_list;

/// A row for each puzzle, and a total.
pub struct PuzzleList<'a> {
    pub puzzles: &'a [Puzzle],
    /// How many games they are from.
    pub games: usize,
}

impl fmt::Display for PuzzleList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzles, games } = *self;
        let width = puzzles.iter().map(|it| printable(&it.source()).width()).max().unwrap_or(0);
        if !puzzles.is_empty() {
            writeln!(
                f,
                "{FAINT}  No.  Side   Kind  Plies  Difficulty  Missed by  {:width$}  Solutions{FAINT:#}",
                "From"
            )?;
        }
        for (number, puzzle) in (1..).zip(puzzles) {
            let (side, kind, plies) =
                (puzzle.position.to_move(), puzzle.kind.name(), puzzle.lines[0].len());
            let miss = puzzle.played.map_or("the end".to_owned(), |played| played.to_string());
            let miss = if puzzle.missed { &miss } else { "" };
            let (solutions, source) =
                (move_list::write(puzzle.solutions()), printable(&puzzle.source()));
            write!(
                f,
                "{number:>5}  {side:<5}  {kind:<4}  {plies:>5}  {:>10}  ",
                puzzle.difficulty
            )?;
            writeln!(f, "{miss:<9}  {source}{:1$}  {solutions}", "", width - source.width())?;
        }
        let (gap, missed) = (
            if puzzles.is_empty() { "" } else { "\n" },
            puzzles.iter().filter(|it| it.missed).count(),
        );
        let (puzzles, games) =
            (counted(puzzles.len(), "puzzle", "puzzles"), counted(games, "game", "games"));
        writeln!(f, "{gap}Total: {puzzles} from {games}, {missed} missed")
    }
}

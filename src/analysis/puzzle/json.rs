//! The JSON form of a puzzle.

use serde::{Serialize, Serializer};

use super::Puzzle;
use crate::game::{Color, Move, Point, Rule, Size};

/// As one of the `puzzles` that `nacre puzzles --json` prints.
impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let position = &self.position;
        let report = Report {
            rule: position.rule(),
            size: position.size(),
            black: position.stones(Color::Black).collect(),
            white: position.stones(Color::White).collect(),
            to_move: position.to_move(),
            solutions: self.solutions().collect(),
            line: &self.lines[0],
            lines: &self.lines,
            kind: self.kind.name(),
            difficulty: self.difficulty,
            missed: self.missed,
            played: self.played,
            number: self.move_number(),
            black_player: &self.players[Color::Black],
            white_player: &self.players[Color::White],
            file: self.file.as_deref(),
            game: self.game.unwrap_or(1),
        };
        report.serialize(serializer)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    rule: Rule,
    size: Size,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Color,
    solutions: Vec<Point>,
    line: &'a [Point],
    lines: &'a [Vec<Point>],
    kind: &'static str,
    difficulty: u8,
    missed: bool,
    played: Option<Move>,
    number: usize,
    black_player: &'a str,
    white_player: &'a str,
    file: Option<&'a str>,
    game: u64,
}

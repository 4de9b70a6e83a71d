//! Puzzles as a page to print.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::{Figure, PictureStyle, svg};
use crate::analysis::puzzle::Puzzle;
use crate::formats::move_list;
use crate::game::{Move, Point, Rule};

#[derive(Serialize)]
struct Card {
    diagram: String,
    question: String,
    rule: Rule,
    difficulty: u8,
    source: String,
    first: Point,
    /// The rest of the main line.
    sequel: String,
    /// The other solutions.
    others: String,
    /// The move of the game, if it missed the win.
    miss: Option<Move>,
}

/// A web page of puzzles, six to a sheet of paper, with the answers on a page of their own at the
/// end. It is one file, and loads nothing.
pub fn puzzle_sheet(puzzles: &[Puzzle]) -> String {
    let values = context! {
        cards => Serde(puzzles.iter().map(Card::new).collect::<Vec<_>>()),
        hardest => Puzzle::HARDEST,
    };
    let page =
        Environment::new().render_named_str("sheet.html", include_str!("sheet.html"), values);
    page.expect("the template is sound") + "\n"
}

impl Card {
    fn new(puzzle: &Puzzle) -> Self {
        // To see the fouls is part of the puzzle.
        let figure = Figure { fouls: Vec::new(), ..Figure::new(&puzzle.position) };
        Self {
            diagram: svg(&figure, PictureStyle::Print),
            question: puzzle.question(),
            rule: puzzle.position.rule(),
            difficulty: puzzle.difficulty,
            source: puzzle.source(),
            first: puzzle.lines[0][0],
            sequel: move_list::write(&puzzle.lines[0][1..]),
            others: move_list::write(puzzle.solutions().skip(1)),
            miss: puzzle.played.filter(|_| puzzle.missed),
        }
    }
}

//! Reviews as one page that needs nothing else. Its script draws everything from embedded JSON.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::annotate::own_comment;
use super::report::line;
use super::{Report, Reviewed};
use crate::draw::{Figure, Finish, svg};
use crate::game::{Color, Point, Position};

#[derive(Serialize)]
struct PageGame<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    source: Option<String>,
    /// The title, event and date, as far as they are known.
    details: Vec<&'a str>,
    result: Option<String>,
    /// The empty board, as SVG.
    board: String,
    set_up: [Vec<String>; 2],
    /// The best play from the last position.
    ending: Vec<String>,
    /// Before the first move, and after each.
    marks: Vec<Marks>,
}

#[derive(Serialize)]
struct Marks {
    fouls: Vec<String>,
    five: Vec<String>,
    /// The record's own comment.
    comment: String,
}

pub fn page(games: &[Reviewed<'_>]) -> String {
    let values = context! {
        games => Serde(games.iter().map(PageGame::new).collect::<Vec<_>>()),
        style => include_str!("page.css"),
        script => include_str!("page.js"),
    };
    let page = Environment::new().render_named_str("page.html", include_str!("page.html"), values);
    page.expect("the template is sound") + "\n"
}

impl<'a> PageGame<'a> {
    fn new(game: &'a Reviewed<'_>) -> Self {
        let Reviewed { record, review, .. } = game;
        let marks = |(position, node): (&Position, _)| {
            let Figure { fouls, five, .. } = Figure::new(position);
            Marks {
                fouls: names(&fouls),
                five: names(&five),
                comment: own_comment(record.notes(node)),
            }
        };
        Self {
            report: Report::new(game),
            source: game.source(),
            details: game.details(),
            result: game.result(),
            board: svg(&Figure::empty(record.size.into()), Finish::Wood),
            set_up: Color::BOTH.map(|color| names(&record.set_up.stones[color])),
            ending: line(&review.ending),
            marks: review.positions.iter().zip(game.nodes()).map(marks).collect(),
        }
    }
}

fn names(points: &[Point]) -> Vec<String> {
    points.iter().map(ToString::to_string).collect()
}

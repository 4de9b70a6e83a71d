//! Reviews as one page that needs nothing else. Its script draws everything from embedded JSON.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::Figure;
use crate::analysis::review::Review;
use crate::analysis::review::words::own_comment;
use crate::game::{Move, Point, Position};

/// All but the last of each are the board's own.
const STYLES: [&str; 3] = [
    include_str!("../../../web/page/style/theme.css"),
    include_str!("../../../web/page/style/board.css"),
    include_str!("page.css"),
];
const MODULES: [&str; 4] = [
    include_str!("../../../web/page/ui/dom.js"),
    include_str!("../../../web/page/board/picture.js"),
    include_str!("../../../web/page/board/chart.js"),
    include_str!("page.js"),
];

#[derive(Serialize)]
struct PageGame<'a> {
    #[serde(flatten)]
    review: &'a Review,
    source: Option<String>,
    /// The title, event and date, as far as they are known.
    details: Vec<&'a str>,
    result: Option<String>,
    set_up: &'a [Vec<Point>; 2],
    /// The best play from the last position.
    ending: &'a [Move],
    /// Before the first move, and after each.
    marks: Vec<Marks>,
}

#[derive(Serialize)]
struct Marks {
    fouls: Vec<Point>,
    five: Vec<Point>,
    /// The record's own comment.
    comment: String,
}

/// A web page on which to step through reviewed games. It is one file, and loads nothing.
pub fn review_page(games: &[Review]) -> String {
    let values = context! {
        games => Serde(games.iter().map(PageGame::new).collect::<Vec<_>>()),
        style => STYLES.concat(),
        script => script(),
    };
    let page = Environment::new().render_named_str("page.html", include_str!("page.html"), values);
    page.expect("the template is sound") + "\n"
}

/// The modules as one, which then has nothing to import.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

impl<'a> PageGame<'a> {
    fn new(review: &'a Review) -> Self {
        let record = &review.record;
        let marks = |(position, node): (&Position, _)| {
            let Figure { fouls, five, .. } = Figure::new(position);
            Marks { fouls, five, comment: own_comment(record.notes(node)) }
        };
        Self {
            review,
            source: review.source(),
            details: review.details(),
            result: review.result(),
            set_up: &record.set_up.stones.0,
            ending: &review.ending.line,
            marks: review.positions.iter().zip(review.nodes()).map(marks).collect(),
        }
    }
}

//! `nacre.review`.

use std::slice;
use std::time::Duration;

use nacre::analysis::review::Reviewer;
use nacre::store::book::SharedBook;
use nacre::store::save::Kind;
use nacre::{Request, draw};
use pyo3::prelude::*;

use crate::args::{self, FilePath, Time};
use crate::book::Book;
use crate::game::{self, Game};
use crate::report::{self, Report};
use crate::{errors, job};

const USUAL_MOVE_TIME: Duration = Duration::from_secs(1);

/// Judges every move of a Game, or of those that led to a Position.
///
/// Each position gets `move_time` or `nodes`, or else a second, and `threads` of them are searched
/// at once. The first `opening` moves are not blamed. A `book` answers where it knows enough.
/// `html` is the path of a page on which to step through the game.
#[pyfunction]
#[pyo3(signature = (
    game, *, move_time=None, nodes=None, opening=None, threads=None, book=None, html=None,
    force=false
))]
pub fn review<'py>(
    py: Python<'py>,
    game: &Bound<'py, PyAny>,
    move_time: Option<Time>,
    nodes: Option<i64>,
    opening: Option<i64>,
    threads: Option<i64>,
    book: Option<&Book>,
    html: Option<FilePath>,
    force: bool,
) -> PyResult<Report<'py>> {
    let (record, opening) = (game::record(game)?, args::at_least("opening", opening, 0)?);
    let request = Request::default()
        .with_time(Time::limit(move_time, nodes.is_some(), USUAL_MOVE_TIME))
        .with_nodes(args::at_least::<u64>("nodes", nodes, 1)?);
    let page = html.map(|path| path.output(Kind::ReviewPage, force)).transpose()?;
    let turn = book.map(|book| book.turn(py)).transpose()?;
    let known =
        book.zip(turn.as_ref()).map(|(book, turn)| book.open(py, turn, false)).transpose()?;
    let known = known.map(SharedBook::from);
    let mut reviewer = Reviewer::new(request.clone());
    if let Some(known) = &known {
        reviewer = reviewer.with_known_values(known.clone());
    }
    let review = job::on_threads(py, &request.control, args::threads(threads)?, || {
        reviewer.review_with(&record, opening, |_| {})
    })?;
    let review = review.map_err(errors::value)?;
    if let Some((book, cause)) = book.zip(known.and_then(|known| known.take_fault())) {
        return Err(book.fault(cause));
    }
    if let Some(page) = page {
        let html = draw::review_page(slice::from_ref(&review));
        page.write(html.as_bytes()).map_err(errors::unsaved)?;
    }
    let report = report::of(py, "Review", &review)?;
    report.setattr("annotated", Game(review.annotated())).map(|()| report)
}

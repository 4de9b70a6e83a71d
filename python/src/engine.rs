//! `nacre.Engine`.

use std::fs::File;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process};

use nacre::engine::Setup;
use nacre::engine::eval::Model;
use nacre::{Analysis, Event, MoveError, Point, Request, Size};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::args::{self, FilePath, Time};
use crate::book::Book;
use crate::errors::{self, FormatError, bad_move};
use crate::job::{self, Running};
use crate::moves;
use crate::position::Position;
use crate::report::{self, Report};
use crate::turn::Turn;

const USUAL_TIME: Duration = Duration::from_secs(5);
const MAX_LINES: i64 = (Size::MAX_SIDE * Size::MAX_SIDE) as i64;
const MAX_HASH_MEGABYTES: i64 = 1 << 16;

/// The search. It uses `threads` threads, up to one for each core.
///
/// `hash` is the size of the transposition table in megabytes, which else suits each search.
/// `weights` is a file from `nacre train fit`. Python threads may share an engine: each search that
/// runs at the same time gets a table of its own.
#[pyclass(module = "nacre", frozen)]
pub struct Engine {
    setup: Setup,
    threads: usize,
    running: Running,
    state: Mutex<State>,
}

struct State {
    idle: Vec<nacre::Engine>,
    process: u32,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (threads=1, *, hash=None, weights=None))]
    fn new(
        py: Python<'_>,
        threads: i64,
        hash: Option<i64>,
        weights: Option<FilePath>,
    ) -> PyResult<Self> {
        let megabytes = hash.map(|it| args::within::<usize>("hash", it, 1..=MAX_HASH_MEGABYTES));
        let hash_bytes = megabytes.transpose()?.map(|megabytes| megabytes.saturating_mul(1 << 20));
        let model = weights.as_ref().map(|path| load_weights(py, path)).transpose()?;
        Ok(Self {
            setup: Setup { model, hash_bytes, ..Setup::default() },
            threads: args::threads(Some(threads))?,
            running: Running::default(),
            state: State { idle: Vec::new(), process: process::id() }.into(),
        })
    }

    /// Finds the `lines` best moves, within the first limit that it reaches, or else 5 seconds.
    ///
    /// `time=math.inf` searches until `stop`, or until the result is certain. A search with a node
    /// or depth limit starts afresh, so on one thread it always gives the same answer. Any other
    /// builds on the last. `only` and `exclude` restrict the first move. `on_depth` is called with
    /// the analysis so far after each depth. A `book` answers if it knows enough, and with `save`
    /// it keeps what the search found, even if Ctrl-C ends it.
    #[pyo3(signature = (
        position, *, time=None, nodes=None, depth=None, lines=1, only=None, exclude=None,
        on_depth=None, book=None, save=false
    ))]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        position: Position,
        time: Option<Time>,
        nodes: Option<i64>,
        depth: Option<i64>,
        lines: i64,
        only: Option<&Bound<'py, PyAny>>,
        exclude: Option<&Bound<'py, PyAny>>,
        on_depth: Option<&Bound<'py, PyAny>>,
        book: Option<&Book>,
        save: bool,
    ) -> PyResult<Report<'py>> {
        let position = position.plain();
        let request = Request::default()
            .with_time(Time::limit(time, nodes.or(depth).is_some(), USUAL_TIME))
            .with_nodes(args::at_least::<u64>("nodes", nodes, 1)?)
            .with_depth(args::at_least::<u32>("depth", depth, 1)?)
            .with_lines(args::within("lines", lines, 1..=MAX_LINES)?);
        let request = &restricted(request, position, only, exclude)?;
        if on_depth.is_some_and(|it| !it.is_callable()) {
            return Err(PyTypeError::new_err("on_depth must be callable"));
        } else if save && book.is_none() {
            return Err(errors::value("save needs a book"));
        } else if let Some(model) = &self.setup.model {
            model.check(Some(position.rule()), None).map_err(errors::value)?;
        }
        let _running = self.running.add(&request.control);
        if let Some(book) = book
            && let Some(answer) = book.answer(py, save, position, request)?
            && answer.has_score
            && (request.time.is_some() || nodes.or(depth).is_some())
        {
            return report::of(py, "Analysis", &answer.json(position));
        }
        let report = |analysis: &Analysis| report::of(py, "Analysis", &analysis.json(position));
        let hear = |so_far| on_depth.map_or(Ok(()), |it| it.call1((report(&so_far)?,)).map(drop));
        let (analysis, heard) = self.think(py, position, request, hear);
        if let Some(book) = book.filter(|_| save) {
            book.with(py, true, |book| book.save_analysis(position, request, &analysis))?;
        }
        heard.and_then(|()| report(&analysis))
    }

    /// Makes every running `analyse` of this engine return what it has. Any thread may call it,
    /// and so may `on_depth`.
    fn stop(&self) {
        self.running.stop();
    }

    /// Forgets what earlier searches learned, and frees their memory.
    fn clear(&self) {
        self.state().idle.clear();
    }

    fn __repr__(&self) -> String {
        format!("Engine(threads={})", self.threads)
    }
}

impl Engine {
    /// What the search found, and beside it any exception that cut it short.
    fn think(
        &self,
        py: Python<'_>,
        position: &nacre::Position,
        request: &Request,
        hear: impl FnMut(Analysis) -> PyResult<()>,
    ) -> (Analysis, PyResult<()>) {
        let (mut engine, mut analysis) = (self.idle_engine(), Analysis::default());
        let search = |news: Sender<Analysis>| {
            if request.nodes.is_some() || request.depth.is_some() {
                engine.clear();
            }
            analysis = engine.think(position, request, |event| {
                if let Event::Depth(so_far) = event {
                    news.send(so_far.clone()).expect("the caller's thread waits for the job");
                }
            });
        };
        let heard = job::with_news(py, &request.control, search, hear);
        self.state().idle.push(engine);
        (analysis, heard)
    }

    fn idle_engine(&self) -> nacre::Engine {
        let mut engine = self.state().idle.pop().unwrap_or_else(|| self.setup.engine());
        engine.set_threads(self.threads);
        engine
    }

    fn state(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        // A forked process has none of the engines' helper threads, and would wait for them.
        if mem::replace(&mut state.process, process::id()) != state.process {
            mem::forget(mem::take(&mut state.idle));
        }
        state
    }
}

fn load_weights(py: Python<'_>, path: &FilePath) -> PyResult<Arc<Model>> {
    let _turn = Turn::take(py, path)?;
    let file = File::open(&**path).map_err(|cause| errors::os(path, &cause))?;
    Model::read(file).map(Arc::new).map_err(|cause| errors::in_file::<FormatError>(path, cause))
}

/// The request with its first moves restricted, if that leaves any.
fn restricted(
    mut request: Request,
    position: &nacre::Position,
    only: Option<&Bound<'_, PyAny>>,
    exclude: Option<&Bound<'_, PyAny>>,
) -> PyResult<Request> {
    let check = |&point: &Point| match position.size().contains(point) {
        true if position.grid().is_empty(point) => Ok(()),
        true => Err(MoveError::Taken(point)),
        false => Err(MoveError::OffBoard(point)),
    };
    let empty_points = |given| {
        let mut points = moves::points(given, position.size())?;
        points.sort();
        points.dedup();
        points.iter().try_for_each(check).map(|()| points).map_err(bad_move)
    };
    (request.only, request.exclude) = (empty_points(only)?, empty_points(exclude)?);
    let is_left = position.grid().empty_points().any(|point| request.allows(point));
    if position.outcome().is_none() && (!is_left || (only.is_some() && request.only.is_empty())) {
        return Err(errors::value("only and exclude leave no point to play"));
    }
    Ok(request)
}

//! `nacre.Book`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use nacre::formats::Format;
use nacre::store::book::{self, BookError, ExportFormat, GrowOptions, Import, ImportOptions};
use nacre::store::book::{Answer, Note, Scope};
use nacre::store::save::{self, Kind};
use nacre::{Control, Engine, Request, Rule};
use pyo3::prelude::*;

use crate::args::{self, BoardSize, Charset, FilePath, Named, Time};
use crate::errors::{self, FormatError, StoreError, bad_move};
use crate::files;
use crate::job::{self, Running};
use crate::position::Position;
use crate::report::{self, Report};
use crate::turn::Turn;

/// Without a limit of its own, a search gets this share of the time, up to the longest.
const SHARE: u32 = 20;
const LONGEST_SEARCH: Duration = Duration::from_secs(3);
/// A write waits for another program's in short tries, so that Ctrl-C is heard between them.
const ONE_TRY: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// A file of stored analysis, comments and lines. The first call that writes makes it.
///
/// Each call opens the file and closes it again, so there is nothing to close, and other programs
/// may use the book meanwhile.
#[pyclass(module = "nacre", frozen)]
pub struct Book {
    path: FilePath,
    growing: Running,
}

#[pymethods]
impl Book {
    #[new]
    fn new(path: FilePath) -> PyResult<Self> {
        Ok(Self { path: path.absolute()?, growing: Running::default() })
    }

    /// What the book knows of a position and of its moves, by any order of moves and in any symmetry.
    fn query<'py>(&self, py: Python<'py>, position: Position) -> PyResult<Report<'py>> {
        report::of(py, "BookPosition", &self.with(py, false, |book| book.query(position.plain()))?)
    }

    /// Adds a comment below the position's own, and labels to its points, such as {"i9": "a"}.
    #[pyo3(signature = (position, comment="", *, labels=None))]
    fn note(
        &self,
        py: Python<'_>,
        position: Position,
        comment: &str,
        labels: Option<BTreeMap<String, String>>,
    ) -> PyResult<()> {
        let mut note = Note::default();
        note.comment = comment.to_owned();
        for (point, label) in labels.unwrap_or_default() {
            note.labels.push((point.parse().map_err(bad_move)?, label));
        }
        self.with(py, true, |book| book.add_note(position.plain(), &note))
    }

    /// Extends the book from a position, most useful line first, and returns its query.
    ///
    /// It ends after `time` or that many `searches`, or else at `stop` or Ctrl-C; each search is
    /// saved as it ends. A search gets `move_time` or `nodes`, or else a twentieth of the time, up to
    /// 3 seconds. `threads` of them run at once. Other threads' calls on the file wait until it ends.
    #[pyo3(signature = (
        position, *, time=None, searches=None, move_time=None, nodes=None, threads=None
    ))]
    fn grow<'py>(
        &self,
        py: Python<'py>,
        position: Position,
        time: Option<Time>,
        searches: Option<i64>,
        move_time: Option<Time>,
        nodes: Option<i64>,
        threads: Option<i64>,
    ) -> PyResult<Report<'py>> {
        let time = time.and_then(|time| time.0);
        let usual = time.map_or(LONGEST_SEARCH, |time| LONGEST_SEARCH.min(time / SHARE));
        let request = Request::default()
            .with_time(Time::limit(move_time, nodes.is_some(), usual))
            .with_nodes(args::at_least::<u64>("nodes", nodes, 1)?);
        let mut options = GrowOptions::new(request);
        options.time = time;
        options.searches = args::at_least("searches", searches, 1)?;
        let mut engines: Vec<_> = (0..args::threads(threads)?).map(|_| Engine::new()).collect();
        if position.plain().outcome().is_some() {
            return Err(errors::value("the game is over, so there is nothing to grow"));
        }
        let control = self.growing.add(&options.request.control);
        let turn = self.turn(py)?;
        let mut book = self.open(py, &turn, true)?;
        // Growing cannot try a write again, so only its first write waits in short tries.
        let (waiting, root) = (&mut book, position.plain());
        self.until_free(py, move || waiting.add_line(root))?;
        let grown = job::run(py, &control, move || {
            book.set_timeout(LONGEST_WAIT)?;
            book.grow(position.plain(), &options, &mut engines, |_| {})?;
            book.query(position.plain())
        })?;
        report::of(py, "BookPosition", &grown.map_err(|cause| self.fault(cause))?)
    }

    /// Makes every running `grow` of this object return. Any thread may call it.
    fn stop(&self) {
        self.growing.stop();
    }

    /// Adds a Yixin or Rapfi database, a RenLib library, a game file or another book.
    ///
    /// `source` says whose values a database holds. The other keywords are those of `read`.
    #[pyo3(signature = (path, *, source=None, rule=None, size=None, format=None, encoding=None))]
    fn import_file<'py>(
        &self,
        py: Python<'py>,
        path: FilePath,
        source: Option<String>,
        rule: Option<Named<Rule>>,
        size: Option<BoardSize>,
        format: Option<Named<Format>>,
        encoding: Option<Charset>,
    ) -> PyResult<Report<'py>> {
        let mut options = ImportOptions::default();
        options.read = files::options(rule, size, format, encoding);
        options.source = source.filter(|name| !name.is_empty()).unwrap_or(options.source);
        if save::is_same_file(path.existing()?, &self.path) {
            return Err(errors::value("a book cannot be imported into itself"));
        }
        let import = {
            // It may be a book too.
            let _turn = Turn::take(py, &path)?;
            job::run(py, &Control::new(), || Import::read(&path, &options))?
        };
        let import = import.map_err(|cause| errors::in_file::<FormatError>(&path, cause))?;
        errors::warn(py, &path, &import.warnings)?;
        errors::warn(py, &path, &import.bad_games)?;
        report::of(py, "BookChanges", &self.with(py, true, move |book| book.import(&import))?)
    }

    /// Writes the book, or only what follows the position `branch`, and counts the positions.
    ///
    /// The extension is .db for Yixin and Rapfi, .lib for RenLib, or .sgf. `rule` and `size` choose
    /// among the book's positions, and `encoding` is for a .lib.
    #[pyo3(signature = (path, *, branch=None, rule=None, size=None, encoding=None, force=false))]
    fn export(
        &self,
        py: Python<'_>,
        path: FilePath,
        branch: Option<Position>,
        rule: Option<Named<Rule>>,
        size: Option<BoardSize>,
        encoding: Option<Charset>,
        force: bool,
    ) -> PyResult<u64> {
        let format = match (Format::of_extension(&path), encoding.map(|it| it.0)) {
            (Some(Format::Lib), encoding) => ExportFormat::Lib { encoding },
            (_, Some(_)) => return Err(errors::value("only a .lib file takes an encoding")),
            (Some(Format::Sgf), _) => ExportFormat::Sgf,
            _ if path.has_extension("db") => ExportFormat::Db { compressed: true },
            _ => {
                return Err(errors::in_file::<FormatError>(&path, "name a .db, .lib or .sgf file"));
            }
        };
        let (output, mut scope) = (path.output(Kind::UserWork, force)?, Scope::default());
        (scope.rule, scope.size) = (rule.map(|it| it.0), size.map(|it| it.0));
        let exported = self.with(py, false, |book| match &branch {
            Some(root) => book.branch(root.plain())?.export(&output, format, scope),
            None => book.export(&output, format, scope),
        })?;
        errors::warn(py, &path, &exported.warnings).map(|()| exported.positions)
    }

    /// The number of positions.
    fn count(&self, py: Python<'_>) -> PyResult<u64> {
        self.with(py, false, book::Book::count)
    }

    fn __getnewargs__(&self) -> (&std::ffi::OsStr,) {
        (self.path.as_os_str(),)
    }

    fn __repr__(&self) -> String {
        format!("Book({:?})", &*self.path)
    }
}

impl Book {
    pub fn turn(&self, py: Python<'_>) -> PyResult<Turn> {
        Turn::take(py, &self.path)
    }

    /// The book must be dropped before the turn.
    pub fn open(&self, py: Python<'_>, _turn: &Turn, to_write: bool) -> PyResult<book::Book> {
        let path = if to_write { &self.path } else { self.path.existing()? };
        self.until_free(py, || match to_write {
            true => book::Book::open_with_timeout(path, ONE_TRY),
            false => book::Book::open(path),
        })
    }

    /// Does a job on the open book, without the interpreter's lock. It may be tried again.
    pub fn with<T: Send>(
        &self,
        py: Python<'_>,
        to_write: bool,
        job: impl FnMut(&book::Book) -> Result<T, BookError> + Send,
    ) -> PyResult<T> {
        self.in_turn(py, &self.turn(py)?, to_write, job)
    }

    /// The book's answer. There is none if the request is stopped while another thread has the file.
    pub fn answer(
        &self,
        py: Python<'_>,
        to_write: bool,
        position: &nacre::Position,
        request: &Request,
    ) -> PyResult<Option<Answer>> {
        match Turn::take_unless_stopped(py, &self.path, &request.control)? {
            Some(turn) => self.in_turn(py, &turn, to_write, |book| book.answer(position, request)),
            None => Ok(None),
        }
    }

    fn in_turn<T: Send>(
        &self,
        py: Python<'_>,
        turn: &Turn,
        to_write: bool,
        mut job: impl FnMut(&book::Book) -> Result<T, BookError> + Send,
    ) -> PyResult<T> {
        let mut book = self.open(py, turn, to_write)?;
        let open = &mut book;
        let done = self.until_free(py, move || job(open));
        // Closing may write to the disk.
        py.detach(move || drop(book));
        done
    }

    /// Tries again while another program is writing.
    fn until_free<T: Send>(
        &self,
        py: Python<'_>,
        mut attempt: impl FnMut() -> Result<T, BookError> + Send,
    ) -> PyResult<T> {
        let started = Instant::now();
        loop {
            match py.detach(&mut attempt) {
                Err(BookError::Busy) if started.elapsed() < LONGEST_WAIT => py.check_signals()?,
                done => return done.map_err(|cause| self.fault(cause)),
            }
        }
    }

    pub fn fault(&self, cause: BookError) -> PyErr {
        match cause {
            BookError::Save(cause) => errors::unsaved(cause),
            _ => errors::in_file::<StoreError>(&self.path, cause),
        }
    }
}

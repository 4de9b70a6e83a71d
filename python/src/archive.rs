//! `nacre.Archive`.

use std::ops::ControlFlow;

use nacre::formats::Format;
use nacre::store::archive::{self, ArchiveError, ExportFormat, Filter, GameId};
use nacre::store::save::Kind;
use nacre::{Control, Rule};
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::args::{self, BoardSize, Charset, FilePath, Named};
use crate::errors::{self, FormatError, StoreError};
use crate::game::Game;
use crate::position::Position;
use crate::report::{self, Report};
use crate::turn::Turn;
use crate::{files, job};

type GoOn<'a> = &'a dyn Fn() -> ControlFlow<()>;
type Filters<'py> = Bound<'py, PyDict>;

/// A file of played games, found by position, player, event and date. The first import makes it.
///
/// The filters are the keywords player, color, against, event, since, until, result, opening_rule,
/// rule and size. Each call opens the file and closes it again, so there is nothing to close.
#[pyclass(module = "nacre", frozen)]
pub struct Archive(FilePath);

#[pymethods]
impl Archive {
    #[new]
    fn new(path: FilePath) -> PyResult<Self> {
        path.absolute().map(Self)
    }

    /// Adds the games of files and folders. The keywords are those of `read`.
    ///
    /// A game that cannot be read is listed in the result's `failed`. Ctrl-C keeps what was read.
    #[pyo3(signature = (*paths, rule=None, size=None, format=None, encoding=None))]
    fn import_files<'py>(
        &self,
        py: Python<'py>,
        paths: &Bound<'py, PyAny>,
        rule: Option<Named<Rule>>,
        size: Option<BoardSize>,
        format: Option<Named<Format>>,
        encoding: Option<Charset>,
    ) -> PyResult<Report<'py>> {
        let paths =
            args::each(paths, |path| Ok(path.extract::<FilePath>()?.existing()?.to_owned()))?;
        let options = files::options(rule, size, format, encoding);
        let imported =
            self.with(py, true, |archive, go_on| archive.import(&paths, &options, |_| go_on()))?;
        errors::warn(py, &self.0, &imported.warnings)?;
        report::of(py, "Imported", &imported)
    }

    /// Lists the games that pass the filters and reached the position, by any order of moves and in
    /// any symmetry. The newest come first, with their moves turned to fit the position.
    #[pyo3(signature = (position=None, *, limit=None, **filters))]
    fn find<'py>(
        &self,
        py: Python<'py>,
        position: Option<Position>,
        limit: Option<i64>,
        filters: Option<&Filters<'py>>,
    ) -> PyResult<Report<'py>> {
        let limit = args::at_least("limit", limit, 0)?.unwrap_or(usize::MAX);
        let (position, filter) = (position.as_ref().map(Position::plain), filter(filters)?);
        let found = self.with(py, false, |archive, _| archive.find(position, &filter, limit));
        report::of(py, "Found", &found?)
    }

    /// What was played next in a position, the most played first.
    #[pyo3(signature = (position, **filters))]
    fn explore<'py>(
        &self,
        py: Python<'py>,
        position: Position,
        filters: Option<&Filters<'py>>,
    ) -> PyResult<Report<'py>> {
        let filter = filter(filters)?;
        let explored =
            self.with(py, false, |archive, _| archive.explore(position.plain(), &filter));
        report::of(py, "Explored", &explored?)
    }

    /// A player's results and repertoire with each colour.
    #[pyo3(signature = (name, **filters))]
    fn player<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        filters: Option<&Filters<'py>>,
    ) -> PyResult<Report<'py>> {
        let filter = filter(filters)?;
        report::of(py, "Player", &self.with(py, false, |archive, _| archive.player(name, &filter))?)
    }

    /// The game with that id, whole. Raises KeyError if there is none.
    fn game(&self, py: Python<'_>, id: GameId) -> PyResult<Game> {
        self.with(py, false, |archive, _| archive.record(id)).map(Game)
    }

    /// The games that `find` lists, whole and as they were played.
    #[pyo3(signature = (position=None, **filters))]
    fn games(
        &self,
        py: Python<'_>,
        position: Option<Position>,
        filters: Option<&Filters<'_>>,
    ) -> PyResult<Vec<Game>> {
        let (position, filter) = (position.as_ref().map(Position::plain), filter(filters)?);
        let mut games = Vec::new();
        self.with(py, false, |archive, go_on| {
            archive.for_each_game(position, &filter, |_, record| {
                games.push(Game(record));
                go_on()
            })
        })?;
        Ok(games)
    }

    /// Writes the games that `find` gives to a game file or a .csv table, and counts them.
    #[pyo3(signature = (path, position=None, *, force=false, **filters))]
    fn export(
        &self,
        py: Python<'_>,
        path: FilePath,
        position: Option<Position>,
        force: bool,
        filters: Option<&Filters<'_>>,
    ) -> PyResult<u64> {
        let format = match path.has_extension("csv") {
            true => ExportFormat::Csv,
            false => ExportFormat::Games(files::target(&path, None, None)?),
        };
        let (position, filter) = (position.as_ref().map(Position::plain), filter(filters)?);
        let output = path.output(Kind::UserWork, force)?;
        let exported = self.with(py, false, |archive, _| {
            archive.export(&output, format, &archive.ids(position, &filter, usize::MAX)?)
        })?;
        errors::warn(py, &path, &exported.warnings).map(|()| exported.games)
    }

    /// Removes the games with those ids, or none of them if one is not there, and counts them.
    #[pyo3(signature = (*ids))]
    fn remove(&self, py: Python<'_>, ids: &Bound<'_, PyAny>) -> PyResult<u64> {
        let ids: Vec<GameId> = args::each(ids, |id| id.extract())?;
        self.0.existing()?;
        Ok(self.with(py, true, |archive, _| archive.remove_games(&ids))?.removed)
    }

    /// Removes the games that came from those files or folders alone, and counts them.
    #[pyo3(signature = (*paths))]
    fn remove_files(&self, py: Python<'_>, paths: &Bound<'_, PyAny>) -> PyResult<u64> {
        let paths = args::each(paths, |path| Ok(path.extract::<FilePath>()?.0))?;
        self.0.existing()?;
        Ok(self.with(py, true, |archive, _| archive.remove_files(&paths))?.removed)
    }

    fn __getnewargs__(&self) -> (&std::ffi::OsStr,) {
        (self.0.as_os_str(),)
    }

    fn __repr__(&self) -> String {
        format!("Archive({:?})", &*self.0)
    }
}

impl Archive {
    /// Does a job on the open archive. A long one asks now and then whether to go on.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        to_write: bool,
        job: impl FnOnce(&archive::Archive, GoOn<'_>) -> Result<T, ArchiveError> + Send,
    ) -> PyResult<T> {
        let path = if to_write { &self.0 } else { self.0.existing()? };
        let open = if to_write { archive::Archive::open_to_write } else { archive::Archive::open };
        let (_turn, control) = (Turn::take(py, path)?, Control::new());
        let go_on = || match control.is_stopped() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        job::run(py, &control, || job(&open(path)?, &go_on))?.map_err(|cause| self.fault(cause))
    }

    fn fault(&self, cause: ArchiveError) -> PyErr {
        match cause {
            ArchiveError::File(cause) => errors::in_file::<StoreError>(&self.0, cause),
            ArchiveError::Input(path, cause) => errors::os(&path, &cause),
            ArchiveError::Save(cause) => errors::unsaved(cause),
            ArchiveError::Format(cause) => FormatError::new_err(cause.to_string()),
            ArchiveError::UnknownGame(_) => PyKeyError::new_err(cause.to_string()),
            _ => errors::value(cause),
        }
    }
}

fn filter(filters: Option<&Filters<'_>>) -> PyResult<Filter> {
    let mut filter = Filter::default();
    for (name, value) in filters.into_iter().flat_map(|filters| filters.iter()) {
        // A year may be a number, and a day a `datetime.date`.
        let date = || value.str()?.extract().map(|date: Named<_>| Some(date.0));
        match name.extract::<String>()?.as_str() {
            _ if value.is_none() => {}
            "player" => filter.player = value.extract()?,
            "color" => filter.color = Some(value.extract::<Named<_>>()?.0),
            "against" => filter.against = value.extract()?,
            "event" => filter.event = value.extract()?,
            "since" => filter.since = date()?,
            "until" => filter.until = date()?,
            "result" => filter.result = Some(value.extract::<Named<_>>()?.0),
            "opening_rule" => filter.opening_rule = Some(value.extract::<Named<_>>()?.0),
            "rule" => filter.rule = Some(value.extract::<Named<_>>()?.0),
            "size" => filter.size = Some(value.extract::<BoardSize>()?.0),
            other => return Err(PyTypeError::new_err(format!("there is no filter {other:?}"))),
        }
    }
    Ok(filter)
}

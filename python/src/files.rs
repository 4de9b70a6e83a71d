//! Reading and writing game files.

use std::fs::File;
use std::path::Path;

use nacre::Rule;
use nacre::formats::{self, Format, GameFile, ReadOptions, Target};
use nacre::store::save::Kind;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::args::{BoardSize, Charset, FilePath, Named};
use crate::errors::{self, FormatError};
use crate::game::{self, Game};
use crate::turn::Turn;

/// Reads the games of a file in any format that Nacre knows, also inside .gz or .zip.
///
/// The keywords override what the file says. A bad game is left out with a FileWarning. Raises
/// FormatError if no game is sound.
#[pyfunction]
#[pyo3(signature = (path, *, rule=None, size=None, format=None, encoding=None))]
pub fn read(
    py: Python<'_>,
    path: FilePath,
    rule: Option<Named<Rule>>,
    size: Option<BoardSize>,
    format: Option<Named<Format>>,
    encoding: Option<Charset>,
) -> PyResult<Vec<Game>> {
    let options = options(rule, size, format, encoding);
    let turn = Turn::take(py, &path)?;
    let file = File::open(&*path).map_err(|cause| errors::os(&path, &cause))?;
    let games = py.detach(|| formats::read(file, &path, &options));
    drop(turn);
    sound_games(py, &path, games)
}

/// As `read`, for a file's content, a pasted record or a link that holds its moves.
#[pyfunction]
#[pyo3(signature = (content, *, rule=None, size=None, format=None, encoding=None))]
pub fn parse(
    py: Python<'_>,
    content: &Bound<'_, PyAny>,
    rule: Option<Named<Rule>>,
    size: Option<BoardSize>,
    format: Option<Named<Format>>,
    encoding: Option<Charset>,
) -> PyResult<Vec<Game>> {
    let mut options = options(rule, size, format, encoding);
    let bytes = match content.extract::<PyBackedBytes>() {
        Ok(bytes) => bytes.to_vec(),
        Err(_) => {
            // Text is decoded already, whatever encoding it declares.
            options.encoding = formats::charset::named(b"utf-8");
            content.extract::<PyBackedStr>()?.as_bytes().to_vec()
        }
    };
    let file = py.detach(|| formats::read(&bytes[..], Path::new(""), &options));
    sound_games(py, Path::new("the text"), file)
}

/// Writes a Game or a Position, or an iterable of them, in `format` or that of the extension.
///
/// What the format cannot hold is named in a FileWarning. Raises FileExistsError if the file holds
/// anything, unless `force` is given. A book or an archive is never replaced.
#[pyfunction]
#[pyo3(signature = (path, games, *, format=None, encoding=None, force=false))]
pub fn write(
    py: Python<'_>,
    path: FilePath,
    games: &Bound<'_, PyAny>,
    format: Option<Named<Format>>,
    encoding: Option<Charset>,
    force: bool,
) -> PyResult<()> {
    let (target, output) = (target(&path, format, encoding)?, path.output(Kind::UserWork, force)?);
    let records = game::records(games)?;
    let written = py.detach(|| target.write(&records));
    let written = written.map_err(|cause| errors::in_file::<FormatError>(&path, cause))?;
    errors::warn(py, &path, &written.warnings)?;
    py.detach(|| output.write(&written.bytes)).map_err(errors::unsaved)
}

pub fn options(
    rule: Option<Named<Rule>>,
    size: Option<BoardSize>,
    format: Option<Named<Format>>,
    encoding: Option<Charset>,
) -> ReadOptions {
    let mut options = ReadOptions::default();
    (options.rule, options.size) = (rule.map(|it| it.0), size.map(|it| it.0));
    (options.format, options.encoding) = (format.map(|it| it.0), encoding.map(|it| it.0));
    options
}

pub fn target(
    path: &Path,
    format: Option<Named<Format>>,
    encoding: Option<Charset>,
) -> PyResult<Target> {
    let format = format.map(|it| it.0).or_else(|| Format::of_extension(path));
    let unnamed = || errors::in_file::<FormatError>(path, "name its format with format=");
    let mut target = Target::new(format.ok_or_else(unnamed)?);
    target.encoding = encoding.map(|it| it.0);
    Ok(target)
}

fn sound_games(
    py: Python<'_>,
    name: &Path,
    file: Result<GameFile, formats::FormatError>,
) -> PyResult<Vec<Game>> {
    let refusal = |cause| errors::in_file::<FormatError>(name, cause);
    let file = file.map_err(refusal)?;
    let (mut games, mut faults) = (Vec::new(), Vec::new());
    for game in file.games {
        match game {
            Ok(record) => games.push(Game(record)),
            Err(cause) => faults.push(cause),
        }
    }
    if games.is_empty() {
        return Err(refusal(faults.swap_remove(0)));
    }
    errors::warn(py, name, &file.warnings)?;
    errors::warn(py, name, &faults)?;
    Ok(games)
}

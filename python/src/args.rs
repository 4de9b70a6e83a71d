//! Arguments that several calls share.

use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use nacre::formats::{Encoding, charset};
use nacre::game::clock;
use nacre::store::save::{Kind, Output, Replace};
use nacre::{Engine, Size};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors;

/// A value that is given by its name, such as a rule.
#[derive(Clone, Copy, Default)]
pub struct Named<T>(pub T);

impl<T: FromStr<Err: Display>> FromPyObject<'_, '_> for Named<T> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        given.extract::<PyBackedStr>()?.parse().map(Self).map_err(errors::value)
    }
}

/// `15`, `(20, 15)` or `"20x15"`.
#[derive(Clone, Copy)]
pub struct BoardSize(pub Size);

impl FromPyObject<'_, '_> for BoardSize {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = (given.extract::<String>())
            .or_else(|_| given.extract::<i64>().map(|side| side.to_string()))
            .or_else(|_| {
                given.extract().map(|[width, height]: [i64; 2]| format!("{width}x{height}"))
            })
            .map_err(|_| PyTypeError::new_err("a size is a number, or a width and a height"))?;
        text.parse().map(Self).map_err(errors::value)
    }
}

/// Seconds, or a duration as the command line takes it. Infinity is no limit.
#[derive(Clone, Copy)]
pub struct Time(pub Option<Duration>);

impl FromPyObject<'_, '_> for Time {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = match given.extract::<String>() {
            Ok(text) => text,
            Err(_) => match given.extract::<f64>()? {
                f64::INFINITY => return Ok(Self(None)),
                seconds => seconds.to_string(),
            },
        };
        clock::duration(&text).map(|time| Self(Some(time))).map_err(errors::value)
    }
}

impl Time {
    /// The time that was given, or the usual one if there is no other limit either.
    pub fn limit(given: Option<Self>, has_other_limit: bool, usual: Duration) -> Option<Duration> {
        given.map_or((!has_other_limit).then_some(usual), |time| time.0)
    }
}

/// The name of a character set.
#[derive(Clone, Copy)]
pub struct Charset(pub &'static Encoding);

impl FromPyObject<'_, '_> for Charset {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let name = given.extract::<String>()?;
        let unknown = || errors::value(format!("{name:?} is not a character set (such as gbk)"));
        charset::named(name.as_bytes()).map(Self).ok_or_else(unknown)
    }
}

/// A `str` or an `os.PathLike`.
#[derive(Clone)]
pub struct FilePath(pub PathBuf);

impl FromPyObject<'_, '_> for FilePath {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        // Encoded here first, so that a name that the system cannot have is an exception.
        given.py().import("os")?.call_method1("fsencode", (given,))?;
        let path: PathBuf = given.extract()?;
        // To the library a bare dash is standard input.
        Ok(Self(if path == Path::new("-") { Path::new(".").join(path) } else { path }))
    }
}

impl Deref for FilePath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl FilePath {
    /// The path, or the `OSError` that says why nothing is there.
    pub fn existing(&self) -> PyResult<&Path> {
        self.metadata().map(|_| &**self).map_err(|cause| errors::os(self, &cause))
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        self.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }

    /// The path, fixed against a later change of the current folder.
    pub fn absolute(&self) -> PyResult<Self> {
        std::path::absolute(&**self).map(Self).map_err(|cause| errors::os(self, &cause))
    }

    /// Checks an output. Call it before the work starts.
    pub fn output(&self, kind: Kind, force: bool) -> PyResult<Output> {
        let replace = if force { Replace::Forced } else { Replace::SameKind };
        Output::new(self, kind, replace, &[]).map_err(errors::unsaved)
    }
}

/// A whole number within its range. Taking any `i64` lets the error name the argument.
pub fn within<T: TryFrom<i64>>(name: &str, given: i64, range: RangeInclusive<i64>) -> PyResult<T> {
    let number = T::try_from(given).ok().filter(|_| range.contains(&given));
    number.ok_or_else(|| {
        errors::value(match range.into_inner() {
            (least, _) if given < least => format!("{name} is {given}, but the least is {least}"),
            (_, most) if given > most => format!("{name} is {given}, but the most is {most}"),
            _ => format!("{name} is {given}, which is too large"),
        })
    })
}

/// An optional number with a least value.
pub fn at_least<T: TryFrom<i64>>(
    name: &str,
    given: Option<i64>,
    least: i64,
) -> PyResult<Option<T>> {
    given.map(|given| within(name, given, least..=i64::MAX)).transpose()
}

/// That many threads, or one for each core.
pub fn threads(given: Option<i64>) -> PyResult<usize> {
    let most = Engine::MAX_THREADS as i64;
    given.map_or(Ok(Engine::usable_threads()), |given| within("threads", given, 1..=most))
}

/// Each item of an iterable. Its stated length is not trusted with an allocation.
pub fn each<'py, T>(
    given: &Bound<'py, PyAny>,
    mut convert: impl FnMut(Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    for item in given.try_iter()? {
        given.py().check_signals()?;
        items.push(convert(item?)?);
    }
    Ok(items)
}

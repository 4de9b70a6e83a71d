//! Results, which reach Python in the JSON form that the command line prints.

use pyo3::prelude::*;
use serde::Serialize;

use crate::errors;

pub type Report<'py> = Bound<'py, PyAny>;

/// An instance of that class of `nacre.results`.
pub fn of<'py>(py: Python<'py>, class: &str, result: &impl Serialize) -> PyResult<Report<'py>> {
    py.import("nacre.results")?.call_method1(class, (plain(py, result)?,))
}

/// Dicts and lists, as `json.loads` gives them.
pub fn plain<'py>(py: Python<'py>, result: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    let json = serde_json::to_string(result).map_err(errors::value)?;
    py.import("json")?.call_method1("loads", (json,))
}

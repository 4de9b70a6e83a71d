//! The package's exceptions, and the library's errors as those.

use std::ffi::CString;
use std::fmt::Display;
use std::io;
use std::path::Path;

use nacre::store::save::{Cause, SaveError};
use pyo3::exceptions::{PyFileExistsError, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::{PyTypeInfo, create_exception};

create_exception!(nacre, MoveError, PyValueError, "A move cannot be read or cannot be played.");
create_exception!(nacre, FormatError, PyValueError, "A file's content cannot be read or written.");
create_exception!(nacre, StoreError, PyOSError, "A book or an archive cannot be used.");
create_exception!(nacre, FileWarning, PyUserWarning, "Something was assumed, skipped or left out.");

pub fn value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn bad_move(cause: impl Display) -> PyErr {
    MoveError::new_err(cause.to_string())
}

/// An exception of that type, which names a file.
pub fn in_file<E: PyTypeInfo>(path: &Path, cause: impl Display) -> PyErr {
    PyErr::new::<E, _>(format!("{}: {cause}", path.display()))
}

/// The `OSError` that suits the cause, such as `FileNotFoundError`.
pub fn os(path: &Path, cause: &io::Error) -> PyErr {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into()
}

pub fn unsaved(error: SaveError) -> PyErr {
    match &error.cause {
        Cause::Unwritable(cause) | Cause::Failed(cause) => os(&error.path, cause),
        Cause::Occupied(_) => {
            PyFileExistsError::new_err(format!("{error}; give force=True to replace it"))
        }
        _ => PyFileExistsError::new_err(error.to_string()),
    }
}

/// Issues a `FileWarning` for each, which fails if the user has made warnings errors.
pub fn warn(py: Python<'_>, path: &Path, warnings: &[impl Display]) -> PyResult<()> {
    warnings.iter().try_for_each(|warning| {
        let text = format!("{}: {warning}", path.display()).replace('\0', " ");
        PyErr::warn(py, &py.get_type::<FileWarning>(), &CString::new(text)?, 1)
    })
}

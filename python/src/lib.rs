//! The extension module of the Python package: arguments in, library calls, results out.
//!
//! Doc comments on what Python sees are its docstrings. `nacre/_nacre.pyi` has the types.

#![allow(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

mod archive;
mod args;
mod arrays;
mod batch;
mod book;
mod engine;
mod errors;
mod files;
mod game;
mod job;
mod moves;
mod position;
mod puzzles;
mod report;
mod review;
mod shard;
mod solve;
mod turn;

use pyo3::prelude::*;

#[pymodule]
mod _nacre {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        archive::Archive,
        batch::Batch,
        book::Book,
        engine::Engine,
        errors::{FileWarning, FormatError, MoveError, StoreError},
        files::{parse, read, write},
        game::Game,
        position::Position,
        puzzles::puzzles,
        review::review,
        shard::ShardWriter,
        solve::{defences, solve, verify},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // The numpy crate would import it at first use, and panic if that failed.
        module.py().import("numpy")?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}

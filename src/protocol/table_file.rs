//! Keeps the transposition table in a file.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::engine::Engine;
use crate::store::save::{Cause, Kind, Output, Replace};

/// Replaces only an earlier dump.
pub fn dump(engine: &Engine, path: &Path) -> Result<(), Cause> {
    let output = Output::new(path, Kind::HashDump, Replace::SameKind, &[]);
    let written = output.and_then(|output| output.write_with(|file| engine.dump_table(file)));
    written.map_err(|error| error.cause)
}

pub fn load(engine: &mut Engine, path: &Path) -> io::Result<()> {
    engine.load_table(File::open(path)?)
}

//! Keeps the transposition table in a file.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process;

use crate::engine::Engine;

/// Writes beside the file and renames, so that a failure leaves an earlier dump whole.
pub fn dump(engine: &Engine, path: &Path) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.tmp", process::id()));
    let file = File::create_new(&draft)?;
    let written = engine.dump_table(&file).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub fn load(engine: &mut Engine, path: &Path) -> io::Result<()> {
    engine.load_table(File::open(path)?)
}

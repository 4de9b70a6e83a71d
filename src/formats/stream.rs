//! Reading a file's games one by one, in memory that does not grow with their number.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use super::error::FormatError;
use super::file::{ReadOptions, Reading};
use super::limits::MAX_LIBRARY_BYTES;
use super::text;
use crate::game::Record;

/// Gives `visit` each game of a file, or of standard input if the path is `-`, with the number of
/// the file's bytes that have been read. It returns the warnings. After an error, the games that
/// were visited are still sound.
///
/// ```
/// use std::ops::ControlFlow;
/// use nacre::formats::{self, ReadOptions};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.sgf");
/// std::fs::write(&path, "(;GM[4];B[hh])(;GM[4];B[hh];W[ig])")?;
/// let mut moves = 0;
/// formats::for_each_game(&path, &ReadOptions::default(), |game, _| {
///     moves += game.map_or(0, |game| game.moves().len());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(moves, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn for_each_game(
    path: &Path,
    options: &ReadOptions,
    mut visit: impl FnMut(Result<Record, FormatError>, u64) -> ControlFlow<()>,
) -> Result<Vec<String>, FormatError> {
    let file = if path != "-" && path.is_file() { File::open(path)? } else { copy_of_pipe(path)? };
    let mut sink = |game| visit(game, (&file).stream_position().unwrap_or_default());
    Reading::new(options, Some(&mut sink)).stream(&file, path)
}

/// A pipe cannot be read twice.
fn copy_of_pipe(path: &Path) -> Result<File, FormatError> {
    let (mut pipe, limit) = (text::open(path)?, MAX_LIBRARY_BYTES as u64);
    let mut copy = tempfile::tempfile()?;
    let length = io::copy(&mut pipe.by_ref().take(limit + 1), &mut copy)?;
    if length > limit { Err(text::too_long()) } else { Ok(copy) }
}

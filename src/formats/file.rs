//! Reading a game file of any format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::collector::Collector;
use super::limits::{MAX_LIBRARY_BYTES, MEGABYTE};
use super::{
    Format, FormatError, charset, detect, diagram, lists, piskvork, pos, renlib, rif, sav, sgf,
    text,
};
use crate::game::Record;
use crate::game::{Rule, Size};

/// What the user says about a file. Whatever is given overrides the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub format: Option<Format>,
    pub encoding: Option<&'static Encoding>,
    pub rule: Option<Rule>,
    /// The rule for a file that names none.
    pub default_rule: Option<Rule>,
    pub size: Option<Size>,
    /// Keeps only this game, counted from 1.
    pub game: Option<usize>,
    /// Without `game`, keeps only the first.
    pub first_only: bool,
    /// Ends the main line after this move.
    pub last_move: Option<usize>,
}

#[derive(Debug)]
pub struct GameFile {
    /// The format that was read.
    pub format: Format,
    /// How many games the file holds.
    pub count: usize,
    /// The games asked for, of which there is at least one. Every line of a record can be played.
    pub games: Vec<Result<Record, FormatError>>,
    /// What was assumed or skipped. The caller names the file.
    pub warnings: Vec<String>,
}

/// Enough of a file to tell whether it may be a library.
pub(super) const HEAD_BYTES: u64 = 1 << 16;

/// Reads a file, or standard input if the path is `-`.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<GameFile, FormatError> {
    read(open(path)?, path, options)
}

/// The name helps only where the content leaves doubt.
pub fn read(
    source: impl Read,
    name: &Path,
    options: &ReadOptions,
) -> Result<GameFile, FormatError> {
    let bytes = load(source, options.format)?;
    let by_extension = Format::of_extension(name);
    let mut games = Collector::new(name, options);
    let format = match options.format.or_else(|| detect::binary(&bytes, by_extension)) {
        Some(format) => format,
        None => detect::text(&text::glimpse(&bytes), by_extension)?,
    };
    let read_text = match format {
        Format::Lib => return renlib::read(&bytes, &mut games).and_then(|()| games.finish(format)),
        Format::Pos => return pos::read(&bytes, &mut games).and_then(|()| games.finish(format)),
        Format::Sgf => sgf::read,
        Format::Psq => piskvork::read_psq,
        Format::Rec => piskvork::read_rec,
        Format::Sav => sav::read,
        Format::Rif => rif::read,
        Format::Offset => lists::read_offsets,
        Format::Moves => lists::read_moves,
        Format::Diagram => diagram::read,
    };
    let (text, warning) = charset::decode(bytes, options.encoding).map_err(FormatError::new)?;
    games.warn_of_file(warning);
    read_text(&text, &mut games)?;
    games.finish(format)
}

/// The text of an SGF file, or of standard input, for [`sgf::Reader`].
pub fn read_sgf_text(path: &Path) -> Result<String, FormatError> {
    let bytes = load(open(path)?, None)?;
    Ok(charset::decode(bytes, None).map_err(FormatError::new)?.0)
}

pub fn open(path: &Path) -> Result<Box<dyn Read>, FormatError> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(FormatError::new)?;
    let is_too_long = file.metadata().is_ok_and(|it| it.len() > MAX_LIBRARY_BYTES as u64);
    if is_too_long { Err(too_long()) } else { Ok(Box::new(file)) }
}

/// Reads within the limits of the kind of file that the first bytes show.
fn load(mut source: impl Read, format: Option<Format>) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).map_err(FormatError::new)?;
    if (bytes.len() as u64) < HEAD_BYTES {
        return Ok(bytes);
    }
    let format = format
        .or_else(|| detect::binary(&bytes, None))
        .or_else(|| detect::markup(&text::glimpse(&bytes)));
    if !format.is_some_and(Format::is_library) {
        return text::read_within_limits(bytes.chain(source)).map_err(FormatError::new);
    }
    source.take(MAX_LIBRARY_BYTES as u64).read_to_end(&mut bytes).map_err(FormatError::new)?;
    if bytes.len() > MAX_LIBRARY_BYTES { Err(too_long()) } else { Ok(bytes) }
}

fn too_long() -> FormatError {
    FormatError::new(format!("it is longer than {} MB", MAX_LIBRARY_BYTES / MEGABYTE))
}

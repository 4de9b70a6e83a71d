//! Reading a game file of any format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::collector::Collector;
use super::{Format, FormatError, move_list, sgf, text};
use crate::game::Record;
use crate::rules::{Rule, Size};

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
    /// Ends the main line after this move.
    pub last_move: Option<usize>,
}

#[derive(Debug)]
pub struct GameFile {
    pub format: Format,
    /// How many games the file holds.
    pub count: usize,
    /// The games asked for, of which there is at least one. Every line of a record can be played.
    pub games: Vec<Result<Record, FormatError>>,
    /// What was assumed or skipped. The caller names the file.
    pub warnings: Vec<String>,
}

/// Reads a file, or standard input if the path is `-`.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<GameFile, FormatError> {
    if path == "-" {
        return read(io::stdin(), options);
    }
    read(File::open(path).map_err(FormatError::new)?, options)
}

pub fn read(source: impl Read, options: &ReadOptions) -> Result<GameFile, FormatError> {
    let text = text::read(source).map_err(FormatError::new)?;
    let is_sgf = sgf::Reader::new(&text).next().is_some();
    let format = options.format.unwrap_or(if is_sgf { Format::Sgf } else { Format::Moves });
    let mut games = Collector::new(options);
    match format {
        Format::Sgf => sgf::read(&text, &mut games)?,
        Format::Moves => {
            let moves = move_list::parse(&text).map_err(FormatError::new)?;
            let size = options.size.unwrap_or_default();
            games.add(Ok(Record::from_moves(Rule::default(), size, moves)), None)?;
        }
    }
    games.finish(format)
}

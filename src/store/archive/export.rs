//! Writing the games that were found to a file.

use std::io::{self, Write};

use super::error::{ArchiveError, Result};
use super::find::FoundGame;
use super::storage::{Archive, GameId};
use crate::formats::{Format, Target, move_list, sgf};
use crate::store::save::Output;

/// What an export writes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A game file. Only SGF holds every game whole.
    Games(Target),
    /// A table for a spreadsheet, with a row for each game.
    Csv,
}

/// What was written. It serialises as `nacre games export --json` prints it.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Exported {
    /// The number of games.
    pub games: u64,
    /// What the format could not hold. The caller names the file.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub warnings: Vec<String>,
}

impl Archive {
    /// Writes those games as they were imported, in the order of their ids. With no game, or with
    /// several for a format that holds one, it writes no file.
    pub fn export(&self, file: &Output, format: ExportFormat, ids: &[GameId]) -> Result<Exported> {
        let (mut ids, mut warnings) = (ids.to_vec(), Vec::new());
        ids.sort_unstable();
        ids.dedup();
        self.file.reading(|| match format {
            _ if ids.is_empty() => Err(ArchiveError::Refused("no game fits".into())),
            ExportFormat::Csv => write_each(file, CSV_HEADING, &ids, |id| {
                csv_row(&FoundGame::new(id, &self.record(id)?))
            }),
            ExportFormat::Games(Target { format: Format::Sgf, .. }) => {
                write_each(file, "", &ids, |id| Ok(sgf::write(&self.record(id)?).into()))
            }
            ExportFormat::Games(target) if ids.len() > 1 && !target.holds_several() => {
                let (format, count) = (target.format, ids.len());
                Err(ArchiveError::Refused(format!("{format} holds one game, but {count} fit")))
            }
            ExportFormat::Games(target) => {
                let games = ids.iter().map(|&id| self.record(id)).collect::<Result<Vec<_>>>()?;
                let written = target.write(&games)?;
                warnings = written.warnings;
                Ok(file.write(&written.bytes)?)
            }
        })?;
        Ok(Exported { games: ids.len() as u64, warnings })
    }
}

/// Holds one game in memory at a time.
fn write_each(
    file: &Output,
    heading: &str,
    ids: &[GameId],
    bytes_of: impl Fn(GameId) -> Result<Vec<u8>>,
) -> Result {
    let mut fault = None;
    let written = file.write_with(|out: &mut dyn Write| {
        out.write_all(heading.as_bytes())?;
        ids.iter().try_for_each(|&id| match bytes_of(id) {
            Ok(bytes) => out.write_all(&bytes),
            Err(cause) => Err(io::Error::other(fault.insert(cause).to_string())),
        })
    });
    fault.map_or_else(|| Ok(written?), Err)
}

/// Spreadsheets need the byte order mark to read the file as UTF-8.
const CSV_HEADING: &str = "\u{feff}id,black,white,result,date,event,opening_rule,rule,size,moves\n";

fn csv_row(game: &FoundGame) -> Result<Vec<u8>> {
    // A spreadsheet would run such a text as a formula.
    let text = |text: &str| match text.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{text}"),
        false => text.to_owned(),
    };
    let cells = [
        game.id.to_string(),
        text(&game.black),
        text(&game.white),
        game.result.map(|it| it.to_string()).unwrap_or_default(),
        game.date.clone(),
        text(&game.event),
        game.opening_rule.clone(),
        game.rule.to_string(),
        game.size.to_string(),
        move_list::write(&game.moves),
    ];
    // Quotes keep a cell whole where the spreadsheet also splits at semicolons or tabs.
    let mut row =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    row.write_record(cells).expect("writing to memory cannot fail");
    Ok(row.into_inner().expect("writing to memory cannot fail"))
}

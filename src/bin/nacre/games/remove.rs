//! `nacre games remove`: taking games out of the archive.

use std::path::PathBuf;

use super::file::ArchiveFile;
use crate::{Result, output};
use nacre::store::archive::{GameId, Removed};

const EXAMPLES: &str = "Examples:
  nacre games remove --id 120,121
  nacre games remove old-results.zip";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Remove the games that came from these files or folders alone; the files are not touched
    #[arg(value_name = "FILE_OR_FOLDER", required_unless_present = "id")]
    files: Vec<PathBuf>,
    /// Remove the games with these ids, which `find` shows
    #[arg(long, value_name = "N", value_delimiter = ',', conflicts_with = "files")]
    id: Vec<GameId>,
    #[command(flatten)]
    archive: ArchiveFile,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    // Opening to write would make an archive of a mistyped name.
    args.archive.open()?;
    let archive = args.archive.open_to_write()?;
    let done = match args.id[..] {
        [] => archive.remove_files(&args.files),
        _ => archive.remove_games(&args.id),
    };
    let done @ Removed { removed, kept, .. } = done.map_err(args.archive.fault())?;
    if args.json {
        return Ok(output::json(&done)?);
    }
    output::print(format_args!("Removed: games {removed}\n"))?;
    if kept > 0 {
        output::print(format_args!("Kept: games {kept}, which also came from other files\n"))?;
    }
    Ok(())
}

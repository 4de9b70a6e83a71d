//! `nacre book import`: another file's analysis, added in one transaction.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;

use super::file::{BookFile, fault, warn};
use crate::position::{FileArgs, file_name};
use crate::{Error, Result, output};
use nacre::store::book::{Changes, Import, ImportOptions};
use nacre::store::save;

const EXAMPLES: &str = "Examples:
  nacre book import rapfi.db --source \"Rapfi 2025\"
  nacre book import openings.lib --encoding gbk --book renju.book
  nacre book import laptop.book";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .db file, a game file, a Nacre book, or - for standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    #[command(flatten)]
    book: BookFile,
    /// Whose values a .db file holds; the book keeps one value from each name
    #[arg(long, value_name = "NAME", default_value = ImportOptions::DB_SOURCE, value_parser = NonEmptyStringValueParser::new())]
    source: String,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Game files")]
    file: FileArgs,
}

pub fn run(args: &Args) -> Result {
    let (name, path) = (file_name(&args.input), &args.book.path);
    if save::is_same_file(path, &args.input) {
        return Err(Error::in_file(name, "a book cannot be imported into itself"));
    }
    // Reading may take long, so a book that would be refused is refused first.
    save::check_writable(path).map_err(|cause| Error::in_file(path, cause))?;
    if path.exists() {
        args.book.open()?.check().map_err(args.book.fault())?;
    }
    // No signal is caught. An import is one transaction, so there is never a part to save.
    let mut options = ImportOptions::default();
    (options.read, options.source) = (args.file.options(), args.source.clone());
    let import = Import::read(&args.input, &options).map_err(|cause| fault(name, cause))?;
    warn(name, &import.warnings);
    import.bad_games.iter().for_each(|cause| output::error(Error::in_file(name, cause)));
    let changes = args.book.open_to_write()?.import(&import).map_err(args.book.fault())?;
    if args.json {
        output::json(&changes)?;
    } else {
        let Changes { positions, new, changed, .. } = changes;
        output::print(format_args!(
            "Saved: positions {positions}, new {new}, changed {changed}\n"
        ))?;
    }
    match import.bad_games.len() {
        0 => Ok(()),
        bad => Err(Error::Failed(format!("{bad} of {} games were left out", bad + import.games))),
    }
}

//! `nacre book import`: another file's analysis, added whole or not at all.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use serde::Serialize;
use tempfile::NamedTempFile;

use super::{BookFile, fault, warn};
use crate::position::{FileArgs, file_name};
use crate::{Error, Result, output};
use nacre::store::book::import::{self, DB_SOURCE};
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
    /// Whose values a .db file holds; depths are compared only under one name
    #[arg(long, value_name = "NAME", default_value = DB_SOURCE, value_parser = NonEmptyStringValueParser::new())]
    source: String,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "Game files")]
    file: FileArgs,
}

#[derive(Serialize)]
struct Report {
    positions: u64,
    new: u64,
    changed: u64,
}

pub fn run(args: &Args) -> Result {
    let (name, path) = (file_name(&args.input), &args.book.path);
    if save::is_same_file(path, &args.input) {
        return Err(Error::in_file(name, "a book cannot be imported into itself"));
    }
    // Reading may take long, so a book that would be refused is refused first.
    save::check(path, &[]).map_err(|cause| Error::in_file(path, cause))?;
    if path.exists() {
        args.book.open()?.check().map_err(args.book.fault())?;
    }
    let copy = spool(&args.input).map_err(|cause| fault(name, cause.into()))?;
    let input = copy.as_ref().map_or(args.input.as_path(), NamedTempFile::path);
    let read = import::read(input, &args.file.options(), &args.source);
    let read = read.map_err(|cause| fault(name, cause))?;
    warn(name, &read.warnings);
    let tally = args.book.open_to_write()?.absorb(&read.batch).map_err(args.book.fault())?;
    let report = Report { positions: tally.positions, new: tally.new, changed: tally.changed };
    if args.json {
        return Ok(output::json(&report)?);
    }
    let Report { positions, new, changed } = report;
    Ok(output::print(format_args!("Saved: positions {positions}, new {new}, changed {changed}\n"))?)
}

/// A copy of what comes through a pipe, which could not be read twice.
fn spool(path: &Path) -> io::Result<Option<NamedTempFile>> {
    /// More than any real input, so that an endless device cannot fill the disk.
    const MAX_BYTES: u64 = 1 << 30;
    let source: Box<dyn io::Read> = match path {
        _ if path == "-" => Box::new(io::stdin()),
        _ if path.is_file() => return Ok(None),
        _ => Box::new(File::open(path)?),
    };
    let mut copy = NamedTempFile::new()?;
    if io::copy(&mut io::Read::take(source, MAX_BYTES + 1), &mut copy)? > MAX_BYTES {
        return Err(io::Error::other("a pipe may bring 1024 MB at most: name the file instead"));
    }
    Ok(Some(copy))
}

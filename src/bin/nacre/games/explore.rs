//! `nacre games explore`: the moves that were played in a position.

use std::path::{Path, PathBuf};

use super::query::QueryArgs;
use crate::{Error, Result, output};
use nacre::draw::terminal::archive::ExploredView;
use nacre::store::book::Book;

const EXAMPLES: &str = "Examples:
  nacre games explore h8 i9 --rule renju
  nacre games explore h8 h9 i9 --player \"Player A\" --as white --book renju.book";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Show this book's values beside the moves [default: nacre.book, if it is there]
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    query: QueryArgs,
}

pub fn run(Args { book, json, query }: &Args) -> Result {
    let archive = query.archive.open()?;
    let (position, filter) = (query.position(&archive)?, query.filter.filter(&archive)?);
    let mut explored = query.timed(|| archive.explore(&position, &filter))?;
    if explored.result.total == 0 {
        query.warn_of_other_rules(&archive, &position, &filter)?;
    }
    let usual = Some(Path::new(Book::DEFAULT_NAME)).filter(|path| path.exists());
    if let Some(path) = book.as_deref().or(usual) {
        let known = Book::open(path).and_then(|book| book.query(&position));
        explored.result.add_book(&known.map_err(|cause| Error::in_file(path, cause))?);
    }
    let view =
        ExploredView { position: &position, explored: &explored.result, look: output::look() };
    Ok(if *json { output::json(&explored) } else { output::print(view) }?)
}

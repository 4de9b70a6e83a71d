//! `nacre book`: stored analysis, and the `--book` flag of the commands that consult it.

mod export;
mod grow;
mod import;
mod query;

use std::path::{Path, PathBuf};

use super::{Error, Result, output};
use nacre::store::book::{Book, BookError, DEFAULT_NAME, SharedBook};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Extend the book from a position, most useful line first; run it again to go on
    Grow(grow::Args),
    /// Show the moves that the book knows in a position
    Query(query::Args),
    /// Add a Yixin or Rapfi database, a RenLib library, a game file or another book
    Import(import::Args),
    /// Write the book as a Yixin or Rapfi database, a RenLib library or SGF
    Export(export::Args),
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::Grow(args) => grow::run(args),
        Command::Query(args) => query::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
    }
}

#[derive(Debug, clap::Args)]
struct BookFile {
    /// The book
    #[arg(long = "book", id = "book", value_name = "FILE", default_value = DEFAULT_NAME)]
    path: PathBuf,
}

impl BookFile {
    fn open(&self) -> Result<Book> {
        Book::open(&self.path).map_err(self.fault())
    }

    fn open_to_write(&self) -> Result<Book> {
        Book::open_to_write(&self.path).map_err(self.fault())
    }

    fn fault(&self) -> impl Fn(BookError) -> Error {
        |cause| fault(&self.path, cause)
    }
}

/// `--book`, for a command that can do without one.
#[derive(Debug, clap::Args)]
pub struct BookArgs {
    /// Take answers from this book, where it has them
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl BookArgs {
    pub fn path(&self) -> Option<&Path> {
        self.book.as_deref()
    }

    pub fn open(&self) -> Result<Option<SharedBook>> {
        self.path().map(|path| SharedBook::open(path).map_err(|it| fault(path, it))).transpose()
    }

    /// Fails if the book could not be read at some point.
    pub fn check(&self, book: Option<&SharedBook>) -> Result {
        match self.path().zip(book.and_then(SharedBook::take_fault)) {
            Some((path, cause)) => Err(fault(path, cause)),
            None => Ok(()),
        }
    }

    pub fn refuse_for(&self, game: &str) -> Result {
        self.path().map_or(Ok(()), |_| Err(Error::Input(format!("--book: no book holds {game}"))))
    }
}

fn fault(path: &Path, cause: BookError) -> Error {
    match cause {
        BookError::Failed(_) => Error::Failed(format!("{}: {cause}", path.display())),
        _ => Error::in_file(path, cause),
    }
}

fn warn(path: &Path, warnings: &[String]) {
    for warning in warnings {
        output::warning(format_args!("{}: {warning}", path.display()));
    }
}

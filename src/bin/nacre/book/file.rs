//! The `--book` flag, and the messages that name a book or a file.

use std::path::{Path, PathBuf};

use crate::{Error, Result, output};
use nacre::store::book::{Book, BookError, SharedBook};

/// `--book`, for the `book` commands.
#[derive(Debug, clap::Args)]
pub struct BookFile {
    /// The book
    #[arg(long = "book", id = "book", value_name = "FILE", default_value = Book::DEFAULT_NAME)]
    pub path: PathBuf,
}

impl BookFile {
    pub fn open(&self) -> Result<Book> {
        Book::open(&self.path).map_err(self.fault())
    }

    pub fn open_to_write(&self) -> Result<Book> {
        Book::open_to_write(&self.path).map_err(self.fault())
    }

    pub fn fault(&self) -> impl Fn(BookError) -> Error {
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

pub fn fault(path: &Path, cause: BookError) -> Error {
    match cause {
        BookError::Save(cause) => cause.into(),
        BookError::Failed(_) | BookError::Busy | BookError::Changed => {
            Error::Failed(format!("{}: {cause}", path.display()))
        }
        _ => Error::in_file(path, cause),
    }
}

pub fn warn(path: &Path, warnings: &[String]) {
    for warning in warnings {
        output::warning(format_args!("{}: {warning}", path.display()));
    }
}

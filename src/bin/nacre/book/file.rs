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
        check(self.path(), book)
    }

    pub fn refuse_for(&self, game: &str) -> Result {
        self.path().map_or(Ok(()), |_| Err(Error::Input(format!("--book: no book holds {game}"))))
    }
}

/// `--book` and `--save`, for a command whose findings can be kept.
#[derive(Debug, clap::Args)]
pub struct SavingBookArgs {
    #[command(flatten)]
    named: BookArgs,
    /// Add what is found to the book, which is nacre.book unless --book names another
    #[arg(long)]
    save: bool,
}

impl SavingBookArgs {
    pub fn path(&self) -> Option<&Path> {
        self.named.path().or(self.target())
    }

    /// The book that is written to, if any is.
    pub fn target(&self) -> Option<&Path> {
        self.save.then(|| self.named.path().unwrap_or(Book::DEFAULT_NAME.as_ref()))
    }

    /// Call it before the work starts, so that a book that is refused wastes nothing.
    pub fn open(&self) -> Result<Option<SharedBook>> {
        let Some(path) = self.target() else { return self.named.open() };
        Book::open_to_write(path).map(|book| Some(book.into())).map_err(|cause| fault(path, cause))
    }

    /// Makes a change to the book, if `--save` was given.
    pub fn save(
        &self,
        book: Option<&SharedBook>,
        change: impl FnOnce(&Book) -> Result<(), BookError>,
    ) -> Result {
        let Some((path, book)) = self.target().zip(book) else { return Ok(()) };
        book.with(change).map_err(|cause| fault(path, cause))
    }

    /// Fails if the book could not be read at some point.
    pub fn check(&self, book: Option<&SharedBook>) -> Result {
        check(self.path(), book)
    }

    pub fn refuse_for(&self, game: &str) -> Result {
        self.named.refuse_for(game)?;
        self.target().map_or(Ok(()), |_| Err(Error::Input(format!("--save: no book holds {game}"))))
    }
}

fn check(path: Option<&Path>, book: Option<&SharedBook>) -> Result {
    path.zip(book.and_then(SharedBook::take_fault))
        .map_or(Ok(()), |(path, cause)| Err(fault(path, cause)))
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

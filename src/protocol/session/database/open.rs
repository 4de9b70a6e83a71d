//! The book that a board has open. It is opened when it is first needed.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::Position;
use crate::protocol::session::quoted;
use crate::store::book::{Book, BookError};

/// The board waits meanwhile, so another program's long import must not hold an edit for long.
pub const EDIT_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct OpenDatabase {
    /// By `yxsetdatabase`.
    pub(super) named: Option<PathBuf>,
    /// With whether it was opened to be written.
    open: Option<(Book, bool)>,
    /// The position of the last request.
    pub(super) shown: Option<Position>,
    /// The board asks at every move, and should hear of a fault once.
    pub(super) last_fault: Option<String>,
}

impl OpenDatabase {
    pub(super) fn path(&self) -> PathBuf {
        self.named.clone().unwrap_or_else(|| Book::DEFAULT_NAME.into())
    }

    pub(super) fn exists(&self) -> bool {
        self.path().exists()
    }

    pub(super) fn close(&mut self) {
        self.open = None;
    }

    /// Another program may make the book at any time. Until then, the job gets an empty one.
    pub(super) fn read<T>(
        &mut self,
        job: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        if self.open.is_none() && self.exists() {
            self.open = Some((Book::open(&self.path())?, false));
        }
        match &self.open {
            Some((book, _)) => job(book),
            None => job(&Book::temporary()?),
        }
    }

    /// Makes the book if there is none. `timeout` is how long to wait for another program's write.
    pub(super) fn write<T>(
        &mut self,
        timeout: Duration,
        job: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        let writable = self.open.take().filter(|(_, is_writable)| *is_writable);
        let book = match writable {
            Some((book, _)) => book,
            None => Book::open_with_timeout(&self.path(), timeout)?,
        };
        let (book, _) = self.open.insert((book, true));
        book.set_timeout(timeout)?;
        job(book)
    }

    pub(super) fn explain(&self, cause: BookError) -> String {
        format!("the book {}: {cause}", quoted(&self.path()))
    }
}

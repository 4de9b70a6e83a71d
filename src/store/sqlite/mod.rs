//! The SQLite file under a book or an archive: opening it safely, and its transactions.

mod error;
mod file;

use std::cell::{Ref, RefCell};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Transaction, TransactionBehavior};

pub use error::{DatabaseError, Result};
use file::Snapshot;
pub use file::{BUSY_TIMEOUT, SQLITE_MAGIC, Schema, head, scratch};

/// An open file, which any number of programs on one machine may use at once.
pub struct Database {
    schema: &'static Schema,
    /// Replaced when a snapshot goes stale.
    file: RefCell<(Connection, Option<Snapshot>)>,
}

impl Database {
    /// Opens a file to read. That needs no free space and no right to write.
    pub fn open(path: &Path, schema: &'static Schema) -> Result<Self> {
        Ok(Self { schema, file: file::open_to_read(path, schema)?.into() })
    }

    /// Checks the whole file, upgrades an older format, and makes the file if there is none.
    pub fn open_to_write(path: &Path, schema: &'static Schema, timeout: Duration) -> Result<Self> {
        Ok(Self { schema, file: (file::open_to_write(path, schema, timeout)?, None).into() })
    }

    pub fn temporary(schema: &'static Schema) -> Result<Self> {
        Ok(Self { schema, file: (file::temporary(schema)?, None).into() })
    }

    pub fn check(&self) -> Result {
        self.reading_with_retries(|| file::check(&self.db(), self.schema))
    }

    pub fn db(&self) -> Ref<'_, Connection> {
        Ref::map(self.file.borrow(), |file| &file.0)
    }

    /// Does a job on the file as it stands now, whatever others write meanwhile. A snapshot has no
    /// locks to ensure that, so the job fails if the file changes under it.
    pub fn reading<T, E: From<DatabaseError>>(
        &self,
        job: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.try_reading(job).unwrap_or_else(|| Err(DatabaseError::Changed.into()))
    }

    /// As [`Self::reading`], for a job that can start again.
    pub fn reading_with_retries<T, E: From<DatabaseError>>(
        &self,
        job: impl Fn() -> Result<T, E>,
    ) -> Result<T, E> {
        const RETRIES: usize = 20;
        (0..RETRIES).find_map(|_| self.try_reading(&job)).unwrap_or_else(|| self.reading(job))
    }

    /// Does all of a job or none of it. When this returns, the changes are on the disk.
    pub fn writing<T, E: From<DatabaseError>>(
        &self,
        job: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.within(TransactionBehavior::Immediate, job)
    }

    /// Gives nothing if the file changed under a snapshot.
    fn try_reading<T, E: From<DatabaseError>>(
        &self,
        job: impl FnOnce() -> Result<T, E>,
    ) -> Option<Result<T, E>> {
        if !self.db().is_autocommit() {
            return Some(job());
        }
        let stale_path = || {
            let file = self.file.borrow();
            file.1.as_ref().filter(|it| it.is_stale()).map(|it| it.path.clone())
        };
        if let Some(path) = stale_path() {
            match file::open_to_read(&path, self.schema) {
                Ok(file) => self.file.replace(file),
                Err(cause) => return Some(Err(cause.into())),
            };
        }
        let done = self.within(TransactionBehavior::Deferred, job);
        stale_path().is_none().then_some(done)
    }

    fn within<T, E: From<DatabaseError>>(
        &self,
        kind: TransactionBehavior,
        job: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let db = self.db();
        if !db.is_autocommit() {
            return job();
        }
        let transaction = Transaction::new_unchecked(&db, kind).map_err(DatabaseError::from)?;
        let done = job()?;
        transaction.commit().map_err(DatabaseError::from)?;
        Ok(done)
    }
}

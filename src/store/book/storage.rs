//! An open book: its transactions, and reading and writing entries by key.

use std::cell::Ref;
use std::ops::AddAssign;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

use super::entry::Entry;
use super::error::Result;
use super::file::SCHEMA;
use super::key::Key;
use super::row;
use crate::game::{Rule, Size};
use crate::store::sqlite::{BUSY_TIMEOUT, Database};

/// An open book. Any number of programs on one machine may use the file at once. Each change is on
/// the disk when its call returns, and every reader sees it from then on.
pub struct Book {
    file: Database,
}

/// What an import did to a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Changes {
    /// The positions that were read.
    pub positions: u64,
    /// Those that the book lacked.
    pub new: u64,
    /// Those that it had, and that gained a value, a text or a mark.
    pub changed: u64,
}

impl AddAssign for Changes {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.new += other.new;
        self.changed += other.changed;
    }
}

impl Book {
    /// The book that is meant when none is named, in the current folder.
    pub const DEFAULT_NAME: &str = "nacre.book";

    /// Opens a book to read. That needs no free space and no right to write.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { file: Database::open(path, &SCHEMA)? })
    }

    /// Opens a book to read and write, and makes it if there is none. It checks the whole file,
    /// and upgrades an older format. A write waits up to ten minutes for another program's.
    pub fn open_to_write(path: &Path) -> Result<Self> {
        Self::open_with_timeout(path, BUSY_TIMEOUT)
    }

    /// As [`Self::open_to_write`], but waits only this long for another program's write.
    pub fn open_with_timeout(path: &Path, timeout: Duration) -> Result<Self> {
        Ok(Self { file: Database::open_to_write(path, &SCHEMA, timeout)? })
    }

    /// An empty book that lasts only as long as this value.
    pub fn temporary() -> Result<Self> {
        Ok(Self { file: Database::temporary(&SCHEMA)? })
    }

    /// Changes how long a write waits for another program's.
    pub fn set_timeout(&self, timeout: Duration) -> Result {
        Ok(self.db().busy_timeout(timeout)?)
    }

    /// Reads the whole file for damage, which else shows only where it is met.
    pub fn check(&self) -> Result {
        Ok(self.file.check()?)
    }

    /// The number of positions.
    pub fn count(&self) -> Result<u64> {
        let sql = "SELECT count(DISTINCT key) FROM entries";
        self.reading_with_retries(|| {
            Ok(self.db().query_row(sql, [], |row| row.get::<_, i64>(0))? as u64)
        })
    }

    /// Each rule and size that the book has a position of.
    pub fn rules_and_sizes(&self) -> Result<Vec<(Rule, Size)>> {
        self.reading_with_retries(|| {
            let (db, mut found, mut after) = (self.db(), Vec::new(), Vec::new());
            let sql = "SELECT min(key) FROM entries WHERE key > ?";
            while let Some(key) = db.query_row(sql, [&after], |row| row.get::<_, Option<_>>(0))? {
                let key = Key::from_bytes(key);
                found.push(key.layout().map(|layout| (layout.rule, layout.size))?);
                after = key.end_of_rule_and_size();
            }
            Ok(found)
        })
    }

    pub(super) fn db(&self) -> Ref<'_, Connection> {
        self.file.db()
    }

    pub(super) fn reading<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.file.reading(job)
    }

    pub(super) fn reading_with_retries<T>(&self, job: impl Fn() -> Result<T>) -> Result<T> {
        self.file.reading_with_retries(job)
    }

    pub(super) fn writing<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.file.writing(job)
    }

    pub(super) fn get(&self, key: &Key) -> Result<Option<Entry>> {
        let db = self.db();
        let mut select = db.prepare_cached("SELECT * FROM entries WHERE key = ?")?;
        let mut rows = select.query([key.bytes()])?;
        let mut entry: Option<Entry> = None;
        while let Some(found) = rows.next()? {
            row::read(found, entry.get_or_insert_default())?;
        }
        Ok(entry)
    }

    /// Changes an entry, which is made if there is none.
    pub(super) fn update(&self, key: &Key, change: impl FnOnce(&mut Entry)) -> Result<Changes> {
        self.writing(|| {
            let old = self.get(key)?;
            let mut entry = old.clone().unwrap_or_default();
            change(&mut entry);
            if old.as_ref() != Some(&entry) {
                if old.is_some() {
                    self.remove(key)?;
                }
                row::insert(&self.db(), key, &entry)?;
            }
            let is_changed = old.as_ref().is_some_and(|old| !old.has_same_content(&entry));
            Ok(Changes { positions: 1, new: old.is_none().into(), changed: is_changed.into() })
        })
    }

    pub(super) fn remove(&self, key: &Key) -> Result {
        self.db().prepare_cached("DELETE FROM entries WHERE key = ?")?.execute([key.bytes()])?;
        Ok(())
    }

    /// Visits every entry, in the order of the keys.
    pub(super) fn scan(&self, visit: impl FnMut(Key, Entry) -> Result) -> Result {
        let sql = "SELECT * FROM entries ORDER BY key, source";
        self.reading(|| row::scan(&self.db(), sql, row::read, visit))
    }
}

//! Entries as rows. Every value reaches SQL as a parameter.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Row, Transaction, TransactionBehavior, params};

use super::key::Key;
use super::opinion::PERSON;
use super::{BookError, Entry, Opinion, Result, file};
use crate::engine::search::Score;
use crate::formats::db::{Bound, Value};
use crate::game::{Rule, Size};

pub struct Book {
    db: Connection,
}

/// Entries on their way into a book. They wait in a temporary file, so that a bad input is found
/// before the book is touched, and go in sorted, which keeps the time in step with their number.
pub struct Batch {
    db: Connection,
}

/// What a batch did to a book, in positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub positions: u64,
    pub new: u64,
    pub changed: u64,
}

impl Book {
    pub fn open(path: &Path) -> Result<Self> {
        file::open_to_read(path).map(|db| Self { db })
    }

    pub fn open_to_write(path: &Path) -> Result<Self> {
        file::open_to_write(path).map(|db| Self { db })
    }

    /// An empty book that lasts only as long as this value.
    pub fn in_memory() -> Result<Self> {
        file::blank().map(|db| Self { db })
    }

    /// How long to wait for another program's writing.
    pub fn set_patience(&self, time: Duration) -> Result {
        Ok(self.db.busy_timeout(time)?)
    }

    /// Reads the whole file for damage, which else shows only where it is met.
    pub fn check(&self) -> Result {
        file::check(&self.db)
    }

    pub fn count(&self) -> Result<u64> {
        let sql = "SELECT count(DISTINCT key) FROM entries";
        Ok(self.db.query_row(sql, [], |row| row.get::<_, i64>(0))? as u64)
    }

    /// Each rule and size that the book has a position of.
    pub fn leagues(&self) -> Result<Vec<(Rule, Size)>> {
        let (mut leagues, mut after) = (Vec::new(), Vec::new());
        let sql = "SELECT min(key) FROM entries WHERE key > ?";
        while let Some(key) = self.db.query_row(sql, [&after], |row| row.get::<_, Option<_>>(0))? {
            let key = Key::from_bytes(key);
            leagues.push(key.layout().map(|layout| (layout.rule, layout.size))?);
            after = key.end_of_league();
        }
        Ok(leagues)
    }

    /// Does a job on the book as it stands now, whatever others write meanwhile.
    pub(super) fn reading<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.within(TransactionBehavior::Deferred, job)
    }

    /// Does all of a job or none of it. When this returns, the changes are on the disk.
    pub(super) fn writing<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.within(TransactionBehavior::Immediate, job)
    }

    fn within<T>(&self, kind: TransactionBehavior, job: impl FnOnce() -> Result<T>) -> Result<T> {
        if !self.db.is_autocommit() {
            return job();
        }
        let transaction = Transaction::new_unchecked(&self.db, kind)?;
        let done = job()?;
        transaction.commit()?;
        Ok(done)
    }

    pub(super) fn get(&self, key: &Key) -> Result<Option<Entry>> {
        self.get_each([key], |_, entry| entry).map(|mut found| found.pop())
    }

    /// Looks up many keys, and keeps something of each that is there.
    pub(super) fn get_each<K: std::borrow::Borrow<Key>, T>(
        &self,
        keys: impl IntoIterator<Item = K>,
        keep: impl Fn(K, Entry) -> T,
    ) -> Result<Vec<T>> {
        let mut select = self.db.prepare_cached("SELECT * FROM entries WHERE key = ?")?;
        let mut found = Vec::new();
        for key in keys {
            let mut entry: Option<Entry> = None;
            let mut rows = select.query([key.borrow().bytes()])?;
            while let Some(row) = rows.next()? {
                read_row(row, entry.get_or_insert_default())?;
            }
            found.extend(entry.map(|entry| keep(key, entry)));
        }
        Ok(found)
    }

    /// Changes an entry, which is made if there is none.
    pub(super) fn update(&self, key: &Key, change: impl FnOnce(&mut Entry)) -> Result<Tally> {
        self.writing(|| {
            let old = self.get(key)?;
            let mut entry = old.clone().unwrap_or_default();
            change(&mut entry);
            let (is_new, is_changed) = (old.is_none(), old.is_some_and(|old| old != entry));
            if is_changed {
                self.remove(key)?;
            }
            if is_new || is_changed {
                insert(&self.db, key, &entry)?;
            }
            Ok(Tally { positions: 1, new: is_new.into(), changed: is_changed.into() })
        })
    }

    pub(super) fn remove(&self, key: &Key) -> Result<bool> {
        let mut delete = self.db.prepare_cached("DELETE FROM entries WHERE key = ?")?;
        Ok(delete.execute([key.bytes()])? > 0)
    }

    /// Visits every entry, in the order of the keys.
    pub(super) fn scan(&self, visit: impl FnMut(Key, Entry) -> Result) -> Result {
        scan(&self.db, "SELECT * FROM entries ORDER BY key, source", read_row, visit)
    }

    /// Merges a batch into the book, whole or not at all.
    pub fn absorb(&self, batch: &Batch) -> Result<Tally> {
        let mut tally = Tally::default();
        let merge_row = |row: &Row<'_>, entry: &mut Entry| {
            let mut part = Entry::default();
            read_row(row, &mut part)?;
            // Within one batch there are no echoes: two sources may well agree.
            std::mem::take(&mut part.opinions).into_iter().for_each(|it| entry.add(it));
            entry.merge(part);
            Ok(())
        };
        self.writing(|| {
            scan(&batch.db, "SELECT * FROM entries ORDER BY key, rowid", merge_row, |key, new| {
                let one = self.update(&key, |entry| entry.merge(new))?;
                tally.positions += 1;
                tally.new += one.new;
                tally.changed += one.changed;
                Ok(())
            })
        })?;
        Ok(tally)
    }

    /// Merges a batch, and in the same transaction notes which state of which file it was.
    pub fn absorb_stamped(&self, batch: &Batch, stamp: &str) -> Result<Tally> {
        self.writing(|| {
            self.db.execute_batch("CREATE TABLE IF NOT EXISTS imports (stamp TEXT PRIMARY KEY)")?;
            self.db.execute("INSERT OR IGNORE INTO imports VALUES (?)", [stamp])?;
            self.absorb(batch)
        })
    }

    pub fn has_stamp(&self, stamp: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM imports WHERE stamp = ?";
        Ok(self.db.table_exists(None::<&str>, "imports")?
            && self.db.prepare(sql)?.exists([stamp])?)
    }
}

impl Batch {
    pub(super) fn new() -> Result<Self> {
        let db = file::scratch()?;
        db.execute_batch(&format!("CREATE TABLE entries ({}); BEGIN;", file::COLUMNS))?;
        Ok(Self { db })
    }

    pub(super) fn add(&self, key: &Key, entry: &Entry) -> Result {
        insert(&self.db, key, entry).map_err(|cause| {
            BookError::Failed(format!("cannot keep it in the temporary folder: {cause}"))
        })
    }
}

/// Gathers each run of rows that have one key.
fn scan(
    db: &Connection,
    sql: &str,
    gather: impl Fn(&Row<'_>, &mut Entry) -> Result,
    mut visit: impl FnMut(Key, Entry) -> Result,
) -> Result {
    let mut select = db.prepare(sql)?;
    let mut rows = select.query([])?;
    let mut run: Option<(Key, Entry)> = None;
    while let Some(row) = rows.next()? {
        let key = Key::from_bytes(row.get(0)?);
        if let Some((key, entry)) = run.take_if(|(last, _)| *last != key) {
            visit(key, entry)?;
        }
        gather(row, &mut run.get_or_insert_with(|| (key, Entry::default())).1)?;
    }
    run.map_or(Ok(()), |(key, entry)| visit(key, entry))
}

fn insert(db: &Connection, key: &Key, entry: &Entry) -> Result {
    let mut insert = db.prepare_cached("INSERT INTO entries VALUES (?,?,?,?,?,?,?,?,?,?)")?;
    let labels: String = entry.labels.iter().map(|(at, label)| format!("{at} {label}\n")).collect();
    let texts = [&entry.comment, &labels].map(|text| Some(text).filter(|text| !text.is_empty()));
    let needs_own_row = entry.opinions.is_empty()
        || (texts != [None, None] && entry.opinions.iter().all(|it| it.source != PERSON));
    for opinion in needs_own_row.then_some(None).into_iter().chain(entry.opinions.iter().map(Some))
    {
        let source = opinion.map_or(PERSON, |it| &it.source);
        let value = opinion.map(|it| it.value);
        let [comment, labels] = texts.map(|text| text.filter(|_| source == PERSON));
        insert.execute(params![
            key.bytes(),
            source,
            value.map(|it| it.mark),
            value.map(|it| it.score),
            value.map(|it| it.depth),
            value.map(|it| it.bound as u8),
            opinion.map(|it| it.proved),
            opinion.and_then(|it| it.rest).map(Score::value),
            comment,
            labels,
        ])?;
    }
    Ok(())
}

fn read_row(row: &Row<'_>, entry: &mut Entry) -> Result {
    if let Some(mark) = row.get(2)? {
        let bound = Bound::from_bits(row.get(5)?);
        let value = Value { mark, score: row.get(3)?, depth: row.get(4)?, bound };
        let rest = row.get::<_, Option<i16>>(7)?.map(|rest| Score(rest.into()));
        entry.add(Opinion { source: row.get(1)?, value, proved: row.get(6)?, rest });
    }
    if let Some(comment) = row.get(8)? {
        entry.comment = comment;
    }
    for line in row.get::<_, Option<String>>(9)?.unwrap_or_default().lines() {
        let label = line.split_once(' ').and_then(|(at, label)| Some((at.parse().ok()?, label)));
        let (point, label) = label.ok_or_else(|| BookError::damaged("a label has no point"))?;
        entry.add_label(point, label);
    }
    Ok(())
}

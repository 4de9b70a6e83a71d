//! An open archive: its tables, and reading and writing one game's record.

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Row};
use twox_hash::XxHash64;

use super::error::{ArchiveError, Result};
use super::index;
use crate::formats::{self, Format, ReadOptions};
use crate::game::Record;
use crate::store::sqlite::{self, BUSY_TIMEOUT, Database, DatabaseError, Schema};

/// A game's number in its archive. It is never given to another game.
pub type GameId = u32;

/// `docs/archive-file.md` describes these, and `index.rs` the rows of `lists`.
const TABLES: &str = "
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, checksum INTEGER NOT NULL, sgf TEXT NOT NULL);
    CREATE INDEX games_by_checksum ON games (checksum);
    CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE);
    CREATE TABLE origins (game INTEGER, file INTEGER, PRIMARY KEY (game, file)) WITHOUT ROWID;
    CREATE TABLE names (id INTEGER PRIMARY KEY,
        kind INTEGER NOT NULL, key TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (kind, key));
    CREATE TABLE lists (id INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, entries BLOB NOT NULL);";

static SCHEMA: Schema = Schema {
    name: "archive",
    application_id: *b"NacA",
    tables: || TABLES.to_owned(),
    upgrades: &[],
    check: |db| check_games(db).and_then(|()| index::check(db)),
};

/// An open archive. Any number of programs on one machine may use the file at once. Each change is
/// on the disk when it is reported, and every reader sees it from then on.
pub struct Archive {
    pub(super) file: Database,
}

impl Archive {
    /// The archive that is meant when none is named, in the current folder.
    pub const DEFAULT_NAME: &str = "nacre.archive";

    /// Opens an archive to read. That needs no free space and no right to write.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { file: Database::open(path, &SCHEMA)? })
    }

    /// Opens an archive to read and write, and makes it if there is none. It checks the whole file.
    /// A write waits up to ten minutes for another program's.
    pub fn open_to_write(path: &Path) -> Result<Self> {
        Ok(Self { file: Database::open_to_write(path, &SCHEMA, BUSY_TIMEOUT)? })
    }

    /// Reads the whole file for damage, which else shows only where it is met.
    pub fn check(&self) -> Result {
        Ok(self.file.check()?)
    }

    /// A game whole, as it was imported.
    pub fn record(&self, id: GameId) -> Result<Record> {
        self.read(|db| {
            let mut select =
                db.prepare_cached("SELECT id, checksum, sgf FROM games WHERE id = ?")?;
            let mut rows = select.query([id])?;
            let sgf = checked_sgf(rows.next()?.ok_or(ArchiveError::UnknownGame(id))?)?;
            let options = ReadOptions { format: Some(Format::Sgf), ..ReadOptions::default() };
            let file = formats::read(sgf, "".as_ref(), &options);
            let record = file.and_then(|mut file| file.games.swap_remove(0));
            Ok(record.map_err(|cause| DatabaseError::damaged(format!("game {id}: {cause}")))?)
        })
    }

    /// Does a job that can start again, on the archive as it stands now.
    pub(super) fn read<T>(&self, job: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        self.file.reading_with_retries(|| job(&self.file.db()))
    }

    /// Does all of a job or none of it.
    pub(super) fn write<T>(&self, job: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.file.writing(|| job(&self.file.db()))
    }
}

/// The id of the game with that text, and whether it had to be added.
pub fn find_or_add(db: &Connection, sgf: &str) -> Result<(GameId, bool)> {
    let row = (checksum(sgf.as_bytes()), sgf);
    let mut select = db.prepare_cached("SELECT id FROM games WHERE checksum = ? AND sgf = ?")?;
    if let Some(id) = select.query_row(row, |found| found.get(0)).optional()? {
        return Ok((id, false));
    }
    let id = db.prepare_cached("INSERT INTO games (checksum, sgf) VALUES (?, ?)")?.insert(row)?;
    let id = id.try_into().map_err(|_| DatabaseError::Failed("it has used up its ids".into()))?;
    Ok((id, true))
}

fn check_games(db: &Connection) -> sqlite::Result {
    let mut select = db.prepare("SELECT id, checksum, sgf FROM games")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        checked_sgf(row)?;
    }
    Ok(())
}

fn checked_sgf<'a>(row: &'a Row) -> sqlite::Result<&'a [u8]> {
    let (id, sum): (i64, i64) = (row.get(0)?, row.get(1)?);
    let sgf = row.get_ref(2)?.as_bytes().ok().filter(|sgf| checksum(sgf) == sum);
    sgf.ok_or_else(|| DatabaseError::damaged(format!("game {id} has changed since it was written")))
}

fn checksum(sgf: &[u8]) -> i64 {
    XxHash64::oneshot(0, sgf) as i64
}

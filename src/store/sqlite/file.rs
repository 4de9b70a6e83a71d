//! Opening the SQLite file. Nothing is written to a file until it is known to be of the kind
//! that was asked for.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::error::{DatabaseError, Result};
use crate::store::save;

pub const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
/// Where SQLite's header keeps the numbers of a [`Schema`].
const VERSION_AT: usize = 60;
const APPLICATION_ID_AT: usize = 68;

/// Long enough for another program to finish a large import.
pub const BUSY_TIMEOUT: Duration = Duration::from_secs(600);
/// The cache of 32 MB bounds the memory of an import, and of its sorting.
const SETTINGS: &str = "PRAGMA trusted_schema = OFF; PRAGMA cache_size = -32000;";
/// Each commit goes on from the write-ahead log into the file, which so is a whole copy.
const WRITER_SETTINGS: &str = "PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 1;
    PRAGMA journal_size_limit = 16000000;";

/// A kind of database.
pub struct Schema {
    /// What messages call it.
    pub name: &'static str,
    pub application_id: [u8; 4],
    /// The statements that make the tables of the newest version.
    pub tables: fn() -> String,
    /// The statements that take each older version to the next, from version 1.
    pub upgrades: &'static [&'static str],
    /// Looks for the damage that SQLite's own check cannot see.
    pub check: fn(&Connection) -> Result,
}

impl Schema {
    fn version(&self) -> u32 {
        self.upgrades.len() as u32 + 1
    }

    fn create(&self, db: &Connection) -> Result {
        db.execute_batch(&(self.tables)())?;
        db.pragma_update(None, "application_id", u32::from_be_bytes(self.application_id))?;
        Ok(db.pragma_update(None, "user_version", self.version())?)
    }
}

/// The state of a database's files when it was opened without locks. SQLite then sees no one else's
/// changes, so the reader must look for them itself.
pub struct Snapshot {
    pub path: PathBuf,
    stamps: [Option<(u64, SystemTime)>; 2],
}

impl Snapshot {
    fn of(path: &Path) -> Self {
        let stamp = |path: &Path| {
            let file = fs::metadata(path).ok().filter(|file| file.len() > 0)?;
            Some((file.len(), file.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
        };
        Self { path: path.to_owned(), stamps: [stamp(path), stamp(&beside(path, "-wal"))] }
    }

    pub fn is_stale(&self) -> bool {
        Self::of(&self.path).stamps != self.stamps
    }
}

/// Reads with SQLite's locks where it can. Those need files beside the database, so a
/// read-only file, a read-only folder or a full disk gives a snapshot.
pub fn open_to_read(path: &Path, schema: &Schema) -> Result<(Connection, Option<Snapshot>)> {
    check_header(path, schema)?;
    let snapshot = Snapshot::of(&path::absolute(path)?);
    // An empty file is an empty database, as a program killed while making one leaves it.
    let [Some(_), log] = snapshot.stamps else {
        return read_only(temporary(schema)?, Some(snapshot));
    };
    // A reader that may not write could not remove those files, so it only joins another's.
    let is_in_use = ["-wal", "-shm"].iter().all(|ending| beside(path, ending).exists());
    if is_in_use || File::options().write(true).open(path).is_ok() {
        match connect(path, schema, BUSY_TIMEOUT) {
            Ok(db) if version(&db, schema)?.is_some() => return read_only(db, None),
            Ok(_) => return read_only(temporary(schema)?, Some(snapshot)),
            Err(DatabaseError::ReadOnly | DatabaseError::Failed(_)) => {}
            Err(cause) => return Err(cause),
        }
    }
    let db = connect_unlocked(path, log.is_some())?;
    read_only(if version(&db, schema)?.is_some() { db } else { temporary(schema)? }, Some(snapshot))
}

fn read_only(db: Connection, snapshot: Option<Snapshot>) -> Result<(Connection, Option<Snapshot>)> {
    db.execute_batch("PRAGMA query_only = ON")?;
    Ok((db, snapshot))
}

/// Makes the database if there is none, and upgrades one of an older version.
pub fn open_to_write(path: &Path, schema: &Schema, timeout: Duration) -> Result<Connection> {
    save::check_writable(path)?;
    if path.exists() {
        check_header(path, schema)?;
    }
    File::options().append(true).create(true).open(path).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            DatabaseError::ReadOnly
        }
        _ => error.into(),
    })?;
    let mut db = connect(path, schema, timeout)?;
    // Writing to a damaged file could spoil what may yet be saved.
    check(&db, schema)?;
    db.execute_batch(WRITER_SETTINGS)?;
    if version(&db, schema)? != Some(schema.version()) {
        let change = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        // Another program may have done it meanwhile.
        match version(&change, schema)? {
            None => schema.create(&change)?,
            Some(old) => change.execute_batch(&schema.upgrades[old as usize - 1..].concat())?,
        }
        change.pragma_update(None, "user_version", schema.version())?;
        change.commit()?;
    }
    // With a log, readers never wait. It comes after the schema, which so reaches the header.
    match db.pragma_update(None, "journal_mode", "wal") {
        // The database works without one, and the next writer tries again.
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {}
        other => other?,
    }
    Ok(db)
}

pub fn check(db: &Connection, schema: &Schema) -> Result {
    let report: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match report.lines().last() {
        Some("ok") if version(db, schema)? == Some(schema.version()) => (schema.check)(db),
        Some("ok") => Ok(()),
        fault => Err(DatabaseError::damaged(fault.unwrap_or_default())),
    }
}

/// A database that spills from memory into a temporary file, and goes when it is closed.
pub fn scratch() -> Result<Connection> {
    let db = Connection::open("")?;
    db.execute_batch(SETTINGS)?;
    Ok(db)
}

/// Empty tables in a [`scratch`] database.
pub fn temporary(schema: &Schema) -> Result<Connection> {
    let db = scratch()?;
    schema.create(&db)?;
    Ok(db)
}

/// The first bytes of a file. Closing any handle on a file drops the process's locks on it, so this
/// is not for a database that is open.
pub fn head(file: &File) -> io::Result<Vec<u8>> {
    const HEAD_BYTES: u64 = 100;
    let mut head = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// Reads the header without SQLite, which may repair or tidy a file just by opening it.
fn check_header(path: &Path, schema: &Schema) -> Result {
    if !fs::metadata(path)?.is_file() {
        return Err(DatabaseError::Refused("it is not a file".into()));
    }
    let head = head(&File::open(path)?)?;
    let number = |at: usize| Some(u32::from_be_bytes(*head.get(at..)?.first_chunk()?));
    match (number(APPLICATION_ID_AT), number(VERSION_AT)) {
        _ if head.is_empty() => Ok(()),
        _ if !head.starts_with(SQLITE_MAGIC) => Err(DatabaseError::Foreign(schema.name)),
        (Some(id), Some(version)) => check_identity(id, version, schema),
        _ => Err(DatabaseError::damaged("it ends within its header")),
    }
}

fn check_identity(id: u32, version: u32, schema: &Schema) -> Result {
    match version {
        _ if id.to_be_bytes() != schema.application_id => Err(DatabaseError::Foreign(schema.name)),
        0 => Err(DatabaseError::damaged("it has no format version")),
        _ if version <= schema.version() => Ok(()),
        _ => Err(DatabaseError::Newer(schema.name, version)),
    }
}

/// The format's version, or none if the schema is still to be made.
fn version(db: &Connection, schema: &Schema) -> Result<Option<u32>> {
    const IDENTITY: &str =
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id(), pragma_user_version()";
    match db.query_row(IDENTITY, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
        (0, 0, 0_u32) => Ok(None),
        (id, version, _) => check_identity(id, version, schema).map(|()| Some(version)),
    }
}

fn connect(path: &Path, schema: &Schema, timeout: Duration) -> Result<Connection> {
    // SQLite gives relative names such as `:memory:` a meaning of its own.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path::absolute(path)?, flags)?;
    db.busy_timeout(timeout)?;
    db.execute_batch(SETTINGS)?;
    version(&db, schema)?;
    Ok(db)
}

/// Reads without locks, and makes no file. `immutable` would ignore a write-ahead log, so one is
/// read in exclusive mode, which keeps the log's index in memory, on a file system without locks.
fn connect_unlocked(path: &Path, has_log: bool) -> Result<Connection> {
    const NO_LOCKS: &str = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let path = path::absolute(path)?;
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}"));
    let mode = if has_log { NO_LOCKS } else { "immutable=1" };
    let uri = format!("file:{}?{mode}", escaped.collect::<String>());
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(uri, flags)?;
    // Believing itself alone, it would else delete the log as it closes.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    db.execute_batch(SETTINGS)?;
    Ok(db)
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(ending);
    name.into()
}

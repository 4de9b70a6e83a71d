//! Opening the SQLite file. Nothing is written to a file until it is known to be a book.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::{BookError, Result};
use crate::store::save;

pub const VERSION: u32 = 1;
pub const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"Nacr");
/// Where SQLite's header keeps those two numbers.
const VERSION_AT: usize = 60;
const APPLICATION_ID_AT: usize = 68;

/// Long enough for another program to finish a large import.
const PATIENCE: Duration = Duration::from_secs(600);
/// The cache of 32 MB bounds the memory of an import, and of its sorting.
const SETTINGS: &str = "PRAGMA trusted_schema = OFF; PRAGMA cache_size = -32000;";

/// A row for each source. The person's, whose name is empty, also has the texts.
pub const COLUMNS: &str = "
    key BLOB NOT NULL,
    source TEXT NOT NULL,
    mark INTEGER,
    value INTEGER,
    depth INTEGER,
    bound INTEGER,
    proved INTEGER,
    rest INTEGER,
    comment TEXT,
    labels TEXT";

/// An empty file is an empty book, as a program that is killed while it makes one leaves it.
pub fn open_to_read(path: &Path) -> Result<Connection> {
    check_header(path)?;
    // Even a reader keeps files beside the book, which it can remove only if it may write.
    let is_in_use = beside(path, "-wal").exists();
    let opened = if is_in_use || File::options().write(true).open(path).is_ok() {
        connect(path)
    } else {
        Err(BookError::ReadOnly)
    };
    let db = match opened {
        Err(BookError::ReadOnly) if !is_in_use => connect_unchanging(path)?,
        other => other?,
    };
    let db = if is_blank(&db)? { blank()? } else { db };
    db.execute_batch("PRAGMA query_only = ON")?;
    Ok(db)
}

/// Makes the book if there is none.
pub fn open_to_write(path: &Path) -> Result<Connection> {
    save::check(path, &[])?;
    if path.exists() {
        check_header(path)?;
    }
    File::options().append(true).create(true).open(path).map_err(|error| match error.kind() {
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => BookError::ReadOnly,
        _ => error.into(),
    })?;
    let mut db = connect(path)?;
    if is_blank(&db)? {
        let making = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if is_blank(&making)? {
            making.execute_batch(&schema())?;
        }
        making.commit()?;
    }
    // Writing to a damaged file could spoil what may yet be saved.
    check(&db)?;
    // With a log, readers never wait. It comes after the schema, which so reaches the header.
    match db.pragma_update(None, "journal_mode", "wal") {
        // The book works without one, and the next writer tries again.
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {}
        other => other?,
    }
    db.execute_batch("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16000000;")?;
    Ok(db)
}

pub fn check(db: &Connection) -> Result {
    let report: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    match report.lines().last() {
        Some("ok") => Ok(()),
        fault => Err(BookError::damaged(fault.unwrap_or_default())),
    }
}

/// A database in a temporary file, which goes when it is closed.
pub fn scratch() -> Result<Connection> {
    let db = Connection::open("")?;
    db.execute_batch(SETTINGS)?;
    Ok(db)
}

pub fn blank() -> Result<Connection> {
    let db = Connection::open_in_memory()?;
    db.execute_batch(&schema())?;
    Ok(db)
}

/// The first bytes of a file. Closing any handle on a file drops the process's locks on it, so this
/// is not for a book that is open.
pub fn head(path: &Path) -> io::Result<Vec<u8>> {
    const HEAD_BYTES: u64 = 100;
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

fn schema() -> String {
    format!(
        "CREATE TABLE entries ({COLUMNS}, PRIMARY KEY (key, source)) WITHOUT ROWID;
         PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
    )
}

/// Reads the header without SQLite, which may repair or tidy a file just by opening it.
fn check_header(path: &Path) -> Result {
    if !fs::metadata(path)?.is_file() {
        return Err(BookError::Refused("it is not a file".into()));
    }
    let head = head(path)?;
    let number = |at: usize| Some(u32::from_be_bytes(*head.get(at..)?.first_chunk()?));
    match (number(APPLICATION_ID_AT), number(VERSION_AT)) {
        _ if head.is_empty() => Ok(()),
        _ if !head.starts_with(SQLITE_MAGIC) => Err(BookError::Foreign),
        (Some(id), Some(version)) => check_identity(id, version),
        _ => Err(BookError::damaged("it ends within its header")),
    }
}

fn check_identity(id: u32, version: u32) -> Result {
    match version {
        _ if id != APPLICATION_ID => Err(BookError::Foreign),
        0 => Err(BookError::damaged("it has no format version")),
        VERSION => Ok(()),
        _ => Err(BookError::Newer(version)),
    }
}

/// Whether the schema is still to be made. If not, it must be this version's.
fn is_blank(db: &Connection) -> Result<bool> {
    const IDENTITY: &str =
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id(), pragma_user_version()";
    match db.query_row(IDENTITY, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
        (0, 0, 0_u32) => Ok(true),
        (id, version, _) => check_identity(id, version).map(|()| false),
    }
}

fn connect(path: &Path) -> Result<Connection> {
    // SQLite gives relative names such as `:memory:` a meaning of its own.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(path::absolute(path)?, flags)?;
    db.busy_timeout(PATIENCE)?;
    db.execute_batch(SETTINGS)?;
    is_blank(&db)?;
    Ok(db)
}

/// Reads without locks or files beside the book, for where nothing may be written.
fn connect_unchanging(path: &Path) -> Result<Connection> {
    let path = path::absolute(path)?;
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}"));
    let uri = format!("file:{}?immutable=1", escaped.collect::<String>());
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(uri, flags)?;
    db.execute_batch(SETTINGS)?;
    Ok(db)
}

fn beside(path: &Path, ending: &str) -> path::PathBuf {
    let mut name = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()).into_os_string();
    name.push(ending);
    name.into()
}

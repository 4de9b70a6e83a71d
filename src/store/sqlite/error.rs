//! Why an SQLite file cannot be used.

use std::fmt::Display;
use std::io;

use rusqlite::ErrorCode;

pub type Result<T = (), E = DatabaseError> = std::result::Result<T, E>;

/// Why one of Nacre's SQLite files cannot be used. The caller names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DatabaseError {
    /// The file is not of the kind named here.
    #[error("it is not a Nacre {0}")]
    Foreign(&'static str),
    /// A later release wrote it, in this version of the format.
    #[error("the {0} has format version {1}, which needs a newer Nacre")]
    Newer(&'static str, u32),
    /// The file is of the right kind, but cannot be read.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The file may only be read.
    #[error("it cannot be written: the file or its folder is read-only")]
    ReadOnly,
    /// Another program kept the file locked for too long.
    #[error("another program is writing to it")]
    Busy,
    /// Another program wrote to a file that could not be locked, while it was being read.
    #[error("another program changed it while it was being read: try again")]
    Changed,
    /// The path cannot be used.
    #[error("{0}")]
    Refused(String),
    /// The file is sound, but the machine could not do the job.
    #[error("{0}")]
    Failed(String),
}

impl DatabaseError {
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

const FULL: &str = "the disk is full";

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Failed(FULL.into()),
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                Self::ReadOnly
            }
            Some(ErrorCode::SystemIoFailure) => {
                Self::Failed("the disk failed to read or write, and may be full".into())
            }
            Some(ErrorCode::OutOfMemory | ErrorCode::TooBig) => Self::Failed(error.to_string()),
            _ => Self::damaged(error),
        }
    }
}

impl From<io::Error> for DatabaseError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Failed(FULL.into()),
            _ => Self::Refused(error.to_string()),
        }
    }
}

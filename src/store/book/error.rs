//! Why a book cannot be used.

use std::fmt::Display;
use std::io;

use rusqlite::ErrorCode;

use crate::formats::FormatError;
use crate::store::save::SaveError;

pub type Result<T = (), E = BookError> = std::result::Result<T, E>;

/// Why a book cannot be used. The caller names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file is something else.
    #[error("it is not a Nacre book (`nacre book import` reads other programs' files)")]
    Foreign,
    /// A later release wrote it, in this version of the format.
    #[error("it is a book of format version {0}, which needs a newer Nacre")]
    Newer(u32),
    /// The file is a book, but cannot be read.
    #[error("the book is damaged: {0}")]
    Damaged(String),
    /// The book may only be read.
    #[error("it cannot be written: the file or its folder is read-only")]
    ReadOnly,
    /// Another program kept the book locked for too long.
    #[error("another program is writing to it")]
    Busy,
    /// Another program wrote to a book that could not be locked, while it was being read.
    #[error("another program changed the book while it was being read: try again")]
    Changed,
    /// An export could not be saved. This error names its file.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The input or the request cannot be used.
    #[error("{0}")]
    Refused(String),
    /// The file is sound, but the machine could not do the job.
    #[error("{0}")]
    Failed(String),
}

impl BookError {
    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

const FULL: &str = "the disk is full";

impl From<rusqlite::Error> for BookError {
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

impl From<io::Error> for BookError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Failed(FULL.into()),
            _ => Self::Refused(error.to_string()),
        }
    }
}

impl From<FormatError> for BookError {
    fn from(error: FormatError) -> Self {
        Self::Refused(error.to_string())
    }
}

use std::fmt::Display;
use std::io;

use rusqlite::ErrorCode;

use super::file::VERSION;
use crate::formats::FormatError;

/// Why a book cannot be used. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error("it is not a Nacre book (`nacre book import` reads other programs' files)")]
    Foreign,
    #[error("it is a book of format version {0}, and this Nacre knows only version {VERSION}")]
    Newer(u32),
    #[error("the book is damaged: {0}")]
    Damaged(String),
    #[error("it cannot be written: the file or its folder is read-only")]
    ReadOnly,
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
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
                Self::Failed("another program is writing to it".into())
            }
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
            _ => error.downcast().unwrap_or_else(|error| Self::Refused(error.to_string())),
        }
    }
}

impl From<FormatError> for BookError {
    fn from(error: FormatError) -> Self {
        Self::Refused(error.to_string())
    }
}

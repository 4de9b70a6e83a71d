//! Why a book cannot be used.

use std::fmt::Display;
use std::io;

use crate::formats::FormatError;
use crate::store::DatabaseError;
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

impl From<DatabaseError> for BookError {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::Foreign(_) => Self::Foreign,
            DatabaseError::Newer(_, version) => Self::Newer(version),
            DatabaseError::Damaged(cause) => Self::Damaged(cause),
            DatabaseError::ReadOnly => Self::ReadOnly,
            DatabaseError::Busy => Self::Busy,
            DatabaseError::Changed => Self::Changed,
            DatabaseError::Refused(cause) => Self::Refused(cause),
            DatabaseError::Failed(cause) => Self::Failed(cause),
        }
    }
}

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        DatabaseError::from(error).into()
    }
}

impl From<io::Error> for BookError {
    fn from(error: io::Error) -> Self {
        DatabaseError::from(error).into()
    }
}

impl From<FormatError> for BookError {
    fn from(error: FormatError) -> Self {
        Self::Refused(error.to_string())
    }
}

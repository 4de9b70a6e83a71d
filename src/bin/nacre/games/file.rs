//! The `--archive` flag, and the messages that name an archive.

use std::path::{Path, PathBuf};

use crate::{Error, Result};
use nacre::store::DatabaseError;
use nacre::store::archive::{Archive, ArchiveError};

/// `--archive`, for the `games` commands.
#[derive(Debug, clap::Args)]
pub struct ArchiveFile {
    /// The archive
    #[arg(long = "archive", id = "archive", value_name = "FILE", default_value = Archive::DEFAULT_NAME, help_heading = None)]
    pub path: PathBuf,
}

impl ArchiveFile {
    pub fn open(&self) -> Result<Archive> {
        open(&self.path)
    }

    pub fn open_to_write(&self) -> Result<Archive> {
        Archive::open_to_write(&self.path).map_err(self.fault())
    }

    pub fn fault(&self) -> impl Fn(ArchiveError) -> Error {
        |cause| fault(&self.path, cause)
    }
}

pub fn open(path: &Path) -> Result<Archive> {
    if path.try_exists().is_ok_and(|exists| !exists) {
        return Err(Error::in_file(
            path,
            "there is no such archive (`nacre games import` makes one)",
        ));
    }
    Archive::open(path).map_err(|cause| fault(path, cause))
}

pub fn fault(path: &Path, cause: ArchiveError) -> Error {
    use DatabaseError::{Busy, Changed, Failed};

    match cause {
        ArchiveError::Save(cause) => cause.into(),
        ArchiveError::File(Failed(_) | Busy | Changed) => {
            Error::Failed(format!("{}: {cause}", path.display()))
        }
        ArchiveError::File(_) | ArchiveError::UnknownGame(_) => Error::in_file(path, cause),
        _ => Error::input(cause),
    }
}

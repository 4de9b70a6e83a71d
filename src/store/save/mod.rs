//! The one way to write a file: ask before the work starts, then write it whole or not at all.
//!
//! ```
//! use nacre::store::save::{Kind, Output, Replace};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("game.txt");
//! let output = Output::new(&path, Kind::UserWork, Replace::SameKind, &[])?;
//! output.write(b"h8 i9 j8")?;
//!
//! // The file now holds a game, which a picture may not replace.
//! assert!(Output::new(&path, Kind::Picture, Replace::SameKind, &[]).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod kind;
mod place;
#[cfg(feature = "formats")]
mod sgf_kind;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

pub use kind::Kind;
pub(crate) use kind::belongs_to_sqlite;
pub use place::{check_writable, is_same_file};

/// What an output may replace. No book, archive or other SQLite file is ever replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replace {
    /// An empty file, or an earlier output of the same kind. [`Kind::UserWork`] is never redone.
    #[default]
    SameKind,
    /// Anything but an SQLite file, because the user asked for it.
    Forced,
}

/// Why a file was not written. The message names the file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct SaveError {
    /// The file, as the caller named it.
    pub path: PathBuf,
    /// What was wrong.
    pub cause: Cause,
}

/// The cause of a [`SaveError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file holds something that only [`Replace::Forced`] replaces.
    #[error("it holds {0}")]
    Occupied(Kind),
    /// The file is a book, an archive or another SQLite database, or belongs to one.
    #[error(
        "it belongs to a book, an archive or another SQLite database, which no output replaces"
    )]
    Book,
    /// The job reads this file.
    #[error("the output would replace its own input")]
    Input,
    /// No file can be written at this path.
    #[error(transparent)]
    Unwritable(io::Error),
    /// Writing began and failed. An older file is still whole.
    #[error(transparent)]
    Failed(io::Error),
}

/// A file that may be written. Make it before the work starts, so that a refusal wastes nothing.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: Kind,
    replace: Replace,
    /// The file as this output last left it.
    written: Arc<Mutex<Option<Stamp>>>,
}

/// A file's length and the time of its last change.
pub(crate) type Stamp = (u64, SystemTime);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.len(), file.modified().ok()?))
}

impl Output {
    /// Checks that `path` can be written, and that what it holds may be replaced. It changes
    /// nothing. `inputs` are the files that the job reads, which are never replaced; `-` among
    /// them is standard input.
    pub fn new(
        path: &Path,
        kind: Kind,
        replace: Replace,
        inputs: &[&Path],
    ) -> Result<Self, SaveError> {
        let output = Self { path: path.to_owned(), kind, replace, written: Arc::default() };
        if path.is_file() && inputs.iter().any(|input| is_same_file(path, input)) {
            return Err(output.error(Cause::Input));
        }
        output.check(replace)?;
        Ok(output)
    }

    /// The file, as the caller named it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes beside the file and renames, so that a failure leaves an older file whole.
    ///
    /// It may be called again, and then replaces what it wrote. It does not replace work that
    /// someone else has saved there in between.
    pub fn write(&self, bytes: &[u8]) -> Result<(), SaveError> {
        self.write_with(|file| file.write_all(bytes))
    }

    /// As [`write`](Self::write), for content that comes a piece at a time.
    pub fn write_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), SaveError> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        // Checked again, as something else may have been saved there during a long job.
        self.check(match *written {
            None => self.replace,
            ours if ours == stamp(&self.path) => Replace::Forced,
            _ => Replace::SameKind,
        })?;
        replace_file(&self.path, fill).map_err(|error| self.error(Cause::Failed(error)))?;
        *written = stamp(&self.path);
        Ok(())
    }

    fn check(&self, replace: Replace) -> Result<(), SaveError> {
        let unwritable = |error| self.error(Cause::Unwritable(error));
        if belongs_to_sqlite(&self.path) {
            return Err(self.error(Cause::Book));
        }
        check_writable(&self.path).map_err(unwritable)?;
        match Kind::of_file(&self.path).map_err(unwritable)? {
            Some(old) if replace == Replace::SameKind && !self.kind.redoes(old) => {
                Err(self.error(Cause::Occupied(old)))
            }
            _ => Ok(()),
        }
    }

    fn error(&self, cause: Cause) -> SaveError {
        SaveError { path: self.path.clone(), cause }
    }
}

/// Makes a folder for outputs unless it is there, and checks that files can be made in it.
#[doc(hidden)]
pub fn make_folder(path: &Path) -> io::Result<()> {
    // For a file in its place the system only says "File exists".
    if path.is_file() {
        return Err(io::Error::other("it is a file, not a folder"));
    } else if belongs_to_sqlite(path) {
        return Err(io::Error::other(Cause::Book));
    }
    fs::create_dir_all(path)?;
    place::draft_beside(&path.join("file")).map(drop)
}

/// Opens a log at its end. Lines added to any other kind of file would damage it.
pub(crate) fn open_log(path: &Path) -> io::Result<File> {
    if belongs_to_sqlite(path) {
        return Err(io::Error::other(Cause::Book));
    }
    match Kind::of_file(path)? {
        None | Some(Kind::Log) => File::options().create(true).append(true).open(path),
        Some(other) => Err(io::Error::other(Cause::Occupied(other))),
    }
}

fn replace_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        fill(&mut buffered).and_then(|()| buffered.flush())
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device is written to, and not replaced.
        return fill(&File::create(path)?);
    }
    // A link stays a link to the new content.
    let path = place::resolve(path);
    let draft = place::draft_beside(&path)?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

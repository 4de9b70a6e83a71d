//! Why an archive cannot answer.

use std::io;
use std::path::PathBuf;

use crate::formats::FormatError;
use crate::store::DatabaseError;
use crate::store::save::SaveError;

pub type Result<T = (), E = ArchiveError> = std::result::Result<T, E>;

/// Why an archive cannot answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveError {
    /// The archive's own file cannot be used. The caller names it.
    #[error(transparent)]
    File(#[from] DatabaseError),
    /// No player's name fits this text.
    #[error("no player's name fits \"{0}\"")]
    UnknownPlayer(String),
    /// The text fits each of these names.
    #[error("\"{0}\" fits {count} players: {names}", count = .1.len(), names = list(.1))]
    SeveralPlayers(String, Vec<String>),
    /// No game has this id.
    #[error("there is no game with the id {0}")]
    UnknownGame(u32),
    /// A file or a folder to import cannot be opened.
    #[error("{path}: {1}", path = .0.display())]
    Input(PathBuf, io::Error),
    /// The games cannot be written in the format that was asked for.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// An export could not be saved. This error names its file.
    #[error(transparent)]
    Save(#[from] SaveError),
    /// The request cannot be met.
    #[error("{0}")]
    Refused(String),
}

impl From<rusqlite::Error> for ArchiveError {
    fn from(error: rusqlite::Error) -> Self {
        Self::File(error.into())
    }
}

fn list(names: &[String]) -> String {
    const MOST: usize = 20;
    let shown: Vec<_> = names.iter().take(MOST).map(|name| format!("\"{name}\"")).collect();
    shown.join(", ") + if names.len() > MOST { " and more" } else { "" }
}

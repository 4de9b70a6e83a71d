//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::output;
use nacre::store::save::{Cause, SaveError};

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad input or usage: status 2.
    #[error("{0}")]
    Input(String),
    /// Sound input, but the job or a part of it failed: status 1.
    #[error("{0}")]
    Failed(String),
    /// Standard output failed. Errors of other files go through [`Error::in_file`], not `?`.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Error {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    /// A file that the user named cannot be used.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    pub fn report(self) -> ExitCode {
        let status = match &self {
            // The reader has all that it wants, as with `| head`.
            Self::Output(error) if is_closed_pipe(error) => return ExitCode::SUCCESS,
            Self::Output(_) | Self::Failed(_) => 1,
            Self::Input(_) => 2,
        };
        output::error(self);
        ExitCode::from(status)
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        match error.cause {
            Cause::Occupied(_) => Self::Input(format!("{error}; give --force to replace it")),
            Cause::Failed(_) => Self::Failed(error.to_string()),
            _ => Self::input(error),
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    /// Windows has several words for it, and the standard library gives this one no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED))
}

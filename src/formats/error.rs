use std::fmt::Display;
use std::io;

/// Why a file, or one game in it, cannot be read or written: the place and the cause. The caller
/// names the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(String);

impl FormatError {
    /// An error with that message.
    #[doc(hidden)]
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(super) fn miscount(stated: impl Display, found: usize) -> Self {
        Self(format!("its count of moves is {stated}, but it holds {found}"))
    }

    /// An error on a line, counted from 1.
    #[doc(hidden)]
    pub fn at_line(line: usize, cause: impl Display) -> Self {
        Self(format!("line {line}: {cause}"))
    }
}

impl From<io::Error> for FormatError {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

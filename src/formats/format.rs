//! The formats by name.

use std::fmt;
use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The Smart Game Format, which holds everything
    Sgf,
    /// Piskvork and Gomocup
    #[value(alias = "piskvork")]
    Psq,
    /// Gomotur, on 20x20
    Rec,
    /// A RenLib library
    #[value(alias = "renlib")]
    Lib,
    /// A RenLib position
    Pos,
    /// Yixin-Board
    #[value(alias = "yixin")]
    Sav,
    /// RenjuNet's XML, which is only read
    #[value(alias = "xml")]
    Rif,
    /// Gomocup's openings, as offsets from the centre
    #[value(alias = "offsets")]
    Offset,
    /// Move lists
    #[value(aliases = ["txt", "movelist"])]
    Moves,
    /// The board as `show` prints it
    #[value(alias = "board")]
    Diagram,
}

impl Format {
    pub fn of_extension(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }

    /// Whether one file may be a whole library or database, and so very long.
    pub(super) fn is_library(self) -> bool {
        matches!(self, Self::Sgf | Self::Lib | Self::Rif)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("every format has a name").get_name())
    }
}

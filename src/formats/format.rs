//! The formats by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// SGF, with variations and comments
    Sgf,
    /// A list of moves
    Moves,
}

//! `nacre book`: stored analysis, and the `--book` flag of the commands that consult it.

mod export;
mod file;
mod grow;
mod import;
mod note;
mod query;

use crate::Result;
pub use file::{BookArgs, SavingBookArgs};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Extend the book from a position, most useful line first; run it again to go on
    Grow(grow::Args),
    /// Show the moves that the book knows in a position
    Query(query::Args),
    /// Write a comment on a position, and labels on its points
    Note(note::Args),
    /// Add a Yixin or Rapfi database, a RenLib library, a game file or another book
    Import(import::Args),
    /// Write the book as a Yixin or Rapfi database, a RenLib library or SGF
    Export(export::Args),
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::Grow(args) => grow::run(args),
        Command::Query(args) => query::run(args),
        Command::Note(args) => note::run(args),
        Command::Import(args) => import::run(args),
        Command::Export(args) => export::run(args),
    }
}

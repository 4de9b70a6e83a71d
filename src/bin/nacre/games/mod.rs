//! `nacre games`: the archive, and the flags of the commands that read it.

mod explore;
mod export;
pub mod file;
pub mod filter;
mod find;
mod import;
mod player;
mod query;
mod remove;

use crate::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add the games of files and folders
    Import(import::Args),
    /// List games by position, player, event, date, result or opening rule
    Find(find::Args),
    /// Show what was played next in a position, and how it scored
    Explore(explore::Args),
    /// Show a player's results, repertoire, weak lines, swaps and fifth moves
    Player(player::Args),
    /// Write the games that `find` lists to a game file or a table
    Export(export::Args),
    /// Take games out, by their ids or by the files that they came from
    Remove(remove::Args),
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::Import(args) => import::run(args),
        Command::Find(args) => find::run(args),
        Command::Explore(args) => explore::run(args),
        Command::Player(args) => player::run(args),
        Command::Export(args) => export::run(args),
        Command::Remove(args) => remove::run(args),
    }
}

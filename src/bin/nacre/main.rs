//! The `nacre` command line, one file a subcommand.

mod analyse;
mod args;
mod batch;
mod bench;
mod board;
mod book;
mod completions;
mod connect6;
mod convert;
mod defaults;
mod entrants;
mod error;
mod game_list;
mod games;
mod r#match;
mod openings;
mod output;
#[cfg(test)]
mod output_tests;
mod pictures;
mod play;
mod position;
mod puzzles;
mod review;
mod search;
mod show;
mod signals;
mod sister;
mod solve;
mod standings;
mod terminal;
mod train;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use error::{Error, Result};

/// A five-in-a-row engine for gomoku, renju and caro
#[derive(Parser)]
#[command(name = "nacre", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Open the board in a browser, to analyse, review, solve and play
    Board(board::Args),
    /// Find the best moves in a position
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Draw a position, with its last move, fouls and opening
    Show(show::Args),
    /// Search for a forced win, and write its proof
    Solve(solve::Args),
    /// Check a proof with the plain referee
    Verify(verify::Args),
    /// Find where games were won and lost
    Review(review::Args),
    /// Make puzzles of the forced wins in games, the missed ones first
    Puzzles(puzzles::Args),
    /// Write a game file in another format
    Convert(convert::Args),
    /// Keep analysis in a book, and exchange it with other programs
    #[command(subcommand)]
    Book(book::Command),
    /// Keep played games in an archive, and search them by position and by player
    #[command(subcommand)]
    Games(games::Command),
    /// Play a game in the terminal
    Play(play::Args),
    /// Play Connect6 over its text protocol
    Connect6(connect6::Args),
    /// Measure the search's speed on a fixed set of positions
    Bench(bench::Args),
    /// Play engines against each other, and measure their strength
    Match(r#match::Args),
    /// Sum the results of saved matches
    Standings(standings::Args),
    /// Get advice under an opening rule, list the 26 openings, or generate balanced ones
    #[command(subcommand)]
    Openings(openings::Command),
    /// Play games against itself, and learn from them
    #[command(subcommand)]
    Train(train::Command),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    let command = Cli::parse_from(std::env::args_os().map(shield_signed_point)).command;
    let status = run(command).map_or_else(Error::report, |()| ExitCode::SUCCESS);
    signals::exit_status().unwrap_or(status)
}

fn run(command: Command) -> Result {
    nacre::engine::Simd::cap().map_err(Error::input)?;
    defaults::check()?;
    match command {
        Command::Board(args) => board::run(&args),
        Command::Analyse(args) => analyse::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Puzzles(args) => puzzles::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Book(command) => book::run(&command),
        Command::Games(command) => games::run(&command),
        Command::Play(args) => play::run(&args),
        Command::Connect6(args) => connect6::run(&args),
        Command::Bench(args) => bench::run(&args),
        Command::Match(args) => r#match::run(&args),
        Command::Standings(args) => standings::run(&args),
        Command::Openings(command) => openings::run(&command),
        Command::Train(command) => train::run(&command),
        Command::Completions(args) => completions::run(&args),
    }
}

/// Clap would take `-1,2`, a point of the unbounded board, for a flag. After a space it does not.
fn shield_signed_point(word: OsString) -> OsString {
    let is_signed = |x: &str| x.starts_with('-') && x.parse::<i64>().is_ok();
    let point =
        word.to_str().filter(|text| text.split_once(',').is_some_and(|(x, _)| is_signed(x)));
    point.map(|text| format!(" {text}").into()).unwrap_or(word)
}

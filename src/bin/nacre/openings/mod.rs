//! `nacre openings`: the canonical openings, advice under an opening rule, and level openings.

mod advise;
mod analyse;
mod fifths;
mod generate;
mod limits;
mod list;

use super::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Show renju's 26 canonical openings, with their values
    List(list::Args),
    /// Decide a swap, a placement or the offers under an opening rule
    Advise(Box<advise::Args>),
    /// Rank the fifth moves after any fourth, with mirror images as one
    Fifths(Box<fifths::Args>),
    /// Analyse the 26 openings anew
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Generate varied openings that the engine finds level, one a line
    Generate(generate::Args),
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::List(args) => list::run(args),
        Command::Advise(args) => advise::run(args),
        Command::Fifths(args) => fifths::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Generate(args) => generate::run(args),
    }
}

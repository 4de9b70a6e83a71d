//! `nacre book query`: what the book knows of a position.

use std::time::Instant;

use serde::Serialize;

use super::file::BookFile;
use crate::position::PositionArgs;
use crate::{Result, output};
use nacre::draw::terminal::book::BookView;
use nacre::store::book::PositionInfo;

const EXAMPLES: &str = "Examples:
  nacre book query h8 i9 --rule renju --book renju.book
  nacre book query game.sgf --move 6 --json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    book: BookFile,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result {
    #[derive(Serialize)]
    struct Timed {
        #[serde(flatten)]
        info: PositionInfo,
        time_ms: f64,
    }
    let (position, book) = (args.position.load()?, args.book.open()?);
    let started = Instant::now();
    let info = book.query(&position).map_err(args.book.fault())?;
    let time_ms = started.elapsed().as_micros() as f64 / 1000.0;
    let held = book.rules_and_sizes().map_err(args.book.fault())?;
    if !held.is_empty() && !held.contains(&(position.rule(), position.size())) {
        let names: Vec<_> = held.iter().map(|(rule, size)| format!("{rule} on {size}")).collect();
        output::warning(format_args!(
            "the book has only {} (see --rule and --size)",
            names.join(", ")
        ));
    }
    if args.json {
        return Ok(output::json(&Timed { info, time_ms })?);
    }
    draw(&info)
}

pub fn draw(info: &PositionInfo) -> Result {
    Ok(output::print(BookView { info, look: output::look() })?)
}

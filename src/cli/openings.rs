//! `nacre openings`: the canonical openings, and level ones for matches.

use serde_json::json;

use super::{Result, output};
use crate::formats::move_list;
use crate::game::CanonicalOpening;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// List renju's 26 canonical openings
    List {
        /// Print one JSON object instead
        #[arg(long)]
        json: bool,
    },
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::List { json } => list(*json),
    }
}

fn list(as_json: bool) -> Result {
    let openings = CanonicalOpening::all().iter();
    if as_json {
        let entry = |CanonicalOpening { code, name, moves }: &CanonicalOpening| json!({ "code": code, "name": name, "moves": output::names(moves) });
        return Ok(output::json(&json!({ "openings": openings.map(entry).collect::<Vec<_>>() }))?);
    }
    for CanonicalOpening { code, name, moves } in openings {
        output::print(format_args!("{code:<4} {name:<10} {}\n", move_list::write(moves)))?;
    }
    Ok(())
}

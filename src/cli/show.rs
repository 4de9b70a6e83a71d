//! `nacre show`: a position, as the referee sees it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::position::PositionArgs;
use super::{Result, output};
use crate::game::CanonicalOpening;
use crate::render::{Diagram, Summary};
use crate::rules::{Color, Outcome, Position};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args) -> Result {
    let position = args.position.load()?;
    if args.json { Ok(output::json(&Report::new(&position))?) } else { draw(&position) }
}

pub fn draw(position: &Position) -> Result {
    let look = output::look();
    let (diagram, summary) = (Diagram::new(position, look), Summary::new(position, look));
    Ok(output::print(format_args!("{diagram}\n{summary}"))?)
}

/// The `result` key of a finished game.
pub fn result(outcome: Outcome) -> String {
    outcome.winner().map_or_else(|| "draw".to_owned(), |winner| winner.to_string())
}

#[derive(Serialize)]
struct Report {
    rule: &'static str,
    size: [i32; 2],
    moves: Vec<String>,
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
    result: Option<String>,
    fouls: BTreeMap<String, String>,
    opening: Option<OpeningReport>,
}

#[derive(Serialize)]
struct OpeningReport {
    code: &'static str,
    name: &'static str,
}

impl Report {
    fn new(position: &Position) -> Self {
        let fouls = position.fouls().map(|(point, foul)| (point.to_string(), foul.to_string()));
        Self {
            rule: position.rule().name(),
            size: output::sides(position.size()),
            moves: output::names(position.moves()),
            black: output::names(position.stones(Color::Black)),
            white: output::names(position.stones(Color::White)),
            to_move: position.to_move().to_string(),
            result: position.outcome().map(result),
            fouls: fouls.collect(),
            opening: CanonicalOpening::of(position)
                .map(|&CanonicalOpening { code, name, .. }| OpeningReport { code, name }),
        }
    }
}

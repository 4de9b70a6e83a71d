//! `nacre openings generate`: level openings for matches.

use std::ops::RangeInclusive;

use clap::value_parser;
use serde_json::json;

use crate::args::GameArgs;
use crate::{Error, Result, output, search, signals};
use nacre::formats::openings::{self, MAX_OPENINGS};
use nacre::game::{ParseError, Position};
use nacre::lab::train::openings::{LEVEL, LevelOpenings, OpeningSpec};

const MAX_STONES: usize = 40;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  nacre openings generate --rule renju --count 100 --seed 1")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = search::from_one_to(MAX_OPENINGS))]
    count: usize,
    /// Stones in each opening: a number or a range, up to 40
    #[arg(long, value_name = "MIN-MAX", default_value = "3-8", value_parser = stone_range)]
    stones: RangeInclusive<usize>,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The length of the search that must find an opening level
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// How each opening is written
    #[arg(long, value_enum, default_value_t = Format::Moves, conflicts_with = "json")]
    format: Format,
    /// Openings sought at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = search::threads())]
    threads: Option<usize>,
    /// The size of each thread's transposition table
    #[arg(long, value_name = "MB", default_value_t = 8, value_parser = search::hash_megabytes())]
    hash: usize,
    #[command(flatten)]
    evaluation: search::EvalArgs,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// A move list: h8i9
    Moves,
    /// Gomocup's offsets from the centre: 0,0, 1,-1
    Offset,
}

pub fn run(args: &Args) -> Result {
    search::on_threads(args.threads, || generate(args))
}

fn generate(args: &Args) -> Result {
    let GameArgs { rule, size } = args.game;
    let most = *args.stones.end();
    if most > size.area() / 2 {
        return Err(Error::Input(format!("--stones: {most} stones fill over half of {size}")));
    }
    let recipe =
        OpeningSpec { rule, size, stones: args.stones.clone(), nodes: args.nodes, margin: LEVEL };
    let setup = args.evaluation.setup(Some(rule), Some(search::bytes(args.hash)))?;
    let control = signals::control();
    let progress = output::progress(args.count as u64, "openings");
    progress.tick();
    let mut found = Vec::new();
    for opening in LevelOpenings::new(recipe, setup, args.seed).take(args.count) {
        if !args.json {
            progress.suspend(|| output::print(args.format.line(&opening)))?;
        }
        found.push(output::names(opening.moves()));
        progress.inc(1);
        if control.is_stopped() {
            break;
        }
    }
    progress.finish_and_clear();
    if args.json {
        output::json(&json!({ "rule": rule.name(), "size": size, "openings": found }))?;
    }
    if found.len() < args.count && !control.is_stopped() {
        let (found, count) = (found.len(), args.count);
        return Err(Error::Failed(format!(
            "only {found} of {count} level openings were found; try other --stones"
        )));
    }
    Ok(())
}

impl Format {
    fn line(self, opening: &Position) -> String {
        let points = opening.moves().iter().filter_map(|played| played.point());
        match self {
            // Joined, which is the only form that c-gomoku-cli reads.
            Self::Moves => output::names(points).concat() + "\n",
            Self::Offset => openings::write_offsets(points, opening.size()) + "\n",
        }
    }
}

fn stone_range(text: &str) -> Result<RangeInclusive<usize>, ParseError> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    match (fewest.trim().parse(), most.trim().parse()) {
        (Ok(fewest @ 1..), Ok(most @ ..=MAX_STONES)) if fewest <= most => Ok(fewest..=most),
        _ => Err(ParseError::new(text, "a number of stones (N or MIN-MAX, from 1 to 40)")),
    }
}

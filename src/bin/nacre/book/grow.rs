//! `nacre book grow`: more analysis, for as long as it is given.

use std::time::{Duration, Instant};

use clap::value_parser;
use serde::Serialize;

use super::file::BookFile;
use super::query;
use crate::position::PositionArgs;
use crate::search::{self, EngineArgs};
use crate::{Error, Result, args, output, signals};
use nacre::draw::terminal::points;
use nacre::engine::Request;
use nacre::store::book::{GrowOptions, GrowProgress, PositionInfo};

/// Without a limit of its own, a search gets this share of the time, up to the longest.
const SHARE: u32 = 20;
const LONGEST_SEARCH: Duration = Duration::from_secs(3);
const REPORT_EVERY: Duration = Duration::from_secs(1);

const EXAMPLES: &str = "Examples:
  nacre book grow h8 i9 j10 --rule renju --time 10m --book renju.book
  nacre book grow game.sgf --move 6 --move-time 30s         until Ctrl-C";

#[derive(Debug, clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("threads", |threads| threads
        .default_value(search::cores())
        .help("Positions searched at once"))
)]
pub struct Args {
    #[command(flatten)]
    book: BookFile,
    /// Grow for this long [default: until Ctrl-C, or until the position is decided]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    time: Option<Duration>,
    /// Stop after this many searches
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    searches: Option<u64>,
    /// Give each search this long [default: a twentieth of --time, and at most 3s]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    move_time: Option<Duration>,
    /// Give each search this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Serialize)]
struct Report {
    searches: u64,
    new_positions: u64,
    settled: bool,
    #[serde(flatten)]
    info: PositionInfo,
}

pub fn run(args: &Args) -> Result {
    let position = args.position.load()?;
    if position.outcome().is_some() {
        return Err(Error::input("the game is over, so there is nothing to grow"));
    }
    let setup = args.engine.setup(Some(position.rule()))?;
    let mut engines: Vec<_> = (0..args.engine.threads).map(|_| setup.engine()).collect();
    let (mut book, options) = (args.book.open_to_write()?, args.options());
    let (mut printed, mut last) = (Ok(()), None::<Instant>);
    let grown = book.grow(&position, &options, &mut engines, |progress| {
        if !args.json && last.is_none_or(|last| last.elapsed() >= REPORT_EVERY) {
            last = Some(Instant::now());
            if let Err(error) = output::print(saved(progress)) {
                printed = Err(error);
                options.request.control.stop();
            }
        }
    });
    let progress = grown.map_err(args.book.fault())?;
    printed?;
    let info = book.query(&position).map_err(args.book.fault())?;
    if args.json {
        let GrowProgress { searches, new_positions, is_settled: settled, .. } = progress;
        return Ok(output::json(&Report { searches, new_positions, settled, info })?);
    }
    let settled = if progress.is_settled { "Nothing is left to search.\n" } else { "" };
    output::print(format_args!("{}{settled}\n", saved(progress)))?;
    query::draw(&info)
}

impl Args {
    fn options(&self) -> GrowOptions {
        let is_endless = self.time.is_none() && self.searches.is_none();
        let control =
            if is_endless { signals::control_of_endless_job() } else { signals::control() };
        let usual = self.time.map_or(LONGEST_SEARCH, |time| LONGEST_SEARCH.min(time / SHARE));
        let request = Request::default()
            .with_time(self.move_time.or(self.nodes.is_none().then_some(usual)))
            .with_nodes(self.nodes)
            .with_control(control);
        let mut options = GrowOptions::new(request);
        (options.time, options.searches) = (self.time, self.searches);
        options
    }
}

fn saved(GrowProgress { searches, new_positions, score, .. }: GrowProgress) -> String {
    let score = score.map(|score| format!(", score {}", points(score))).unwrap_or_default();
    format!("Saved: new positions {new_positions}, searches {searches}{score}\n")
}

//! `nacre book grow`: more analysis, for as long as it is given.

use std::time::{Duration, Instant};

use clap::value_parser;
use serde::Serialize;

use super::BookFile;
use super::query::{self, Report};
use crate::position::PositionArgs;
use crate::search::{self, EngineArgs};
use crate::{Error, Result, args, output};
use nacre::draw;
use nacre::engine::Request;
use nacre::game::Position;
use nacre::store::book::grow::{self, Plan, Progress};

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
struct Growth<'a> {
    searches: u64,
    new_positions: u64,
    settled: bool,
    #[serde(flatten)]
    report: Report<'a>,
}

pub fn run(args: &Args) -> Result {
    let position = args.position.load()?;
    if position.outcome().is_some() {
        return Err(Error::input("the game is over, so there is nothing to grow"));
    }
    let searcher = |_| {
        let mut engine = args.engine.engine(Some(position.rule()))?;
        engine.set_threads(1);
        Ok(move |position: &Position, request: &Request| engine.think(position, request, |_| {}))
    };
    let searchers = (0..args.engine.threads).map(searcher).collect::<Result<Vec<_>>>()?;
    let (book, plan) = (args.book.open_to_write()?, args.plan());
    let (mut printed, mut last) = (Ok(()), None::<Instant>);
    let grown = grow::grow(book, &position, &plan, searchers, |progress| {
        if !args.json && last.is_none_or(|last| last.elapsed() >= REPORT_EVERY) {
            last = Some(Instant::now());
            if let Err(error) = output::print(saved(progress)) {
                printed = Err(error);
                plan.request.control.stop();
            }
        }
    });
    let (book, progress) = grown.map_err(args.book.fault())?;
    printed?;
    let page = book.page(&position).map_err(args.book.fault())?;
    if args.json {
        let Progress { searches, new_positions, is_settled: settled, .. } = progress;
        let report = Report::new(&position, &page);
        return Ok(output::json(&Growth { searches, new_positions, settled, report })?);
    }
    let settled = if progress.is_settled { "Nothing is left to search.\n" } else { "" };
    output::print(format_args!("{}{settled}\n", saved(progress)))?;
    query::draw(&position, &page)
}

impl Args {
    fn plan(&self) -> Plan {
        let usual = self.time.map_or(LONGEST_SEARCH, |time| LONGEST_SEARCH.min(time / SHARE));
        let request = Request::default()
            .with_time(self.move_time.or(self.nodes.is_none().then_some(usual)))
            .with_nodes(self.nodes)
            .with_control(search::stopped_by_ctrl_c());
        Plan { request, time: self.time, searches: self.searches }
    }
}

fn saved(Progress { searches, new_positions, score, .. }: Progress) -> String {
    let score = score.map(|score| format!(", score {}", draw::points(score))).unwrap_or_default();
    format!("Saved: new positions {new_positions}, searches {searches}{score}\n")
}

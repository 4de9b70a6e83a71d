//! `nacre analyse`: the best moves in a position.

use std::time::Duration;

use clap::value_parser;
use serde::Serialize;

use super::args::{self, Points};
use super::position::PositionArgs;
use super::search::{self, EngineArgs};
use super::{Error, Result, output, show};
use crate::engine::{Analysis, Engine, Event, Line, Request};
use crate::render::{Conclusion, DepthHeading, DepthRows};
use crate::rules::{MoveError, Point, Position, Size};

const DEFAULT_TIME: Duration = Duration::from_secs(5);
const MAX_LINES: usize = (Size::MAX_SIDE * Size::MAX_SIDE) as usize;

const EXAMPLES: &str = "Examples:
  nacre analyse h8 i9 j10 i8 --rule renju --time 2s
  nacre analyse game.psq --move 12 --lines 3";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Search for this long: 0.5, 500ms, 10s, 2m [default: 5s, if there is no other limit]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    time: Option<Duration>,
    /// Stop at this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop after this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search until Ctrl-C, or until the result is decided
    #[arg(long, conflicts_with_all = ["time", "depth", "nodes"])]
    infinite: bool,
    /// Rank this many best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = search::from_one_to(MAX_LINES))]
    lines: usize,
    /// Consider only these moves
    #[arg(long, value_name = "POINTS")]
    only: Vec<Points>,
    /// Leave out these moves
    #[arg(long, value_name = "POINTS")]
    exclude: Vec<Points>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result {
    let position = args.position.load()?;
    let request = args.request(&position)?;
    let mut engine = args.engine.engine(Some(position.rule()))?;
    if args.json {
        let analysis = engine.think(&position, &request, |_| {});
        return Ok(output::json(&Report::new(&position, &analysis))?);
    }
    show::draw(&position)?;
    if position.outcome().is_none() {
        think_aloud(&mut engine, &position, &request)
    } else {
        Ok(())
    }
}

fn think_aloud(engine: &mut Engine, position: &Position, request: &Request) -> Result {
    output::print(format_args!("\n{DepthHeading}"))?;
    let mut printed = Ok(());
    let analysis = engine.think(position, request, |event| {
        if let Event::Depth(analysis) = event
            && let Err(error) = output::print(DepthRows(analysis))
        {
            printed = Err(error);
            request.control.stop();
        }
    });
    printed?;
    let restricted = !request.only.is_empty() || !request.exclude.is_empty();
    let conclusion = Conclusion { analysis: &analysis, mover: position.to_move(), restricted };
    Ok(output::print(format_args!("\n{conclusion}"))?)
}

impl Args {
    fn request(&self, position: &Position) -> Result<Request> {
        let only = empty_points("--only", &self.only, position)?;
        let exclude = empty_points("--exclude", &self.exclude, position)?;
        let allowed = |point: Point| {
            (self.only.is_empty() || only.contains(&point)) && !exclude.contains(&point)
        };
        if position.outcome().is_none() && !position.grid().empty_points().any(allowed) {
            return Err(Error::input("--only and --exclude leave no point to play"));
        }
        let other_limit = self.infinite || self.depth.is_some() || self.nodes.is_some();
        Ok(Request {
            time: self.time.or((!other_limit).then_some(DEFAULT_TIME)),
            depth: self.depth,
            nodes: self.nodes,
            lines: self.lines,
            only,
            exclude,
            control: search::stopped_by_ctrl_c(),
            ..Request::default()
        })
    }
}

fn empty_points(flag: &str, uses: &[Points], position: &Position) -> Result<Vec<Point>> {
    let mut points = Points::joined(uses);
    if let Some(&point) = points.iter().find(|&&point| !position.grid().is_empty(point)) {
        let on_board = position.size().contains(point);
        let cause = if on_board { MoveError::Taken(point) } else { MoveError::OffBoard(point) };
        return Err(Error::Input(format!("{flag} {cause}")));
    }
    points.sort();
    points.dedup();
    Ok(points)
}

#[derive(Serialize)]
struct Report {
    rule: &'static str,
    size: [i32; 2],
    to_move: String,
    result: Option<String>,
    best: Option<String>,
    lines: Vec<LineReport>,
    depth: u32,
    nodes: u64,
    time_ms: f64,
}

#[derive(Serialize)]
struct LineReport {
    r#move: String,
    score: i32,
    win_rate: f64,
    mate: Option<i32>,
    pv: Vec<String>,
}

impl Report {
    fn new(position: &Position, analysis: &Analysis) -> Self {
        Self {
            rule: position.rule().name(),
            size: output::sides(position.size()),
            to_move: position.to_move().to_string(),
            result: position.outcome().map(show::result),
            best: analysis.best().map(|point| point.to_string()),
            lines: analysis.lines.iter().map(LineReport::new).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            time_ms: analysis.time.as_micros() as f64 / 1000.0,
        }
    }
}

impl LineReport {
    fn new(Line { score, moves }: &Line) -> Self {
        Self {
            r#move: moves[0].to_string(),
            score: score.value(),
            win_rate: score.win_rate(),
            mate: score.mate(),
            pv: output::names(moves),
        }
    }
}

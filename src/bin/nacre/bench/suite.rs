//! `nacre bench --suite`: how many known answers the search finds, and how soon.

use std::path::Path;

use serde::Serialize;

use super::Args;
use crate::batch::{Batch, Item};
use crate::position::{FileArgs, file_name};
use crate::{Error, Result, output, signals};
use nacre::engine::Request;
use nacre::formats::move_list;
use nacre::game::{Point, Position};
use nacre::lab::suite;

/// The second is for people.
const COLUMNS: [&str; 2] = ["best", "evidence"];
const USUAL_NODES: u64 = 1_000_000;

#[derive(Serialize)]
struct Row {
    id: String,
    best: Option<String>,
    found: bool,
    /// Until it was found, or else in all.
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Totals {
    positions: usize,
    found: usize,
    /// Geometric means, so that no one position outweighs the rest.
    mean_nodes: u64,
    mean_seconds: f64,
    rows: Vec<Row>,
}

pub fn run(args: &Args, path: &Path) -> Result {
    let batch = Batch::with_columns(path, &FileArgs::default(), args.json, &COLUMNS)?;
    // Totals that left a row out could not be compared, so one bad row refuses the suite.
    let refuse =
        |line: usize, cause| Error::in_file(file_name(path), format_args!("line {line}: {cause}"));
    let problems = batch.items.iter().map(|it| problem(it).map_err(|cause| refuse(it.line, cause)));
    let problems = problems.collect::<Result<Vec<_>>>()?;
    let rule = if let [only] = batch.rules()[..] { Some(only) } else { None };
    let is_unlimited = args.time.is_none() && args.depth.is_none();
    let request = Request::default()
        .with_nodes(args.nodes.or(is_unlimited.then_some(USUAL_NODES)))
        .with_time(args.time)
        .with_depth(args.depth)
        .with_control(signals::control());
    let (engines, mut rows) = (vec![args.engine.engine(rule)?], Vec::new());
    let attempt = |engine: &mut _, place: usize| {
        let ((position, answers), goes_on) = (&problems[place], || !request.control.is_stopped());
        goes_on().then(|| suite::attempt(engine, position, answers, &request)).filter(|_| goes_on())
    };
    batch.print("id", "Best  Found       Nodes  Seconds")?;
    batch.run(engines, &request.control, attempt, |item, attempt| {
        let Some((analysis, found)) = attempt else { return Ok(()) };
        let (nodes, time) = found.map_or((analysis.nodes, analysis.time), |it| (it.nodes, it.time));
        let (best, seconds) = (analysis.best().map(|it| it.to_string()), time.as_secs_f64());
        let (shown, word) =
            (best.as_deref().unwrap_or("pass"), if found.is_some() { "yes" } else { "no" });
        batch.print(&item.id, &format!("{shown:<5} {word:<5} {nodes:>11} {seconds:>8.2}"))?;
        rows.push(Row { id: item.id.clone(), best, found: found.is_some(), nodes, seconds });
        Ok(())
    })?;
    let totals = Totals::new(rows);
    let Totals { positions, found, mean_nodes, mean_seconds, .. } = totals;
    Ok(if args.json {
        output::json(&totals)
    } else {
        output::print(format_args!(
            "\nFound {found} of {positions}, in a mean of {mean_nodes} nodes and {mean_seconds:.3} s\n"
        ))
    }?)
}

fn problem(item: &Item) -> std::result::Result<(&Position, Vec<Point>), String> {
    let position = item.position.as_ref()?;
    let answers = move_list::parse_points(&item.cells[0]).map_err(|it| it.to_string())?;
    match answers.iter().find(|&&answer| position.clone().play(answer).is_err()) {
        Some(answer) => Err(format!("the answer {answer} cannot be played")),
        None if answers.is_empty() => Err("it has no answer in a column named best".into()),
        None => Ok((position, answers)),
    }
}

impl Totals {
    fn new(rows: Vec<Row>) -> Self {
        let mean = |of: fn(&Row) -> f64| {
            let logarithms = rows.iter().map(|row| of(row).ln());
            if rows.is_empty() { 0.0 } else { (logarithms.sum::<f64>() / rows.len() as f64).exp() }
        };
        Self {
            positions: rows.len(),
            found: rows.iter().filter(|row| row.found).count(),
            mean_nodes: mean(|row| row.nodes.max(1) as f64).round() as u64,
            mean_seconds: mean(|row| row.seconds),
            rows,
        }
    }
}

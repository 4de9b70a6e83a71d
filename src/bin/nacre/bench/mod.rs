//! `nacre bench`: the search's speed and signature.

mod suite;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use super::search::EngineArgs;
use super::{Result, args, output};
use nacre::draw::terminal::points;
use nacre::engine::Analysis;
use nacre::engine::bench::{self, BenchResult};
use nacre::game::Position;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  nacre bench --eval tables --json\n  nacre bench --suite suite.tsv --time 2"
)]
pub struct Args {
    /// Search each position to this depth [default: one that takes a few seconds in all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search the positions of this table instead, and count the answers that are found
    #[arg(long, value_name = "FILE")]
    suite: Option<PathBuf>,
    /// Nodes for each position of a suite [default: 1000000, if there is no other limit]
    #[arg(long, value_name = "N", requires = "suite", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Time for each position of a suite: 0.5, 500ms, 10s, 2m
    #[arg(long, value_name = "DURATION", requires = "suite", value_parser = args::duration)]
    time: Option<Duration>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result {
    if let Some(path) = &args.suite {
        return suite::run(args, path);
    }
    let mut engine = args.engine.engine(None)?;
    engine.set_hash_size(args.engine.hash_bytes().or(Some(bench::HASH_BYTES)));
    if args.json {
        let BenchResult { nodes, nps, moves_per_s, simd } =
            bench::run(&mut engine, args.depth, |_, _| {});
        let report =
            json!({ "nodes": nodes, "nps": nps, "moves_per_s": moves_per_s, "simd": simd });
        return Ok(output::json(&report)?);
    }
    output::print("Rule           Size   Stones  Depth  Best   Score       Nodes  Seconds\n")?;
    let BenchResult { nodes, nps, moves_per_s, simd } =
        bench::run(&mut engine, args.depth, |position, analysis| {
            // The totals meet the same failure, and report it.
            let _ = print_row(position, analysis);
        });
    output::print(format_args!("\n{moves_per_s} moves/s made and undone, with {simd} code\n"))?;
    Ok(output::print(format_args!("{nodes} nodes {nps} nps\n"))?)
}

fn print_row(position: &Position, analysis: &Analysis) -> io::Result<()> {
    let Analysis { lines, depth, nodes, time, .. } = analysis;
    let Some(line) = lines.first() else { return Ok(()) };
    let (rule, size, stones) =
        (position.rule(), position.size().to_string(), position.moves().len());
    let (best, score, seconds) = (line.moves[0], points(line.score), time.as_secs_f64());
    output::print(format_args!(
        "{rule:<14} {size:<6} {stones:>6} {depth:>6}  {best:<5} {score:>6} {nodes:>11} {seconds:>8.2}\n"
    ))
}

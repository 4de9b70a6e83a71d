//! `nacre openings analyse`: makes the table that Nacre embeds.

use std::path::PathBuf;

use clap::value_parser;
use rayon::prelude::*;

use crate::args::Force;
use crate::search::{self, EngineArgs};
use crate::{Result, output};
use nacre::analysis::opening::table::{OpeningTable, Study};
use nacre::game::CanonicalOpening;
use nacre::game::Rule;
use nacre::store::save::Kind;

const EXAMPLES: &str =
    "Examples:\n  nacre openings analyse --threads 8 --out openings/renju26-analysis.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |it| it.help("Openings analysed at once; the result is the same")))]
pub struct Args {
    /// Half of the search for the fifth moves after one fourth. The whole takes about 940 times this
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = value_parser!(u64).range(1000..1 << 48))]
    nodes: u64,
    /// Write the analysis to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: &Args) -> Result {
    let out = args.out.as_deref().filter(|&path| path != "-");
    let out = out.map(|path| args.force.output(path, Kind::OpeningTable, &[])).transpose()?;
    search::on_threads(Some(args.engine.threads), || {
        let openings = CanonicalOpening::all();
        let progress = output::progress(openings.len() as u64, "openings");
        progress.tick();
        let study = |opening| {
            let mut engine = args.engine.engine(Some(Rule::Renju))?;
            engine.set_threads(1);
            let study = Study::new(&mut engine, opening, args.nodes);
            progress.inc(1);
            Ok(study)
        };
        let studies = openings.par_iter().with_max_len(1).map(study).collect::<Result<_>>();
        progress.finish_and_clear();
        let evaluation = OpeningTable::fingerprint(&args.engine.engine(Some(Rule::Renju))?);
        let text = OpeningTable { nodes: args.nodes, evaluation, studies: studies? }.to_string();
        match out {
            Some(out) => Ok(out.write(text.as_bytes())?),
            None => Ok(output::print(text)?),
        }
    })
}

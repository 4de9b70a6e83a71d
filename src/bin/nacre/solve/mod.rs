//! `nacre solve`: forced wins, their proofs, and the defences to them.

mod batch;

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::position::PositionArgs;
use super::search::{self, EngineArgs};
use super::{Error, Result, args, output, show, signals};
use nacre::draw::terminal::solution::{Answer, DefenceList};
use nacre::engine::solve::{Attack, Defences, Proof, Solution, Solver, Task, Verdict};
use nacre::formats::proof;
use nacre::game::{Position, Rule};
use nacre::store::save::{Kind, Output};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  nacre solve h8a1i8a3h9o1 --rule renju --proof win.sgf
  nacre solve h8h9i8i9j8 --defences --mode vcf
  nacre solve --batch puzzles.tsv --time 1";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |threads| {
    let help = "Threads for --batch and --defences [default: one for each core]";
    threads.default_value(search::cores()).hide_default_value(true).help(help)
}))]
#[command(mut_arg("hash", |hash| hash.help("The most that all threads' tables may take [default: 256]")))]
pub struct Args {
    /// The kind of win to look for
    #[arg(long, value_enum, ignore_case = true, default_value_t = Mode::Vct)]
    mode: Mode,
    /// Search a position for this long: 0.5, 500ms, 10s, 2m [default: 10s, unless --nodes is given]
    #[arg(long, value_name = "DURATION", value_parser = args::duration)]
    time: Option<Duration>,
    /// Give up on a position after this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Allow at most this many threats, fours included, before the five
    #[arg(long, value_name = "N")]
    max_threats: Option<u32>,
    /// Go on until a VCT has as few threats as possible, as a VCF always has
    #[arg(long)]
    shortest: bool,
    /// Write the proof of a win to this SGF file; with --batch, to ID.sgf in this folder
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    force: args::Force,
    /// List the moves that stop the opponent's forced win
    #[arg(long, alias = "defenses", conflicts_with_all = ["proof", "batch"])]
    defences: bool,
    /// Solve every row of a table with the columns id, rule, size, to_move, black and white, or moves
    #[arg(long, value_name = "FILE.tsv")]
    #[arg(conflicts_with_all = crate::batch::CONFLICTS)]
    batch: Option<PathBuf>,
    /// Print one JSON object instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Mode {
    /// By continuous fours, in a shortest line
    Vcf,
    /// By continuous threats
    Vct,
}

impl From<Mode> for Attack {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Vcf => Self::Vcf,
            Mode::Vct => Self::Vct,
        }
    }
}

pub fn run(args: &Args) -> Result {
    if let Some(path) = &args.batch {
        return batch::run(args, path);
    }
    let position = args.position.load()?;
    if position.outcome().is_some() && !args.json {
        return show::draw(&position);
    }
    if args.defences { defend(args, &position) } else { attack(args, &position) }
}

fn attack(args: &Args, position: &Position) -> Result {
    let inputs = Vec::from_iter(args.position.path());
    let file = args.proof.as_deref().map(|path| args.force.output(path, Kind::Proof, &inputs));
    let file = file.transpose()?;
    let task = &args.task();
    let solution = &args.solvers(&[position.rule()], 1)?[0].solve(position, task);
    let saved = file.map(|file| save_proof(solution, &file));
    let printed = if args.json {
        output::json(&solution.json(position, task))
    } else {
        let proof_file = args.proof.as_deref().filter(|_| matches!(saved, Some(Ok(()))));
        output::print(Answer { position, task, solution, proof_file, look: output::look() })
    };
    saved.transpose()?;
    Ok(printed?)
}

fn defend(args: &Args, position: &Position) -> Result {
    let task = &args.task();
    let mut solvers = args.solvers(&[position.rule()], args.engine.threads)?;
    search::on_threads(Some(solvers.len()), || {
        let defences = &Defences::find(&mut solvers, position, task);
        Ok(if args.json {
            output::json(&defences.json(position, task))
        } else {
            output::print(DefenceList { position, task, defences, look: output::look() })
        }?)
    })
}

/// Writes the proof, if there is a win.
fn save_proof(solution: &Solution, file: &Output) -> Result {
    match &solution.proof {
        Some(found) => Ok(file.write(proof::write(found).as_bytes())?),
        None if solution.verdict == Verdict::Win => Err(Error::Failed(format!(
            "{}: the proof was stopped, or has more than {} moves",
            file.path().display(),
            Proof::MAX_MOVES
        ))),
        None => Ok(()),
    }
}

impl Args {
    fn task(&self) -> Task {
        let mut task = Task::default();
        task.attack = self.mode.into();
        task.time = self.time.or(self.nodes.is_none().then_some(DEFAULT_TIME));
        task.nodes = self.nodes;
        task.max_threats = self.max_threats;
        task.shortest = self.shortest;
        task.proof = self.proof.is_some();
        task.control = signals::control();
        task
    }

    /// That many solvers, or fewer if they would not have a megabyte of the hash each.
    fn solvers(&self, rules: &[Rule], count: usize) -> Result<Vec<Solver>> {
        let engine = self.engine.engine(if let [only] = *rules { Some(only) } else { None })?;
        let pattern_evals: Vec<_> = rules.iter().map(|&rule| engine.pattern_eval(rule)).collect();
        let bytes = self.engine.hash_bytes().unwrap_or(Solver::DEFAULT_HASH_BYTES);
        let count = count.clamp(1, bytes / search::bytes(1));
        let solver = |_| Solver::with_hash_size(bytes / count).guided_by(pattern_evals.clone());
        Ok((0..count).map(solver).collect())
    }
}

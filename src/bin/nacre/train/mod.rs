//! `nacre train`: self-play, fitting the weights to it, and tuning the search.

mod calibrate;
mod fit;
mod games;
mod selfplay;
mod suite;
mod tune;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::Force;
use super::{Result, output, search};
use nacre::engine::Setup;
use nacre::engine::eval::{Eval, Model, Weights};
use nacre::game::Rule;
use nacre::store::save::{Kind, Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play games against itself and save them; run it again to go on
    Selfplay(selfplay::Args),
    /// Fit the network, or the pattern tables, to saved games
    Fit(fit::Args),
    /// Compare the win rates in saved games with their results
    Calibrate(calibrate::Args),
    /// Find positions in saved games that only a long search gets right, and print them
    Suite(suite::Args),
    /// Tune the search's margins by playing games, and print them
    Tune(tune::Args),
}

#[derive(clap::Args)]
pub struct Run {
    /// The same seed gives the same result
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = search::threads())]
    threads: Option<usize>,
}

#[derive(clap::Args)]
pub struct Start {
    /// Which evaluation
    #[arg(long, value_enum, default_value_t)]
    eval: Eval,
    /// Start from these weights, of this or another rule [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Start from tables that have learned nothing
    #[arg(long, conflicts_with = "weights")]
    first_guess: bool,
}

#[derive(clap::Args)]
pub struct Hash {
    /// The size of each game's transposition table [default: to suit the nodes]
    #[arg(long, value_name = "MB", value_parser = search::hash_megabytes())]
    hash: Option<usize>,
}

impl Hash {
    fn setup(&self, model: Arc<Model>) -> Setup {
        Setup { model: Some(model), hash_bytes: self.hash.map(search::bytes), ..Setup::default() }
    }
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::Selfplay(args) => search::on_threads(args.run.threads, || args.run()),
        Command::Fit(args) => search::on_threads(args.run.threads, || args.run()),
        Command::Calibrate(args) => args.run(),
        Command::Suite(args) => search::on_threads(args.run.threads, || args.run()),
        Command::Tune(args) => search::on_threads(args.run.threads, || args.run()),
    }
}

impl Start {
    fn model(&self) -> Result<Arc<Model>> {
        if self.first_guess {
            return Ok(Model::of_tables(Rule::ALL.map(Weights::first_guess)).into());
        }
        load(self.weights.as_deref())
    }

    /// The weights that play under these rules. A network plays only under rules that it has.
    fn player(&self, rules: &[Rule]) -> Result<Arc<Model>> {
        let model = self.model()?;
        if self.eval == Eval::Network {
            let Some(rule) = rules.iter().find(|&&rule| model.get(rule).is_none()) else {
                return Ok(model);
            };
            output::warning(format_args!("the weights are not for {rule}, so tables alone play"));
        }
        Ok(Model::of_tables(rules.iter().map(|&rule| tables(&model, rule))).into())
    }
}

fn load(path: Option<&Path>) -> Result<Arc<Model>> {
    path.map_or_else(|| Ok(Model::embedded().clone()), search::load_weights)
}

/// A model's tables for a rule. If it has none, those of its first rule are the next best thing.
fn tables(model: &Model, rule: Rule) -> Weights {
    model.get(rule).unwrap_or(&model.rules()[0]).tables.clone().for_rule(rule)
}

/// Checks the file for new weights, which may not be one that the job reads.
fn weights_output(
    force: Force,
    out: &Path,
    games: &[PathBuf],
    weights: Option<&Path>,
) -> Result<Output> {
    let inputs: Vec<_> = games.iter().map(PathBuf::as_path).chain(weights).collect();
    force.output(out, Kind::Weights, &inputs)
}

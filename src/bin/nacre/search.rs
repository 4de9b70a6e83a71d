//! What the commands that search share: the engine's threads, table and weights.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::RangedU64ValueParser;
use once_cell::sync::Lazy;

use super::{Error, Result, output};
use nacre::engine::eval::{Eval, Model};
use nacre::engine::{Engine, Setup};
use nacre::game::Rule;
use nacre::game::sister::Game;

const MEGABYTE: usize = 1 << 20;
const MAX_HASH_MEGABYTES: usize = 1 << 16;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineArgs {
    /// Search threads, up to one for each core
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads())]
    pub threads: usize,
    /// The size of the transposition table [default: to suit the search]
    #[arg(long, value_name = "MB", value_parser = hash_megabytes())]
    hash: Option<usize>,
    #[command(flatten)]
    evaluation: EvalArgs,
}

#[derive(Clone, Debug, clap::Args)]
pub struct EvalArgs {
    /// The evaluation [default: the network, unless the weights have none]
    #[arg(long, value_enum)]
    eval: Option<Eval>,
    /// Weights from `nacre train fit`, in place of the embedded ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl EngineArgs {
    pub fn hash_bytes(&self) -> Option<usize> {
        self.hash.map(bytes)
    }

    /// Refuses or remarks on what the engine of a sister game cannot use.
    pub fn check_for(&self, game: Game) -> Result {
        if self.evaluation.weights.is_some() || self.evaluation.eval == Some(Eval::Network) {
            return Err(Error::Input(format!("{game} has no network and takes no --weights")));
        } else if self.threads > 1 {
            output::warning(format_args!("{game} is searched on one thread"));
        }
        Ok(())
    }

    /// How to make engines of one thread for that rule, or with none, for all of them.
    pub fn setup(&self, rule: Option<Rule>) -> Result<Setup> {
        self.evaluation.setup(rule, self.hash_bytes())
    }

    /// An engine for that rule, or with none, for all of them.
    pub fn engine(&self, rule: Option<Rule>) -> Result<Engine> {
        let mut engine = self.setup(rule)?.engine();
        engine.set_threads(self.threads);
        Ok(engine)
    }
}

impl EvalArgs {
    /// For that rule, or with none, for all of them.
    pub fn setup(&self, rule: Option<Rule>, hash_bytes: Option<usize>) -> Result<Setup> {
        let load = |path: &Path| {
            let model = load_weights(path)?;
            model.check(rule, self.eval).map_err(|mismatch| Error::in_file(path, mismatch))?;
            Ok::<_, Error>(model)
        };
        let model = self.weights.as_deref().map(load).transpose()?;
        Ok(Setup { eval: self.eval.unwrap_or_default(), model, hash_bytes })
    }
}

pub fn load_weights(path: &Path) -> Result<Arc<Model>> {
    let file = File::open(path).map_err(|cause| Error::in_file(path, cause))?;
    Model::read(file).map(Arc::new).map_err(|cause| Error::in_file(path, cause))
}

/// Runs a job whose parallel parts get that many threads, or one for each core.
pub fn on_threads(threads: Option<usize>, job: impl FnOnce() -> Result + Send) -> Result {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|cause| Error::Failed(format!("cannot start threads: {cause}")))?.install(job)
}

/// A thread for each core, as text that lasts, which is what clap takes for a default.
pub fn cores() -> &'static str {
    static CORES: Lazy<String> = Lazy::new(|| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        cores.min(Engine::MAX_THREADS).to_string()
    });
    &CORES
}

pub fn threads() -> RangedU64ValueParser<usize> {
    from_one_to(Engine::MAX_THREADS)
}

pub fn hash_megabytes() -> RangedU64ValueParser<usize> {
    from_one_to(MAX_HASH_MEGABYTES)
}

pub fn from_one_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

pub fn bytes(megabytes: usize) -> usize {
    megabytes.saturating_mul(MEGABYTE)
}

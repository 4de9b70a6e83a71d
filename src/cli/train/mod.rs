//! `nacre train`: self-play, fitting the weights to it, and tuning the search.

mod fit;
mod selfplay;
mod tune;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Error, Result, search};
use crate::eval::Weights;
use crate::rules::Rule;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play games against itself and save them; run it again to go on
    Selfplay(selfplay::Args),
    /// Fit pattern values and move scores to saved games
    Fit(fit::Args),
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
    /// Start from these weights, of this or another rule [default: the embedded ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Start from weights that have learned nothing
    #[arg(long, conflicts_with = "weights")]
    first_guess: bool,
}

pub fn run(command: &Command) -> Result {
    match command {
        Command::Selfplay(args) => search::on_threads(args.run.threads, || args.run()),
        Command::Fit(args) => search::on_threads(args.run.threads, || args.run()),
        Command::Tune(args) => search::on_threads(args.run.threads, || args.run()),
    }
}

impl Start {
    fn weights(&self, rule: Rule) -> Result<Weights> {
        Ok(match &self.weights {
            Some(path) => {
                Weights::load(path).map_err(|error| Error::in_file(path, error))?.for_rule(rule)
            }
            None if self.first_guess => Weights::first_guess(rule),
            None => Weights::embedded(rule),
        })
    }
}

fn draft_beside(path: &Path) -> Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Unlike the crate's own way of making it, this gives the file the usual permissions.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
    draft.map_err(|error| Error::in_file(path, error.kind()))
}

/// Replaces a file whole or not at all.
fn save(path: &Path, bytes: &[u8]) -> Result {
    let mut draft = draft_beside(path)?;
    let saved = draft.write_all(bytes).and_then(|()| Ok(draft.persist(path)?));
    saved.map(drop).map_err(|error| Error::in_file(path, error))
}

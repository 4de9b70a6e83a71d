use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::games::{self, GameFiles};
use super::{Run, Start, weights_output};
use crate::args::Force;
use crate::{Error, Result, output, signals};
use nacre::engine::eval::{Eval, Model, Weights};
use nacre::game::Rule;
use nacre::lab::train::network::{Plan, Trainer};
use nacre::lab::train::tables;
use nacre::lab::train::targets::{Losses, NamedLosses, RunGame};
use nacre::store::save::{Kind, Output, Replace};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[command(after_help = "Example:\n  nacre train fit games/ --epochs 4 --out new.bin")]
pub struct Args {
    #[command(flatten)]
    games: GameFiles,
    /// The file for the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many times the network goes through the games
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// The network's highest learning rate, in thousandths
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=100))]
    rate: u16,
    /// Start the network from noise, and keep only the tables
    #[arg(long)]
    afresh: bool,
    /// The tables' steps of gradient descent, for the values and again for the moves
    #[arg(long, default_value_t = 1500, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    pub run: Run,
}

impl Args {
    pub fn run(&self) -> Result {
        let (games, files) = self.games.read()?;
        let start = self.start.model()?;
        let out = weights_output(self.force, &self.out, &files, self.start.weights.as_deref())?;
        let tables = games::rules(&games).map(|rule| super::tables(&start, rule)).collect();
        let losses = match self.start.eval {
            Eval::Tables => self.fit_tables(&games, tables, &out),
            Eval::Network if self.afresh => {
                self.fit_network(&games, &Model::of_tables([]), tables, &out)
            }
            Eval::Network => self.fit_network(&games, &start, tables, &out),
        }?;
        output::print(format_args!("{} games\n", games.len()))?;
        games::rules(&games).zip(losses).try_for_each(|(rule, losses)| print_losses(rule, losses))
    }

    fn fit_tables(
        &self,
        games: &[RunGame],
        starts: Vec<Weights>,
        out: &Output,
    ) -> Result<Vec<NamedLosses>> {
        let progress = output::progress(2 * u64::from(self.steps) * starts.len() as u64, "steps");
        let (steps, seed) = (self.steps as usize, self.run.seed);
        let fit = |start| tables::fit(games, start, steps, seed, || progress.inc(1));
        let fits: Vec<_> = starts.iter().map(fit).collect();
        progress.finish_and_clear();
        out.write(&Model::of_tables(fits.iter().map(|it| it.weights.clone())).to_bytes())?;
        Ok(fits.iter().map(|it| vec![("values", it.values), ("moves", it.moves)]).collect())
    }

    fn fit_network(
        &self,
        games: &[RunGame],
        start: &Model,
        tables: Vec<Weights>,
        out: &Output,
    ) -> Result<Vec<NamedLosses>> {
        let plan =
            Plan { epochs: self.epochs, rate: f32::from(self.rate) / 1000.0, seed: self.run.seed };
        let mut trainer = Trainer::new(games, start, tables, plan);
        let before: Vec<_> = games::rules(games).map(|rule| trainer.validate(rule)).collect();
        let checkpoint = self.out.with_added_extension("checkpoint");
        descend(&mut trainer, &checkpoint)?;
        let mut losses = Vec::new();
        for (rule, before) in games::rules(games).zip(before) {
            let after = trainer.validate(rule);
            losses.push(after.losses_since(&before));
            if after.value_drift.count == 0 {
                let cause = "no game was held out, so the fit and its integers are unchecked";
                output::warning(format_args!("{rule}: {cause}"));
            } else if !after.integers_agree() {
                let cause =
                    "the network in integers strays from the one in floats; try a lower rate";
                return Err(Error::Failed(format!("{rule}: {cause}")));
            }
        }
        out.write(&trainer.export().to_bytes())?;
        // A short run has made none.
        let _ = fs::remove_file(checkpoint);
        Ok(losses)
    }
}

fn descend(trainer: &mut Trainer<'_>, checkpoint: &Path) -> Result {
    if fs::read(checkpoint).is_ok_and(|saved| !trainer.resume(&saved)) {
        let cause = "it is damaged or from another run; remove it, or use another --out";
        return Err(Error::in_file(checkpoint, cause));
    }
    // Whatever the file holds is this run's own.
    let out = Output::new(checkpoint, Kind::UserWork, Replace::Forced, &[])?;
    let control = signals::control();
    let (progress, mut saved) = (output::progress(trainer.steps().into(), "steps"), Instant::now());
    while trainer.steps_done() < trainer.steps() {
        trainer.step();
        progress.set_position(trainer.steps_done().into());
        let is_stopped = control.is_stopped();
        if is_stopped || saved.elapsed() > CHECKPOINT_EVERY {
            out.write(&trainer.checkpoint())?;
            saved = Instant::now();
        }
        if is_stopped {
            progress.finish_and_clear();
            let saved = checkpoint.display();
            return Err(Error::Failed(format!("stopped; the same command resumes from {saved}")));
        }
    }
    progress.finish_and_clear();
    Ok(())
}

fn print_losses(rule: Rule, losses: NamedLosses) -> Result {
    for (name, Losses { samples, before, after }) in losses {
        let change = before.zip(after).map_or_else(String::new, |(before, after)| {
            format!(", loss {before:.4} -> {after:.4}")
        });
        output::print(format_args!("{rule} {name}: {samples} positions held out{change}\n"))?;
    }
    Ok(())
}

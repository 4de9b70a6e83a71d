use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::{Hash, Run, Start};
use crate::args::Force;
use crate::{Error, Result, output, signals};
use nacre::engine::eval::Eval;
use nacre::engine::{Params, Tunable};
use nacre::formats::text;
use nacre::game::{Rule, Size};
use nacre::lab::train::tune::{PAIRS_PER_ROUND, Tuner};
use nacre::store::save::{Kind, Output, Replace};

const GAMES_PER_ROUND: u32 = 2 * PAIRS_PER_ROUND;
/// The line of the file that says how far the run has come.
const GAMES_PLAYED: &str = "games";

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nacre train tune --rule freestyle --rule renju --games 20000 --out margins.txt"
)]
pub struct Args {
    /// The rules to play in turn; give it once for each
    #[arg(long, default_value = "freestyle")]
    rule: Vec<Rule>,
    /// The board: N or WxH, each side from 5 to 26
    #[arg(long, default_value = "15")]
    size: Size,
    /// How many games
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..1 << 30))]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Keep the margins in this file after each round, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    hash: Hash,
    #[command(flatten)]
    pub run: Run,
}

impl Args {
    pub fn run(&self) -> Result {
        let model = self.start.player(&self.rule)?;
        let usual = Params::suiting(if model.has_network() { Eval::Network } else { Eval::Tables });
        let replace = self.force.replace();
        let saved = self.out.as_deref().filter(|path| path.exists());
        let saved = match saved.map(|path| read(path, usual.clone())) {
            Some(Err(_)) if replace == Replace::Forced => None,
            saved => saved.transpose()?.flatten(),
        };
        // The margins that a run goes on from are its own to replace.
        let replace = if saved.is_some() { Replace::Forced } else { replace };
        let out = self.out.as_deref().map(|path| Output::new(path, Kind::UserWork, replace, &[]));
        let (out, (played, start)) = (out.transpose()?, saved.unwrap_or((0, usual)));
        let tuner = Tuner {
            rules: self.rule.clone(),
            size: self.size,
            nodes: self.nodes,
            seed: self.run.seed,
            setup: self.hash.setup(model),
            control: signals::control(),
        };
        let rounds = played / GAMES_PER_ROUND..self.games.div_ceil(GAMES_PER_ROUND);
        let progress = output::progress(u64::from(GAMES_PER_ROUND * rounds.end), "games");
        let tuned = tuner.run(&start, rounds, |done, params| {
            let games = done * GAMES_PER_ROUND;
            progress.set_position(games.into());
            let file = format!("{GAMES_PLAYED} = {games}\n{}", write(params));
            out.as_ref().map_or(Ok(()), |out| out.write(file.as_bytes()))
        });
        progress.finish_and_clear();
        Ok(output::print(write(&tuned?))?)
    }
}

fn write(params: &Params) -> String {
    params.values().map(|(name, value)| format!("{name} = {value}\n")).collect()
}

/// The games played so far, and the margins; none if the file sets nothing.
fn read(path: &Path, mut params: Params) -> Result<Option<(u32, Params)>> {
    let mut played = None;
    let file = text::read_file(path).map_err(|error| Error::in_file(path, error))?;
    let lines = file.lines().map(text::without_comment).zip(1..);
    for (line, number) in lines.filter(|(line, _)| !line.trim().is_empty()) {
        let refuse =
            |cause: &dyn Display| Error::in_file(path, format_args!("line {number}: {cause}"));
        let setting = line
            .split_once('=')
            .and_then(|(name, value)| Some((name.trim(), value.trim().parse::<i32>().ok()?)));
        let played = played.get_or_insert(0);
        match setting.ok_or_else(|| refuse(&"expected NAME = NUMBER"))? {
            (GAMES_PLAYED, games) => *played = games.max(0).unsigned_abs(),
            (name, value) => {
                Tunable::named(name).map_err(|error| refuse(&error))?.set(&mut params, value)
            }
        }
    }
    Ok(played.map(|played| (played, params)))
}

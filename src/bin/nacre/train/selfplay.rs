use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Hash, Run, Start};
use crate::args::{GameArgs, Shard};
use crate::{Error, Result, output, signals};
use nacre::lab::train::selfplay;
use nacre::lab::train::shard::{self, Header, Writer};
use nacre::store::save;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nacre train selfplay --rule renju --games 10000 --seed 7 --out games/"
)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The folder for the games
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many games, over all the shards
    #[arg(long, default_value_t = 10_000)]
    games: u32,
    /// Nodes for each move
    #[arg(long, default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Make about one move in N a slip; 0 for none
    #[arg(long, value_name = "N", default_value_t = 30)]
    slips: u8,
    /// Score this many moves in each position, for a soft policy
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=32))]
    lines: u8,
    /// After one search in N, search afresh a position from inside its tree; 0 for never
    #[arg(long, value_name = "N", default_value_t = 0)]
    branches: u8,
    /// Play only part K of N
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    hash: Hash,
    #[command(flatten)]
    pub run: Run,
}

impl Args {
    pub fn run(&self) -> Result {
        let (GameArgs { rule, size }, Shard { number, count }, seed) =
            (self.game, self.shard, self.run.seed);
        let weights = self.start.player(&[rule])?;
        let Self { nodes, slips, lines, branches, .. } = *self;
        let header =
            Header { rule, size, seed, nodes, slips, lines, branches, weights: weights.checksum() };
        save::make_folder(&self.out).map_err(|error| Error::in_file(&self.out, error))?;
        let path = self
            .out
            .join(format!("{rule}-{size}-seed{seed}-{number}of{count}.{}", shard::EXTENSION));
        let (writer, saved) =
            Writer::open(&path, header).map_err(|error| Error::in_file(&path, error))?;
        let saved: HashSet<_> = saved.into_iter().map(|game| game.number).collect();
        let wanted = || {
            (0..self.games)
                .filter(|game| *game as usize % count == number - 1 && !saved.contains(game))
        };

        let progress = output::progress((saved.len() + wanted().count()) as u64, "games");
        progress.inc(saved.len() as u64);
        let (writer, setup) = (Mutex::new(writer), self.hash.setup(weights));
        let control = signals::control();
        let played =
            wanted().take_while(|_| !control.is_stopped()).par_bridge().try_for_each(|number| {
                let game = selfplay::play(header, &setup, number);
                progress.inc(1);
                writer.lock().unwrap_or_else(PoisonError::into_inner).add(&game)
            });
        progress.finish_and_clear();
        played.map_err(|error| Error::Failed(format!("{}: {error}", path.display())))?;
        Ok(output::print(format_args!(
            "{} games of {rule} {size} in {}\n",
            progress.position(),
            path.display()
        ))?)
    }
}

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Run, Start, draft_beside, save};
use crate::cli::{Error, Result, output};
use crate::train::fit;
use crate::train::shard::{self, Game, Header};

#[derive(clap::Args)]
pub struct Args {
    /// Files of games, or folders of them, all of one rule
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The file for the weights
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Steps of gradient descent, for the values and again for the moves
    #[arg(long, default_value_t = 1500, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    pub run: Run,
}

impl Args {
    pub fn run(&self) -> Result {
        let games = read_games(&self.games)?;
        let Some(rule) = games.first().map(|(header, _)| header.rule) else {
            return Err(Error::input("there are no games to fit to"));
        };
        if let Some((other, _)) = games.iter().find(|(header, _)| header.rule != rule) {
            return Err(Error::Input(format!(
                "the games are of two rules, {rule} and {}",
                other.rule
            )));
        }
        let (start, steps) = (self.start.weights(rule)?, self.steps as usize);
        // Better to learn of a bad path before the work than after it.
        draft_beside(&self.out)?;
        let progress = output::progress(2 * u64::from(self.steps), "steps");
        let fit = fit::fit(&games, &start, steps, self.run.seed, || progress.inc(1));
        progress.finish_and_clear();
        save(&self.out, &fit.weights.to_bytes())?;

        output::print(format_args!("{} games of {rule}\n", games.len()))?;
        for (name, losses) in [("values", fit.values), ("moves", fit.moves)] {
            let change =
                losses.before.zip(losses.after).map_or_else(String::new, |(before, after)| {
                    format!(", held-out loss {before:.4} -> {after:.4}")
                });
            output::print(format_args!("{name}: {} positions{change}\n", losses.samples))?;
        }
        Ok(())
    }
}

/// Each game once, in an order that does not depend on how the run was sharded.
fn read_games(paths: &[PathBuf]) -> Result<Vec<(Header, Game)>> {
    let mut games = Vec::new();
    for path in paths {
        for file in shards_in(path).map_err(|error| Error::in_file(path, error))? {
            let read = File::open(&file).map_err(Into::into).and_then(shard::read);
            let (header, found) = read.map_err(|error| Error::in_file(&file, error))?;
            games.extend(found.into_iter().map(|game| (header, game)));
        }
    }
    let identity = |(header, game): &(Header, Game)| {
        (
            header.rule.code(),
            output::sides(header.size),
            header.seed,
            header.nodes,
            header.weights,
            game.number,
        )
    };
    games.sort_by_key(identity);
    games.dedup_by_key(|game| identity(game));
    Ok(games)
}

fn shards_in(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == shard::EXTENSION));
    Ok(files)
}

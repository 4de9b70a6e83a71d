//! `nacre train`: self-play, fitting the weights to it, and tuning the search.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::args::{GameArgs, Shard};
use super::{Error, Result, output, search};
use crate::board::checksum;
use crate::eval::{Evaluator, Weights};
use crate::rules::{Rule, Size};
use crate::search::Params;
use crate::train::shard::{self, Game, Header, Writer};
use crate::train::tune::{PAIRS_PER_ROUND, Tuner};
use crate::train::{fit, selfplay};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play games against itself and save them; run it again to go on
    Selfplay(Selfplay),
    /// Fit pattern values and move scores to saved games
    Fit(Fit),
    /// Tune the search's margins by playing games, and print them
    Tune(Tune),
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

#[derive(clap::Args)]
pub struct Selfplay {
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
    /// Play only part K of N
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    run: Run,
}

#[derive(clap::Args)]
pub struct Fit {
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
    run: Run,
}

#[derive(clap::Args)]
pub struct Tune {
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
    /// Keep the margins in this file after each round, and start from it if it exists
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
}

pub fn run(command: &Command) -> Result {
    let (Command::Selfplay(Selfplay { run, .. })
    | Command::Fit(Fit { run, .. })
    | Command::Tune(Tune { run, .. })) = command;
    search::on_threads(run.threads, || match command {
        Command::Selfplay(args) => args.run(),
        Command::Fit(args) => args.run(),
        Command::Tune(args) => args.run(),
    })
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

impl Selfplay {
    fn run(&self) -> Result {
        let (GameArgs { rule, size }, Shard { number, count }, seed) =
            (self.game, self.shard, self.run.seed);
        let weights = self.start.weights(rule)?;
        let header =
            Header { rule, size, seed, nodes: self.nodes, weights: checksum(&weights.to_bytes()) };
        fs::create_dir_all(&self.out).map_err(|error| Error::in_file(&self.out, error))?;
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
        let (evaluator, writer) = (Evaluator::new(&weights), Mutex::new(writer));
        let played = wanted().par_bridge().try_for_each(|number| {
            let game = selfplay::play(header, &evaluator, number);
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

impl Fit {
    fn run(&self) -> Result {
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

impl Tune {
    fn run(&self) -> Result {
        let start = match self.out.as_deref().filter(|path| path.exists()) {
            Some(path) => read_params(path)?,
            None => Params::default(),
        };
        let tuner = Tuner {
            rules: self.rule.clone(),
            size: self.size,
            nodes: self.nodes,
            seed: self.run.seed,
        };
        let rounds = self.games.div_ceil(2 * PAIRS_PER_ROUND);
        let progress = output::progress(u64::from(2 * PAIRS_PER_ROUND * rounds), "games");
        let text = |params: &Params| {
            params.values().map(|(name, value)| format!("{name} = {value}\n")).collect::<String>()
        };
        let tuned = tuner.run(&start, rounds, |params| {
            progress.inc(u64::from(2 * PAIRS_PER_ROUND));
            self.out.as_deref().map_or(Ok(()), |path| save(path, text(params).as_bytes()))
        });
        progress.finish_and_clear();
        Ok(output::print(text(&tuned?))?)
    }
}

fn read_params(path: &Path) -> Result<Params> {
    use crate::formats::text;
    let mut params = Params::default();
    let file = text::read_file(path).map_err(|error| Error::in_file(path, error))?;
    for (line, number) in
        file.lines().map(text::without_comment).zip(1..).filter(|(line, _)| !line.trim().is_empty())
    {
        let refuse = |cause: &dyn std::fmt::Display| {
            Error::in_file(path, format_args!("line {number}: {cause}"))
        };
        let setting =
            line.split_once('=').and_then(|(name, value)| Some((name, value.trim().parse().ok()?)));
        let (name, value) = setting.ok_or_else(|| refuse(&"expected NAME = NUMBER"))?;
        params.set(name.trim(), value).map_err(|error| refuse(&error))?;
    }
    Ok(params)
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

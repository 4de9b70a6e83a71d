//! The saved games that a command learns from.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::{Error, Result};
use nacre::game::Rule;
use nacre::lab::train::shard;
use nacre::lab::train::targets::RunGame;

#[derive(clap::Args)]
pub struct GameFiles {
    /// Files of self-play games, or folders of them, of any rules and sizes
    #[arg(required = true)]
    games: Vec<PathBuf>,
}

impl GameFiles {
    /// Each game once, in an order that does not depend on how the run was sharded; and the files.
    pub fn read(&self) -> Result<(Vec<RunGame>, Vec<PathBuf>)> {
        let (mut games, mut files) = (Vec::new(), Vec::new());
        for path in &self.games {
            files.extend(shards_in(path).map_err(|error| Error::in_file(path, error))?);
        }
        for file in &files {
            let read = File::open(file).map_err(Into::into).and_then(shard::read);
            let (header, found) = read.map_err(|error| Error::in_file(file, error))?;
            games.extend(found.into_iter().map(|game| (header, game)));
        }
        let identity = |(header, game): &RunGame| {
            let (rule, size) = (header.rule.code(), (header.size.width(), header.size.height()));
            let search = (header.nodes, header.slips, header.lines, header.branches);
            (rule, size, header.seed, search, header.weights, game.number)
        };
        games.sort_by_key(identity);
        games.dedup_by_key(|game| identity(game));
        if games.is_empty() {
            Err(Error::input("there are no games to learn from"))
        } else {
            Ok((games, files))
        }
    }
}

/// The rules that some game has.
pub fn rules(games: &[RunGame]) -> impl Iterator<Item = Rule> {
    Rule::ALL.into_iter().filter(|&rule| games.iter().any(|(header, _)| header.rule == rule))
}

fn shards_in(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == shard::EXTENSION));
    // A run that was killed at its very start leaves one.
    files.retain(|file| !fs::metadata(file).is_ok_and(|it| it.len() == 0));
    Ok(files)
}

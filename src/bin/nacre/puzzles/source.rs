//! The games that puzzles are made from: those of files, or of an archive.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::game_list::{Failure, GameList};
use crate::games::file as archive_file;
use crate::games::filter::FilterArgs;
use crate::position::PositionArgs;
use crate::{Error, Result, search};
use nacre::game::{ByColor, Color, Record};
use nacre::store::archive::{Archive, GameId};

#[derive(Debug, clap::Args)]
pub struct SourceArgs {
    /// Take the games of this archive [default: nacre.archive, if no GAME is given]
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    archive: Option<PathBuf>,
    /// Take only the archive's newest N games
    #[arg(long, value_name = "N", conflicts_with = "words", value_parser = search::from_one_to(usize::MAX))]
    newest: Option<usize>,
    /// Take only the wins of --player, and not those of the opponents
    #[arg(long, requires = "player", conflicts_with = "words")]
    own: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    filter: FilterArgs,
}

/// A game, and what its puzzles say of where they are from.
pub struct SourceGame {
    pub record: Record,
    pub file: Option<String>,
    pub number: Option<u64>,
    /// The only side whose wins are wanted.
    pub side: Option<Color>,
}

pub enum Source {
    Files(GameList),
    /// Its games are read as their turn comes, since there may be more than memory holds.
    Archive {
        archive: Archive,
        path: PathBuf,
        games: Vec<(GameId, Option<Color>)>,
    },
}

impl SourceArgs {
    /// The `outputs` of an earlier run are not games of a folder.
    pub fn open(&self, outputs: &[&Path]) -> Result<Source> {
        if !self.position.words.is_empty() {
            return GameList::load(&self.position, outputs, Ok).map(Source::Files);
        } else if self.position.is_set_up() {
            return Err(Error::input("puzzles come from games: `nacre solve` takes a set-up"));
        }
        let path = self.archive.clone().unwrap_or(Archive::DEFAULT_NAME.into());
        let archive = archive_file::open(&path)?;
        let (mut filter, options) = (self.filter.filter(&archive)?, self.position.file.options());
        (filter.rule, filter.size) = (options.rule, options.size);
        let ids = |color: Option<Color>| {
            let mut filter = filter.clone();
            filter.color = filter.color.or(color);
            let ids = archive.ids(None, &filter, self.newest.unwrap_or(usize::MAX));
            ids.map_err(|cause| archive_file::fault(&path, cause))
        };
        let mut games: Vec<_> = ids(None)?.into_iter().map(|id| (id, None)).collect();
        if self.own {
            let as_color = ByColor(
                [ids(Some(Color::Black))?, ids(Some(Color::White))?].map(HashSet::<_>::from_iter),
            );
            for (id, side) in &mut games {
                let is_other = |color: &Color| !as_color[color.opponent()].contains(id);
                *side = filter.color.or(Color::BOTH.into_iter().find(is_other));
            }
        }
        Ok(Source::Archive { archive, path, games })
    }
}

impl Source {
    pub fn len(&self) -> usize {
        match self {
            Self::Files(list) => list.games.len(),
            Self::Archive { games, .. } => games.len(),
        }
    }

    pub fn game(&self, place: usize) -> Result<SourceGame> {
        Ok(match self {
            Self::Files(list) => {
                let game = &list.games[place];
                let number = game.number.map(|number| number as u64);
                SourceGame {
                    record: game.record.clone(),
                    file: game.file.clone(),
                    number,
                    side: None,
                }
            }
            Self::Archive { archive, path, games } => {
                let (id, side) = games[place];
                let record =
                    archive.record(id).map_err(|cause| archive_file::fault(path, cause))?;
                SourceGame {
                    record,
                    file: Some(path.display().to_string()),
                    number: Some(id.into()),
                    side,
                }
            }
        })
    }

    /// The files that no output may replace.
    pub fn inputs(&self) -> Vec<&Path> {
        match self {
            Self::Files(list) => list.files.iter().map(PathBuf::as_path).collect(),
            Self::Archive { path, .. } => vec![path],
        }
    }

    pub fn failed(&self) -> &[Failure] {
        if let Self::Files(list) = self { &list.failed } else { &[] }
    }

    /// The exit status, which is 1 if a game could not be read.
    pub fn conclude(&self) -> Result {
        if let Self::Files(list) = self { list.conclude("read") } else { Ok(()) }
    }
}

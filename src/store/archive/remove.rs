//! Taking games out.

use std::collections::{BTreeSet, HashSet};
use std::path::{MAIN_SEPARATOR, Path};

use rusqlite::Connection;

use super::error::{ArchiveError, Result};
use super::storage::{Archive, GameId};
use super::{index, inputs, names};

/// What was taken out. It serialises as `nacre games remove --json` prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Removed {
    /// The games that are gone.
    pub removed: u64,
    /// The games that stay because they also came from another file.
    pub kept: u64,
}

impl Archive {
    /// Removes those games. If one of them is not there, it removes none.
    pub fn remove_games(&self, ids: &[GameId]) -> Result<Removed> {
        let ids = ids.iter().copied().collect();
        self.write(|db| remove(db, &ids))?;
        Ok(Removed { removed: ids.len() as u64, kept: 0 })
    }

    /// Removes the games that came from those files or folders alone. The files need not exist any
    /// more, and are not touched. If one of them gave no game, it removes none.
    pub fn remove_files(&self, paths: &[impl AsRef<Path>]) -> Result<Removed> {
        self.write(|db| {
            let mut files = HashSet::new();
            for path in paths {
                files.extend(files_under(db, path.as_ref())?);
            }
            let (mut games, mut select) = (BTreeSet::new(), db.prepare("SELECT * FROM origins")?);
            for origin in select.query_map([], |row| <(GameId, i64)>::try_from(row))? {
                games.extend(Some(origin?).filter(|(_, file)| files.contains(file)));
            }
            let mut forget = db.prepare("DELETE FROM origins WHERE game = ? AND file = ?")?;
            let mut has_origin = db.prepare("SELECT 1 FROM origins WHERE game = ?")?;
            let (mut gone, mut kept) = (BTreeSet::new(), BTreeSet::new());
            for (game, file) in games {
                forget.execute((game, file))?;
                if has_origin.exists([game])? {
                    kept.insert(game);
                } else {
                    kept.remove(&game);
                    gone.insert(game);
                }
            }
            remove(db, &gone)?;
            Ok(Removed { removed: gone.len() as u64, kept: kept.len() as u64 })
        })
    }
}

fn files_under(db: &Connection, path: &Path) -> Result<Vec<i64>> {
    let name = inputs::full_name(path);
    let folder = format!("{}{MAIN_SEPARATOR}", name.trim_end_matches(MAIN_SEPARATOR));
    let mut select = db.prepare("SELECT id FROM files WHERE path = ? OR instr(path, ?) = 1")?;
    let files = select.query_map([name, folder], |row| row.get(0))?;
    let files = files.collect::<Result<Vec<_>, _>>()?;
    if files.is_empty() {
        return Err(ArchiveError::Refused(format!("no game came from {}", path.display())));
    }
    Ok(files)
}

fn remove(db: &Connection, ids: &BTreeSet<GameId>) -> Result {
    for &id in ids {
        if db.prepare_cached("DELETE FROM games WHERE id = ?")?.execute([id])? == 0 {
            return Err(ArchiveError::UnknownGame(id));
        }
        db.prepare_cached("DELETE FROM origins WHERE game = ?")?.execute([id])?;
    }
    db.execute("DELETE FROM files WHERE id NOT IN (SELECT file FROM origins)", [])?;
    index::remove(db, ids)?;
    let mut used = HashSet::new();
    index::scan(db, |_, game| {
        used.extend(game.players.0.into_iter().chain([game.event, game.opening_rule]));
    })?;
    names::keep_only(db, &used)
}

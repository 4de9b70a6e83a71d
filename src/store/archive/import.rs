//! Adding the games of files and folders, a batch to each transaction.

use std::ops::ControlFlow;
use std::path::Path;
use std::rc::Rc;

use rusqlite::Connection;

use super::date::Date;
use super::error::{ArchiveError, Result};
use super::facts::{self, Facts};
use super::index::{self, Additions, Visit};
use super::inputs::{self, Input};
use super::names::{self, Kind};
use super::results::Winner;
use super::storage::{self, Archive};
use crate::formats::{self, FormatError, ReadOptions, sgf};
use crate::game::{ByColor, Record, Rule, Size};

const BATCH_GAMES: usize = index::BLOCK_GAMES as usize;
/// Long games make a batch end sooner.
const BATCH_BYTES: usize = 8 << 20;
/// More would bury the result.
const MAX_WARNINGS: usize = 20;

/// What an import has saved. It serialises as `nacre games import --json` prints it.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Imported {
    /// The games that the archive lacked.
    pub added: u64,
    /// The games that it had, the same in every move, name and note.
    pub duplicates: u64,
    /// The games and the files that could not be read.
    pub failed: Vec<Failure>,
    /// What was assumed or skipped, with the files that it is about.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub warnings: Vec<String>,
}

/// A game or a file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {error}")]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Failure {
    /// The file.
    pub file: String,
    /// The game's number in it, the place and the cause.
    pub error: String,
}

/// How far an import has come.
#[derive(Debug)]
#[non_exhaustive]
pub struct ImportProgress<'a> {
    /// The games that are on the disk, and the failures so far.
    pub saved: &'a Imported,
    /// How much of the files has been read.
    pub bytes_read: u64,
    /// The length of all the files.
    pub bytes: u64,
}

impl Archive {
    /// Adds the games of files, of folders with all that is in them, and of standard input for `-`.
    /// A game that cannot be read costs only itself.
    ///
    /// `watch` is called after each game that is read. If it breaks, the import saves what it has
    /// and ends. An error loses only the games that `watch` has not yet seen as saved.
    pub fn import(
        &self,
        paths: &[impl AsRef<Path>],
        options: &ReadOptions,
        mut watch: impl FnMut(&ImportProgress) -> ControlFlow<()>,
    ) -> Result<Imported> {
        Self::check_inputs(paths)?;
        let files = || paths.iter().flat_map(|path| inputs::under(path.as_ref()));
        let bytes =
            files().map(|it| if let Input::Games(_, length) = it { length } else { 0 }).sum();
        let mut import = Import { bytes, ..Import::default() };
        for input in files() {
            match input {
                Input::Games(path, length) => {
                    if import.read(self, &path, options, &mut watch)?.is_break() {
                        break;
                    }
                    import.bytes_above += length;
                }
                Input::Other(path) => {
                    import.warn(&path, "it holds no game, and was skipped".into())
                }
                Input::Unreadable(path, cause) => import.fail(&path, cause),
            }
        }
        import.save(self)?;
        Ok(import.finish())
    }

    /// Refuses a path that leads nowhere, as [`Self::import`] does before it adds anything. Call it
    /// first, and a mistyped name makes no empty archive.
    pub fn check_inputs(paths: &[impl AsRef<Path>]) -> Result {
        paths.iter().map(AsRef::as_ref).filter(|&path| path != "-").try_for_each(|path| {
            path.metadata().map(drop).map_err(|cause| ArchiveError::Input(path.to_owned(), cause))
        })
    }
}

#[derive(Default)]
struct Import {
    saved: Imported,
    batch: Vec<NewGame>,
    batch_bytes: usize,
    bytes: u64,
    /// The length of the files that have been read.
    bytes_above: u64,
    /// Each with the first file that it is about, and the number of others.
    warnings: Vec<(String, String, usize)>,
    unshown_warnings: usize,
}

impl Import {
    fn read(
        &mut self,
        archive: &Archive,
        path: &Path,
        options: &ReadOptions,
        watch: &mut impl FnMut(&ImportProgress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let file: Rc<str> = inputs::full_name(path).into();
        let mut flow = Ok(ControlFlow::Continue(()));
        let read = formats::for_each_game(path, options, |game, bytes_read| {
            match game.and_then(|record| NewGame::new(record, &file)) {
                Ok(game) => {
                    self.batch_bytes += game.sgf.len();
                    self.batch.push(game);
                }
                Err(cause) => self.fail(path, cause),
            }
            let is_full = self.batch.len() == BATCH_GAMES || self.batch_bytes >= BATCH_BYTES;
            flow = if is_full { self.save(archive) } else { Ok(()) }.map(|()| {
                let bytes_read = self.bytes.min(self.bytes_above + bytes_read);
                watch(&ImportProgress { saved: &self.saved, bytes_read, bytes: self.bytes })
            });
            *flow.as_ref().unwrap_or(&ControlFlow::Break(()))
        });
        match read {
            Ok(warnings) => warnings.into_iter().for_each(|warning| self.warn(path, warning)),
            Err(cause) => self.fail(path, cause),
        }
        flow
    }

    fn save(&mut self, archive: &Archive) -> Result {
        let batch = std::mem::take(&mut self.batch);
        let added = archive.write(|db| write(db, &batch))?;
        self.saved.added += added;
        self.saved.duplicates += batch.len() as u64 - added;
        self.batch_bytes = 0;
        Ok(())
    }

    fn fail(&mut self, path: &Path, cause: impl ToString) {
        self.saved.failed.push(Failure { file: shown(path), error: cause.to_string() });
    }

    fn warn(&mut self, path: &Path, warning: String) {
        if let Some((_, _, others)) = self.warnings.iter_mut().find(|it| it.0 == warning) {
            *others += 1;
        } else if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push((warning, shown(path), 0));
        } else {
            self.unshown_warnings += 1;
        }
    }

    fn finish(self) -> Imported {
        let shown = self.warnings.into_iter().map(|(warning, file, others)| match others {
            0 => format!("{file}: {warning}"),
            _ => format!("{file} and {others} more: {warning}"),
        });
        let unshown = Some(self.unshown_warnings).filter(|&count| count > 0);
        let warnings = shown.chain(unshown.map(|count| format!("and {count} more warnings")));
        Imported { warnings: warnings.collect(), ..self.saved }
    }
}

fn shown(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

/// A game with all the work done that needs no lock on the archive.
struct NewGame {
    file: Rc<str>,
    sgf: String,
    visits: Vec<Visit>,
    players: ByColor<String>,
    event: String,
    opening_rule: String,
    date: Option<Date>,
    result: Option<Winner>,
    rule: Rule,
    size: Size,
}

impl NewGame {
    fn new(record: Record, file: &Rc<str>) -> Result<Self, FormatError> {
        if record == Record::new(record.rule, record.size) {
            return Err(FormatError::new("a game has no moves, stones or names"));
        }
        Ok(Self {
            file: Rc::clone(file),
            sgf: sgf::write_bare(&record),
            visits: Visit::all(&record),
            event: facts::event(&record).to_owned(),
            opening_rule: facts::opening_rule(&record).map(|it| it.to_string()).unwrap_or_default(),
            date: facts::date(&record),
            result: Winner::of(&record),
            rule: record.rule,
            size: record.size,
            players: record.players,
        })
    }

    fn facts(&self, db: &Connection) -> Result<Facts> {
        let [black, white] =
            self.players.0.each_ref().map(|it| names::intern(db, Kind::Player, it));
        Ok(Facts {
            players: ByColor([black?, white?]),
            event: names::intern(db, Kind::Event, &self.event)?,
            opening_rule: names::intern(db, Kind::OpeningRule, &self.opening_rule)?,
            date: self.date,
            result: self.result,
            rule: self.rule,
            size: self.size,
        })
    }
}

/// Returns the number of games that were new.
fn write(db: &Connection, batch: &[NewGame]) -> Result<u64> {
    let (mut additions, mut added) = (Additions::default(), 0);
    let mut add_file = db.prepare("INSERT OR IGNORE INTO files (path) VALUES (?)")?;
    let mut find_file = db.prepare("SELECT id FROM files WHERE path = ?")?;
    let mut add_origin = db.prepare("INSERT OR IGNORE INTO origins (game, file) VALUES (?, ?)")?;
    for games in batch.chunk_by(|one, next| one.file == next.file) {
        add_file.execute([&games[0].file])?;
        let file: i64 = find_file.query_row([&games[0].file], |row| row.get(0))?;
        for game in games {
            let (id, is_new) = storage::find_or_add(db, &game.sgf)?;
            add_origin.execute((id, file))?;
            if is_new {
                additions.add(id, game.facts(db)?, &game.visits);
                added += 1;
            }
        }
    }
    additions.write(db)?;
    Ok(added)
}

//! The database commands that name a file, or concern the whole book.

use std::path::Path;
use std::time::UNIX_EPOCH;

use super::open::EDIT_TIMEOUT;
use crate::formats::{Format, ReadOptions, db};
use crate::protocol::database::Transfer;
use crate::protocol::session::{Session, quoted};
use crate::store::book::{
    self, Book, BookError, ExportFormat, Exported, Import, ImportOptions, Scope,
};
use crate::store::save::{self, Cause, Kind, Output, Replace, SaveError};

impl Session {
    pub(super) fn transfer(&mut self, transfer: Transfer, path: &Path) -> Result<(), String> {
        if transfer != Transfer::Open && save::is_same_file(&self.book.path(), path) {
            return Err(about(path, "it is the book itself"));
        }
        let size = self.game.as_ref().map(|game| game.frame.size);
        let here = Scope { rule: Some(self.terms().rule), size };
        let report = match transfer {
            Transfer::Open => return self.open_book(path),
            Transfer::Import => self.import(path, None)?,
            Transfer::Text { all: true } => {
                self.export(path, ExportFormat::Sgf, Scope::default())?
            }
            Transfer::Text { all: false } => self.export(path, ExportFormat::Sgf, here)?,
            Transfer::Library => self.export(path, ExportFormat::Lib { encoding: None }, here)?,
            Transfer::Branch => self.copy_branch(path)?,
        };
        self.output.message(about(path, report));
        Ok(())
    }

    /// Every change is already on the disk. Closing folds the log into the one file.
    pub(super) fn save_book(&mut self) -> Result<(), String> {
        if self.book.exists() {
            self.announce("SAVE", &self.book.path(), |session| session.book.close());
        }
        Ok(())
    }

    pub(super) fn check_book(&mut self) -> Result<(), String> {
        let count = self.read_book(|book| book.check().and_then(|()| book.count()))?;
        self.output.message(about(&self.book.path(), format!("sound, with {count} positions")));
        Ok(())
    }

    /// A `.db` file stays as it is. A book beside it takes in its records and all that is added.
    fn open_book(&mut self, path: &Path) -> Result<(), String> {
        self.book.close();
        // The boards' dialogues offer only files named `.db`, so a new database needs one.
        if is_named_db(path) && is_empty(path) && !self.settings.book_is_read_only {
            let written = output(path)?.write_with(|file| db::Writer::new(file, 0, true)?.finish());
            written.map_err(refusal)?;
        }
        let is_db = book::is_db(path);
        let own = if is_db { path.with_added_extension("book") } else { path.to_owned() };
        let is_known = |stamp: &String| Book::open(&own).and_then(|book| book.has_stamp(stamp));
        let news = stamp(path).filter(|stamp| is_db && !is_known(stamp).unwrap_or(false));
        let before = self.book.named.replace(own.clone());
        let opened = self.announce("LOAD", &own, |session| {
            if news.is_some() {
                let report = session.import(path, news.as_deref())?;
                session.output.message(about(path, format!("{report}, in {}", quoted(&own))));
                Ok(())
            } else if own.exists() {
                Book::open(&own).map(drop).map_err(|cause| session.book.explain(cause))
            } else {
                session.write_book(|_| Ok(()))
            }
        });
        if opened.is_err() {
            self.book.named = before;
            self.book.close();
        }
        opened
    }

    fn import(&mut self, path: &Path, stamp: Option<&str>) -> Result<String, String> {
        // RenLib names no rule, so its lines go where the user will look for them.
        let is_library = Format::of_extension(path) == Some(Format::Lib);
        let rule = self.terms().rule;
        let read = ReadOptions {
            rule: is_library.then_some(rule),
            default_rule: Some(rule),
            ..ReadOptions::default()
        };
        if !path.is_file() {
            return Err(about(path, "there is no such file"));
        }
        let import = Import::read(path, &ImportOptions { read, ..ImportOptions::default() });
        let import = import.map_err(|cause| about(path, cause))?;
        import.warnings.iter().for_each(|warning| self.output.message(about(path, warning)));
        for cause in &import.bad_games {
            self.output.message(about(path, format!("{cause}; that game is left out")));
        }
        let changes = self.write_book(|book| match stamp {
            Some(stamp) => book.import_stamped(&import, stamp),
            None => book.import(&import),
        })?;
        Ok(format!("{} positions imported, {} of them new", changes.positions, changes.new))
    }

    fn export(
        &mut self,
        path: &Path,
        format: ExportFormat,
        scope: Scope,
    ) -> Result<String, String> {
        let output = output(path)?;
        let written = self.read_book(|book| Ok(book.export(&output, format, scope)))?;
        let name = if matches!(format, ExportFormat::Sgf) { Format::Sgf } else { Format::Lib };
        Ok(format!("{} positions written as {name}", self.report_export(path, written)?))
    }

    /// A file named `.db` becomes a real one. Any other name is a book, which takes the branch in.
    fn copy_branch(&mut self, path: &Path) -> Result<String, String> {
        let position = self.book.shown.clone().ok_or("the board has shown no position yet")?;
        let is_db = book::is_db(path) || (is_named_db(path) && is_empty(path));
        let output = is_db.then(|| output(path)).transpose()?;
        let branch = self.read_book(|book| book.branch(&position))?;
        let positions = if let Some(output) = output {
            let format = ExportFormat::Db { compressed: true };
            self.report_export(path, branch.export(&output, format, Scope::default()))?
        } else {
            let copied = Import::from_book(&branch)
                .and_then(|import| Book::open_with_timeout(path, EDIT_TIMEOUT)?.import(&import));
            copied.map_err(|cause| about(path, cause))?.positions
        };
        Ok(format!("{positions} positions copied"))
    }

    /// Tells what an export could not hold, and returns its number of positions.
    fn report_export(
        &self,
        path: &Path,
        written: Result<Exported, BookError>,
    ) -> Result<u64, String> {
        let written = written.map_err(|cause| match cause {
            BookError::Save(error) => refusal(error),
            _ => about(path, cause),
        })?;
        written.warnings.iter().for_each(|warning| self.output.message(about(path, warning)));
        Ok(written.positions)
    }

    fn read_book<T>(
        &mut self,
        job: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, String> {
        self.book.read(job).map_err(|cause| self.book.explain(cause))
    }

    /// The old board, which alone names two sides at the start, would read these lines as points.
    fn announce<T>(&mut self, action: &str, path: &Path, job: impl FnOnce(&mut Self) -> T) -> T {
        let name = path.to_string_lossy().replace(char::is_control, "?");
        let say = |session: &Self, words: &str| {
            if !session.two_sides {
                session.output.message(format_args!("DATABASE {action} {words}"));
            }
        };
        say(self, &format!("START {name}"));
        let done = job(self);
        say(self, "DONE");
        done
    }
}

/// The protocol has no way to say that a file may be replaced.
fn output(path: &Path) -> Result<Output, String> {
    Output::new(path, Kind::UserWork, Replace::SameKind, &[]).map_err(refusal)
}

fn refusal(SaveError { path, cause }: SaveError) -> String {
    match cause {
        Cause::Occupied(_) => about(&path, format!("{cause}; choose a new name")),
        _ => about(&path, cause),
    }
}

fn is_named_db(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("db"))
}

fn is_empty(path: &Path) -> bool {
    path.metadata().map_or(true, |file| file.is_file() && file.len() == 0)
}

/// A file's length and time, which change when it does.
fn stamp(path: &Path) -> Option<String> {
    let file = path.metadata().ok()?;
    let time = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Some(format!("{} {}", file.len(), time.unwrap_or_default().as_nanos()))
}

fn about(path: &Path, words: impl std::fmt::Display) -> String {
    format!("{}: {:.400}", quoted(path), words.to_string().replace(char::is_control, "?"))
}

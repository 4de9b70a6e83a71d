//! The database commands that name a file, or concern the whole book.

use std::path::Path;
use std::time::UNIX_EPOCH;

use crate::formats::{Format, ReadOptions};
use crate::protocol::database::Transfer;
use crate::protocol::session::{Session, quoted};
use crate::store::book::export::{Form, Scope};
use crate::store::book::import::{self, DB_SOURCE};
use crate::store::book::{Book, BookError};
use crate::store::save;

impl Session {
    pub(super) fn transfer(&mut self, transfer: Transfer, path: &Path) -> Result<(), String> {
        if transfer != Transfer::Open && save::is_same_file(&self.shelf.path(), path) {
            return Err(about(path, "it is the book itself"));
        }
        let size = self.game.as_ref().map(|game| game.frame.size);
        let here = Scope { rule: Some(self.terms().rule), size };
        let report = match transfer {
            Transfer::Open => return self.open_book(path),
            Transfer::Import => self.import(path, None)?,
            Transfer::Text { all: true } => self.export(path, Format::Sgf, Scope::default())?,
            Transfer::Text { all: false } => self.export(path, Format::Sgf, here)?,
            Transfer::Library => self.export(path, Format::Lib, here)?,
            Transfer::Branch => self.copy_branch(path)?,
        };
        self.output.message(about(path, report));
        Ok(())
    }

    /// Every change is already on the disk. Closing folds the log into the one file.
    pub(super) fn save_book(&mut self) -> Result<(), String> {
        if !self.has_no_book() {
            self.announce("SAVE", &self.shelf.path(), |session| session.shelf.open = None);
        }
        Ok(())
    }

    pub(super) fn check_book(&mut self) -> Result<(), String> {
        let count = self.read_book(|book| book.check().and_then(|()| book.count()))?;
        self.output.message(about(&self.shelf.path(), format!("sound, with {count} positions")));
        Ok(())
    }

    /// A `.db` file stays as it is. A book beside it takes in its records and all that is added.
    fn open_book(&mut self, path: &Path) -> Result<(), String> {
        self.shelf.open = None;
        let is_db = import::is_db(path);
        let own = if is_db { path.with_added_extension("book") } else { path.to_owned() };
        let is_known = |stamp: &String| Book::open(&own).and_then(|book| book.has_stamp(stamp));
        let news = stamp(path).filter(|stamp| is_db && !is_known(stamp).unwrap_or(false));
        let before = self.shelf.named.replace(own.clone());
        let opened = self.announce("LOAD", &own, |session| {
            if news.is_some() {
                let report = session.import(path, news.as_deref())?;
                session.output.message(about(path, format!("{report}, in {}", quoted(&own))));
                Ok(())
            } else if own.exists() {
                Book::open(&own).map(drop).map_err(|cause| session.shelf.explain(cause))
            } else {
                session.write_book(|_| Ok(()))
            }
        });
        if opened.is_err() {
            (self.shelf.named, self.shelf.open) = (before, None);
        }
        opened
    }

    fn import(&mut self, path: &Path, stamp: Option<&str>) -> Result<String, String> {
        // RenLib names no rule, so its lines go where the user will look for them.
        let is_library = Format::of_extension(path) == Some(Format::Lib);
        let rule = self.terms().rule;
        let options = ReadOptions {
            rule: is_library.then_some(rule),
            default_rule: Some(rule),
            ..ReadOptions::default()
        };
        if !path.is_file() {
            return Err(about(path, "there is no such file"));
        }
        let read = import::read(path, &options, DB_SOURCE).map_err(|cause| about(path, cause))?;
        read.warnings.iter().for_each(|warning| self.output.message(about(path, warning)));
        let tally = self.write_book(|book| match stamp {
            Some(stamp) => book.absorb_stamped(&read.batch, stamp),
            None => book.absorb(&read.batch),
        })?;
        Ok(format!("{} positions imported, {} of them new", tally.positions, tally.new))
    }

    fn export(&mut self, path: &Path, format: Format, scope: Scope) -> Result<String, String> {
        let (own, form) = (self.shelf.path(), Form::Tree { format, encoding: None });
        let written = self.read_book(|book| Ok(book.export(path, &own, form, scope)))?;
        let written = written.map_err(|cause| about(path, cause))?;
        written.warnings.iter().for_each(|warning| self.output.message(about(path, warning)));
        Ok(format!("{} positions written as {format}", written.positions))
    }

    fn copy_branch(&mut self, path: &Path) -> Result<String, String> {
        let position = self.shelf.shown.clone().ok_or("the board has shown no position yet")?;
        let branch = self.read_book(|book| book.branch(&position))?;
        let copied = Book::open_to_write(path).and_then(|book| book.absorb(&branch));
        Ok(format!("{} positions copied", copied.map_err(|cause| about(path, cause))?.positions))
    }

    fn read_book<T>(
        &mut self,
        job: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, String> {
        let done = self.shelf.book(false).and_then(|book| match book {
            Some(book) => job(book),
            None => job(&Book::in_memory()?),
        });
        done.map_err(|cause| self.shelf.explain(cause))
    }

    /// The old board, which alone names two sides at the start, would read these lines as points.
    fn announce<T>(&mut self, deed: &str, path: &Path, job: impl FnOnce(&mut Self) -> T) -> T {
        let name = path.to_string_lossy().replace(char::is_control, "?");
        let say = |session: &Self, words: &str| {
            if !session.two_sides {
                session.output.message(format_args!("DATABASE {deed} {words}"));
            }
        };
        say(self, &format!("START {name}"));
        let done = job(self);
        say(self, "DONE");
        done
    }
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

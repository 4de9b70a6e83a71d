//! The book as Yixin-Board's database. No file is made until the user edits it or names it.

mod files;
mod replies;

use std::path::PathBuf;
use std::time::Duration;

use super::{Session, quoted};
use crate::engine::{Analysis, Request};
use crate::game::Position;
use crate::protocol::database::{Database, Errand, Filter};
use crate::protocol::frame::{Dialect, Frame, Pair};
use crate::store::book::{Amendment, Book, BookError, DEFAULT_NAME, Entry, Fate, Opinion, Page};

/// The board waits meanwhile, so another program's long import must not hold an edit for long.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Shelf {
    /// By `yxsetdatabase`.
    named: Option<PathBuf>,
    /// With whether it was opened to be written.
    open: Option<(Book, bool)>,
    /// The position of the last request.
    shown: Option<Position>,
    /// The board asks at every move, and should hear of a fault once.
    last_fault: Option<String>,
}

impl Shelf {
    fn path(&self) -> PathBuf {
        self.named.clone().unwrap_or_else(|| DEFAULT_NAME.into())
    }

    /// Another program may make the book at any time, so its absence is not remembered.
    fn book(&mut self, to_write: bool) -> Result<Option<&Book>, BookError> {
        let path = self.path();
        self.open.take_if(|(_, is_writable)| to_write && !*is_writable);
        if self.open.is_none() && (to_write || path.metadata().is_ok_and(|it| it.len() > 0)) {
            let book = if to_write { Book::open_to_write(&path) } else { Book::open(&path) }?;
            book.set_patience(PATIENCE)?;
            self.open = Some((book, to_write));
        }
        Ok(self.open.as_ref().map(|(book, _)| book))
    }

    fn explain(&self, cause: BookError) -> String {
        format!("the book {}: {cause}", quoted(&self.path()))
    }
}

impl Session {
    pub(super) fn database(&mut self, request: Database) {
        let done = match request {
            Database::At(moves, errand) => self.listed(&moves).and_then(|(position, frame)| {
                let done = self.run_errand(&position, frame, errand);
                self.shelf.shown = Some(position);
                done
            }),
            Database::File(transfer, path) => self.transfer(transfer, &path),
            Database::Save => self.save_book(),
            Database::Check => self.check_book(),
        };
        if let Err(cause) = done {
            self.complain(cause);
        }
    }

    /// Keeps a search's result, if the user has a book and has asked for that.
    pub(super) fn remember(&mut self, position: &Position, request: &Request, found: &Analysis) {
        let is_plain = request.exclude.is_empty()
            && request.draw_after.is_none()
            && self.settings.handicap.is_none()
            && !self.terms().continuous;
        if is_plain && self.keeps_searches() {
            let kept = self.write_book(|book| book.record(position, found));
            self.complain_once(kept.err());
        }
    }

    /// Opening a book to write reads all of it. A fault is told when a search is to be kept.
    pub(super) fn prepare_book(&mut self) {
        if self.keeps_searches() {
            self.shelf.book(true).ok();
        }
    }

    fn keeps_searches(&self) -> bool {
        self.settings.uses_book && !self.settings.book_is_read_only && !self.has_no_book()
    }

    fn listed(&mut self, moves: &[Pair]) -> Result<(Position, Frame), String> {
        // The first query may come before any board.
        let size = self.game.as_ref().map(|game| game.frame.size).unwrap_or_default();
        let frame = Frame { size, dialect: self.dialect };
        let mut position = Position::new(self.terms().rule, size);
        for &pair in moves {
            position.lapse_foul();
            let played = frame
                .point(pair)
                .and_then(|point| position.play(point).map_err(|cause| cause.to_string()));
            played.map_err(|cause| format!("ignored a database command: {cause}"))?;
        }
        Ok((position, frame))
    }

    fn run_errand(&mut self, at: &Position, frame: Frame, errand: Errand) -> Result<(), String> {
        match errand {
            Errand::ListMoves { with_comment } => self.list_moves(at, frame, with_comment),
            Errand::TellValue => self.tell(at, replies::value),
            Errand::TellComment => self.tell(at, replies::comment),
            Errand::Amend { mark, score, depth } => {
                self.write_book(|book| book.amend(at, Amendment { mark, score, depth }))?;
                self.tell(at, replies::value);
            }
            Errand::SetComment(text) if text.is_empty() && self.has_no_book() => {}
            Errand::SetComment(text) => self.write_book(|book| book.set_comment(at, &text))?,
            Errand::SetLabel(pair, text) => {
                let point = frame.point(pair)?;
                self.write_book(|book| book.set_label(at, point, &text))?;
            }
            Errand::Delete | Errand::DeleteMoves { .. } if self.has_no_book() => {}
            Errand::Delete => self.write_book(|book| book.delete(at))?,
            Errand::DeleteMoves { filter, throughout } => {
                let is_chosen = |entry: &Entry| is_chosen(filter, entry);
                let count = self.write_book(|book| book.delete_moves(at, is_chosen, throughout))?;
                self.output.message(format_args!("positions deleted: {count}"));
                self.list_moves(at, frame, false);
            }
        }
        Ok(())
    }

    fn list_moves(&mut self, position: &Position, frame: Frame, with_comment: bool) {
        let is_old = self.two_sides;
        self.tell(position, |page| {
            let mut lines = replies::moves(page, frame, is_old);
            if with_comment {
                lines = format!("{lines}\n{}", replies::comment(page));
            }
            lines
        });
    }

    /// A book that cannot be read answers as an empty one, so that the board still redraws.
    fn tell(&mut self, position: &Position, reply: impl FnOnce(&Page) -> String) {
        if self.dialect == Dialect::Gomocup && self.shelf.named.is_none() {
            return;
        }
        let page =
            self.shelf.book(false).and_then(|book| book.map(|it| it.page(position)).transpose());
        let page = page.map_err(|cause| self.shelf.explain(cause));
        self.complain_once(page.as_ref().err().cloned());
        self.output.send(reply(&page.ok().flatten().unwrap_or_default()));
    }

    fn write_book<T>(
        &mut self,
        job: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, String> {
        if self.settings.book_is_read_only {
            return Err("the book is not changed: database_readonly is on".into());
        }
        let done = self.shelf.book(true).and_then(|book| job(book.expect("it is made if need be")));
        done.map_err(|cause| format!("{}; nothing was saved", self.shelf.explain(cause)))
    }

    fn has_no_book(&self) -> bool {
        !self.shelf.path().exists()
    }

    fn complain_once(&mut self, fault: Option<String>) {
        if let Some(fault) = fault.filter(|fault| self.shelf.last_fault.as_ref() != Some(fault)) {
            self.shelf.last_fault = Some(fault.clone());
            self.complain(fault);
        }
    }
}

fn is_chosen(filter: Filter, entry: &Entry) -> bool {
    let fate = entry.best().and_then(Opinion::fate);
    let is_decided = matches!(fate, Some(Fate::Win | Fate::Loss));
    // As the move's tag counts them.
    let plies = entry.best().and_then(|best| Some(best.score()?.mate()?.abs() + 1));
    match filter {
        Filter::All => true,
        Filter::Wins => fate == Some(Fate::Win),
        Filter::Losses => fate == Some(Fate::Loss),
        Filter::Decided => is_decided,
        Filter::Undecided => !is_decided,
        Filter::Uncounted => is_decided && plies.is_none(),
        Filter::Within(most) => plies.is_some_and(|plies| plies <= most),
    }
}

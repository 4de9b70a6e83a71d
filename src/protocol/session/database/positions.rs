//! The database commands about one position, and keeping the results of searches.

use std::time::Duration;

use super::open::EDIT_TIMEOUT;
use super::replies;
use crate::engine::{Analysis, Request};
use crate::game::Position;
use crate::protocol::database::{Filter, PositionCommand};
use crate::protocol::frame::{Dialect, Frame, Pair};
use crate::protocol::session::Session;
use crate::store::book::{Book, BookError, Deleted, Entry, MoveResult, PositionInfo, ValueEdit};

/// A click must not hang on another program's write. The next click adds the whole line.
const CLICK_TIMEOUT: Duration = Duration::from_millis(250);

impl Session {
    pub(super) fn run_at(
        &mut self,
        moves: &[Pair],
        command: PositionCommand,
    ) -> Result<(), String> {
        let (position, frame) = self.listed(moves)?;
        let done = self.run_command(&position, frame, command);
        self.book.shown = Some(position);
        done
    }

    /// Keeps a search's result, if the user has a book and has asked for that.
    pub(in crate::protocol::session) fn remember(
        &mut self,
        position: &Position,
        request: &Request,
        found: &Analysis,
    ) {
        let is_plain = request.exclude.is_empty()
            && request.draw_after.is_none()
            && self.settings.handicap.is_none()
            && !self.terms().continuous;
        if is_plain && self.keeps_searches() {
            let kept = self.write_book(|book| book.add_analysis(position, found));
            self.complain_once(kept.err());
        }
    }

    /// Opening a book to write reads all of it. A fault is told when a search is to be kept.
    pub(in crate::protocol::session) fn prepare_book(&mut self) {
        if self.keeps_searches() {
            self.book.write(CLICK_TIMEOUT, |_| Ok(())).ok();
        }
    }

    fn keeps_searches(&self) -> bool {
        self.settings.uses_book && !self.settings.book_is_read_only && self.book.exists()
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

    fn run_command(
        &mut self,
        at: &Position,
        frame: Frame,
        command: PositionCommand,
    ) -> Result<(), String> {
        match command {
            PositionCommand::ListMoves { with_comment } => {
                self.list_moves(at, frame, with_comment);
                self.keep_line(at);
            }
            PositionCommand::QueryValue => self.tell(at, replies::value),
            PositionCommand::QueryComment => self.tell(at, replies::comment),
            PositionCommand::EditValue { mark, score, depth } => {
                self.write_book(|book| book.set_value(at, ValueEdit { mark, score, depth }))?;
                self.tell(at, replies::value);
            }
            PositionCommand::SetComment(text) if text.is_empty() && !self.book.exists() => {}
            PositionCommand::SetComment(text) => {
                self.write_book(|book| book.set_comment(at, &text))?
            }
            PositionCommand::SetLabel(pair, text) => {
                let point = frame.point(pair)?;
                self.write_book(|book| book.set_label(at, point, &text))?;
            }
            PositionCommand::Delete | PositionCommand::DeleteMoves { .. }
                if !self.book.exists() => {}
            PositionCommand::Delete => self.write_book(|book| book.delete(at))?,
            PositionCommand::DeleteMoves { filter, recursive } => {
                let is_chosen = |entry: &Entry| is_chosen(filter, entry);
                let Deleted { positions, kept_moves } =
                    self.write_book(|book| book.delete_moves(at, is_chosen, recursive))?;
                self.output.message(format_args!("positions deleted: {positions}"));
                if kept_moves > 0 {
                    self.output.message(format_args!(
                        "moves kept, since other lines reach them: {kept_moves}"
                    ));
                }
                self.list_moves(at, frame, false);
            }
        }
        Ok(())
    }

    /// Adds a line that the user clicks through, if the book exists and may be written.
    fn keep_line(&mut self, position: &Position) {
        let may_write = self.uses_database() && !self.settings.book_is_read_only;
        if !may_write || position.moves().is_empty() || !self.book.exists() {
            return;
        }
        if self.book.read(|book| book.has_line(position)).is_ok_and(|is_known| !is_known) {
            match self.book.write(CLICK_TIMEOUT, |book| book.add_line(position)) {
                // A read-only book is there to be looked at.
                Ok(()) | Err(BookError::ReadOnly | BookError::Refused(_)) => {}
                Err(cause) => {
                    let fault = format!("{}; the line was not saved", self.book.explain(cause));
                    self.complain_once(Some(fault));
                }
            }
        }
    }

    fn uses_database(&self) -> bool {
        self.dialect != Dialect::Gomocup || self.book.named.is_some()
    }

    fn list_moves(&mut self, position: &Position, frame: Frame, with_comment: bool) {
        let is_old = self.two_sides;
        self.tell(position, |info| {
            let mut lines = replies::moves(info, frame, is_old);
            if with_comment {
                lines = format!("{lines}\n{}", replies::comment(info));
            }
            lines
        });
    }

    /// A book that cannot be read answers as an empty one, so that the board still redraws.
    fn tell(&mut self, position: &Position, reply: impl FnOnce(&PositionInfo) -> String) {
        if !self.uses_database() {
            return;
        }
        let info = self.book.read(|book| book.query(position));
        let info = info.map_err(|cause| self.book.explain(cause));
        self.complain_once(info.as_ref().err().cloned());
        self.output.send(reply(&info.unwrap_or_else(|_| PositionInfo::unknown(position))));
    }

    pub(super) fn write_book<T>(
        &mut self,
        job: impl FnOnce(&Book) -> Result<T, BookError>,
    ) -> Result<T, String> {
        if self.settings.book_is_read_only {
            return Err("the book is not changed: database_readonly is on".into());
        }
        let done = self.book.write(EDIT_TIMEOUT, job);
        done.map_err(|cause| format!("{}; nothing was saved", self.book.explain(cause)))
    }

    fn complain_once(&mut self, fault: Option<String>) {
        if let Some(fault) = fault.filter(|fault| self.book.last_fault.as_ref() != Some(fault)) {
            self.book.last_fault = Some(fault.clone());
            self.complain(fault);
        }
    }
}

fn is_chosen(filter: Filter, entry: &Entry) -> bool {
    let result = entry.best().and_then(|best| best.result());
    let is_decided = matches!(result, Some(MoveResult::Win | MoveResult::Loss));
    // As the move's tag counts them.
    let plies = entry.best().and_then(|best| Some(best.score()?.mate()?.abs() + 1));
    match filter {
        Filter::All => true,
        Filter::Wins => result == Some(MoveResult::Win),
        Filter::Losses => result == Some(MoveResult::Loss),
        Filter::Decided => is_decided,
        Filter::Undecided => !is_decided,
        Filter::Uncounted => is_decided && plies.is_none(),
        Filter::Within(most) => plies.is_some_and(|plies| plies <= most),
    }
}

//! The database commands in a build without the book.

use super::Session;
use crate::engine::{Analysis, Request};
use crate::game::Position;
use crate::protocol::database::{Database, PositionCommand};
use crate::protocol::frame::Dialect;

#[derive(Default)]
pub struct OpenDatabase {}

impl Session {
    pub(super) fn database(&mut self, request: Database) {
        match request {
            // The new board waits for an answer to wipe old labels and redraw.
            Database::At(_, PositionCommand::ListMoves { .. })
                if self.dialect == Dialect::Yixin =>
            {
                self.output.message("DATABASE REFRESH");
                self.output.message("DATABASE DONE");
            }
            Database::At(_, PositionCommand::ListMoves { .. }) | Database::Save => {}
            _ => self.complain("this build of Nacre has no book".into()),
        }
    }

    pub(super) fn remember(&mut self, _: &Position, _: &Request, _: &Analysis) {}

    pub(super) fn prepare_book(&mut self) {}
}

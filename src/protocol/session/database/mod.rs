//! The book as Yixin-Board's database. No file is made until the user edits it or names it.

mod files;
mod open;
mod positions;
mod replies;

pub use open::OpenDatabase;

use super::Session;
use crate::protocol::database::Database;

impl Session {
    pub(super) fn database(&mut self, request: Database) {
        let done = match request {
            Database::At(moves, command) => self.run_at(&moves, command),
            Database::File(transfer, path) => self.transfer(transfer, &path),
            Database::Save => self.save_book(),
            Database::Check => self.check_book(),
        };
        if let Err(cause) = done {
            self.complain(cause);
        }
    }
}

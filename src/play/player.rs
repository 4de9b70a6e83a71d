//! Nacre as a player.

use crate::analysis::{Handicap, Level};
use crate::engine::{Analysis, Engine, Request, sisters};
use crate::game::Position;
#[cfg(feature = "book")]
use crate::store::book::SharedBook;

/// An engine for each kind of game, at one level.
pub struct EnginePlayer {
    pub(super) engine: Engine,
    pub(super) sister: sisters::Engine,
    pub(super) level: Level,
    pub(super) handicap: Handicap,
    /// For the next decision in an opening.
    pub(super) seed: u64,
    #[cfg(feature = "book")]
    book: Option<SharedBook>,
    /// The last advice came from the book.
    pub used_book: bool,
}

impl EnginePlayer {
    pub fn new(engine: Engine, sister: sisters::Engine, level: Level, seed: u64) -> Self {
        Self {
            engine,
            sister,
            level,
            handicap: Handicap::new(level, seed),
            seed,
            #[cfg(feature = "book")]
            book: None,
            used_book: false,
        }
    }

    #[cfg(feature = "book")]
    pub fn with_book(self, book: Option<SharedBook>) -> Self {
        Self { book, ..self }
    }

    /// The book answers if it is as deep as this level would search.
    pub(super) fn think(&mut self, position: &Position, request: &Request) -> Analysis {
        #[cfg(feature = "book")]
        if let Some(book) = &self.book
            && let Some(answer) = book.choose(position, &self.level.limit(request).with_lines(1))
        {
            self.used_book = true;
            return answer.analysis;
        }
        self.handicap.think(&mut self.engine, position, request)
    }
}

//! Nacre as a player.

use nacre::analysis::{Handicap, Level};
use nacre::engine::{Engine, sisters};
use nacre::store::book::SharedBook;

/// An engine for each kind of game, at one level.
pub struct EnginePlayer {
    pub(super) engine: Engine,
    pub(super) sister: sisters::Engine,
    pub(super) level: Level,
    pub(super) handicap: Handicap,
    /// For the next decision in an opening.
    pub(super) seed: u64,
    pub(super) book: Option<SharedBook>,
    /// The last advice came from the book.
    pub(super) used_book: bool,
}

impl EnginePlayer {
    pub fn new(engine: Engine, sister: sisters::Engine, level: Level, seed: u64) -> Self {
        let handicap = Handicap::new(level, seed);
        Self { engine, sister, level, handicap, seed, book: None, used_book: false }
    }

    pub fn with_book(self, book: Option<SharedBook>) -> Self {
        Self { book, ..self }
    }
}

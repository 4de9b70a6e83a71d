//! The one face of the search, for all the sister games.

use std::io;
use std::time::Duration;

use super::root::Root;
use super::search::Search;
use crate::engine::search::{Request, Score, Table};
use crate::game::sister::{Position, Turn};

const DEFAULT_HASH_BYTES: usize = 16 << 20;
/// More effort than any threat search could use up.
const FULL_SIGHT: i32 = 60;

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// Best first. Empty only if the game is over, or the request allows no legal turn.
    pub lines: Vec<Line>,
    pub depth: u32,
    /// The turns made inside the search.
    pub nodes: u64,
    pub time: Duration,
}

impl Analysis {
    pub fn best(&self) -> Option<Turn> {
        Some(self.lines.first()?.turns[0])
    }
}

/// A turn, the play that is expected to follow, and its score for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1. Turns that are mirror images share a rank and a score.
    pub rank: usize,
    /// A ply of a forced result is one player's turn.
    pub score: Score,
    /// Never empty. In the middle of a turn, the first begins with the stone that is down.
    pub turns: Vec<Turn>,
}

/// It searches on one thread, and keeps its table from one turn to the next.
pub struct Engine {
    table: Table,
    /// The most effort that a threat search gets.
    sight: i32,
}

impl Engine {
    pub fn new() -> Self {
        Self::with_hash(None).expect("there is memory for a small table")
    }

    pub fn with_hash(bytes: Option<usize>) -> io::Result<Self> {
        Ok(Self { table: Table::new(bytes.unwrap_or(DEFAULT_HASH_BYTES))?, sight: FULL_SIGHT })
    }

    /// Without its threat search, the engine sees only the wins that lie within its depth.
    pub fn set_threat_search(&mut self, on: bool) {
        self.sight = if on { FULL_SIGHT } else { 0 };
    }

    /// Searches until a limit is reached or the result is decided, and reports each depth.
    pub fn think(
        &mut self,
        position: &Position,
        request: &Request,
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.table.begin_search();
        Root::new(Search::new(position, request, &self.table, self.sight), position).deepen(report)
    }
}

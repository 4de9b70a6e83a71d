//! The public interface of the search, for all the sister games.

use std::io;

use super::Analysis;
use super::root::Root;
use super::search::Search;
use crate::engine::search::{Request, TranspositionTable};
use crate::game::sister::Position;

const DEFAULT_HASH_BYTES: usize = 16 << 20;
/// More effort than any threat search could use up.
const FULL_EFFORT: i32 = 60;

/// A searcher for the sister games. It has one thread, and keeps its transposition table from one
/// turn to the next.
pub struct Engine {
    table: TranspositionTable,
    /// The most effort that a threat search gets.
    max_effort: i32,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with a table of 16 MB.
    pub fn new() -> Self {
        Self::with_hash(None).expect("there is memory for a small table")
    }

    /// An engine with a table of that many bytes, or the default. It fails if there is no memory.
    pub fn with_hash(bytes: Option<usize>) -> io::Result<Self> {
        Ok(Self {
            table: TranspositionTable::new(bytes.unwrap_or(DEFAULT_HASH_BYTES))?,
            max_effort: FULL_EFFORT,
        })
    }

    /// Without its threat search, the engine sees only the wins that lie within its depth.
    pub fn set_threat_search(&mut self, on: bool) {
        self.max_effort = if on { FULL_EFFORT } else { 0 };
    }

    /// Searches until a limit is reached or the result is decided, and reports each depth.
    pub fn think(
        &mut self,
        position: &Position,
        request: &Request,
        report: impl FnMut(&Analysis),
    ) -> Analysis {
        self.table.begin_search();
        Root::new(Search::new(position, request, &self.table, self.max_effort), position)
            .deepen(report)
    }
}

//! The one face of the search, for all the sister games.

use std::io;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::root::Root;
use super::search::Search;
use crate::rules::sister::{Position, Turn};
use crate::search::{Request, Score, Table};

const DEFAULT_HASH_BYTES: usize = 16 << 20;
const TOP_LEVEL: u8 = 10;
/// The turns that a weakened engine chooses from.
const CHOICES: usize = 4;
/// For each level below the top, a turn may be misjudged by this much.
const BLUR_PER_LEVEL: i32 = 30;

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
        Ok(Self { table: Table::new(bytes.unwrap_or(DEFAULT_HASH_BYTES))?, sight: i32::MAX })
    }

    /// Without its threat search, the engine sees only the wins that lie within its depth.
    pub fn set_threat_search(&mut self, on: bool) {
        self.sight = if on { i32::MAX } else { 0 };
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

    /// The line that a player of a level from 1 to 10 chooses. Below the top, the search is shallow
    /// and short-sighted, and its choice among the best turns is blurred.
    pub fn think_at_level(
        &mut self,
        position: &Position,
        request: &Request,
        level: u8,
        seed: u64,
    ) -> Analysis {
        if level >= TOP_LEVEL {
            return self.think(position, request, |_| {});
        }
        let reach = u32::from(level.max(1)).div_ceil(2);
        let depth = Some(request.depth.map_or(reach, |depth| depth.min(reach)));
        let request = Request { depth, lines: CHOICES, ..request.clone() };
        // A table of its own keeps out what a hint at full strength has found.
        let table = Table::new(DEFAULT_HASH_BYTES / 8).ok();
        let sight = 2 * i32::from(level) - 3;
        let search = Search::new(position, &request, table.as_ref().unwrap_or(&self.table), sight);
        let mut analysis = Root::new(search, position).deepen(|_| {});
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ position.stones().len() as u64);
        let blur = BLUR_PER_LEVEL * i32::from(TOP_LEVEL - level);
        let chosen = analysis.lines.drain(..).max_by_key(|line| match line.score.mate() {
            Some(_) => line.score.value(),
            None => line.score.value() + random.random_range(-blur..=0),
        });
        analysis.lines.extend(chosen);
        analysis
    }
}

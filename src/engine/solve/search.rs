//! The state that all parts of one search share.

use super::budget::Budget;
use super::child::Child;
use super::killers::Killers;
use super::move_cache::MoveCache;
use super::plan::Step;
use super::table::{SolverTable, Status};
use crate::engine::board::{Board, Cell, Win, scramble};
use crate::engine::eval::PatternEval;
use crate::game::Color;

/// How many more threats the attacker may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ThreatLimit(u16);

impl ThreatLimit {
    pub const ANY: Self = Self(u16::MAX);

    pub fn new(threats: Option<u32>) -> Self {
        threats.and_then(|threats| threats.try_into().ok()).map_or(Self::ANY, Self)
    }

    pub fn fewer_than(threats: u16) -> Option<Self> {
        threats.checked_sub(1).map(Self)
    }

    #[inline]
    pub fn allows(self, threats: u16) -> bool {
        threats <= self.0
    }

    /// What is left after a threat that it allows.
    #[inline]
    pub fn less_one(self) -> Self {
        if self == Self::ANY { self } else { Self(self.0 - 1) }
    }
}

/// Which moves a search tries. A win is a win at either width, but only a complete search can say
/// that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Likely,
    Complete,
}

/// What an entry of the table is about.
#[derive(Clone, Copy)]
pub enum EntryKind {
    Threats(Color, Width),
    Fours,
}

impl EntryKind {
    /// What sets the keys of this kind and allowance apart from all others.
    #[inline]
    pub fn salt(self, left: ThreatLimit) -> u64 {
        let entry_kind = match self {
            Self::Threats(attacker, width) => 1 + width as u64 + 4 * attacker as u64,
            Self::Fours => 3,
        };
        scramble(entry_kind << 16 | u64::from(left.0))
    }
}

/// What is too large to make anew for each search.
pub struct Memory {
    pub table: SolverTable,
    pub move_cache: MoveCache,
}

impl Memory {
    pub fn new(table_bytes: usize) -> Self {
        Self { table: SolverTable::new(table_bytes), move_cache: MoveCache::new() }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.move_cache.clear();
    }

    /// The quickest win that is known in the position with that key, the attacker to move.
    pub fn quickest_win(&self, attacker: Color, key: u64) -> Option<Win> {
        let of_width = |width| match self
            .table
            .get(key ^ EntryKind::Threats(attacker, width).salt(ThreatLimit::ANY))?
        {
            Status::Won { cell, length } => Some(Win { cell, plies: length.plies.into() }),
            _ => None,
        };
        [Width::Likely, Width::Complete].into_iter().filter_map(of_width).min_by_key(|it| it.plies)
    }
}

pub struct Search<'a> {
    pub board: Board,
    pub attacker: Color,
    pub pattern_eval: &'a PatternEval,
    pub memory: &'a mut Memory,
    pub budget: Budget,
    pub killers: Killers,
    /// The last VCF that was found.
    pub plan: Vec<Step>,
    /// The moves of every node on the path, the deepest last.
    pub children: Vec<Child>,
}

impl<'a> Search<'a> {
    pub fn new(
        board: Board,
        attacker: Color,
        pattern_eval: &'a PatternEval,
        memory: &'a mut Memory,
        budget: Budget,
    ) -> Self {
        let (killers, plan, children) =
            (Killers::new(), Vec::with_capacity(64), Vec::with_capacity(2048));
        Self { board, attacker, pattern_eval, memory, budget, killers, plan, children }
    }

    #[inline(always)]
    pub fn after<T>(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.nodes += 1;
        self.board.make(cell);
        let result = search(self);
        self.board.undo();
        result
    }

    #[inline(always)]
    pub fn after_pass<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.board.pass();
        let result = search(self);
        self.board.pass();
        result
    }
}

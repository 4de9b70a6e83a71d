//! The VCT solver as the main search uses it: a few nodes at a time, for either side, each slice
//! going on from the last.

use super::Task;
use super::budget::{Budget, Stopped};
use super::build::{Builder, Extent};
use super::search::{Memory, Search, ThreatLimit};
use crate::engine::Instant;
use crate::engine::board::{Board, Cell, Win};
use crate::engine::eval::PatternEval;
use crate::game::Position;

/// What probes keep from one search to the next. It allocates nothing until the first.
pub struct ProbeMemory {
    table_bytes: usize,
    memory: Option<Memory>,
}

impl ProbeMemory {
    /// The most that it takes beyond its table.
    pub const EXTRA_BYTES: usize = 3 << 19;

    pub fn new(table_bytes: usize) -> Self {
        Self { table_bytes, memory: None }
    }

    pub fn clear(&mut self) {
        self.memory = None;
    }

    /// Whether an earlier probe proved a win for the side to move.
    pub fn knows_win(&self, board: &Board) -> bool {
        self.memory.as_ref().and_then(|it| it.quickest_win(board.to_move(), board.key())).is_some()
    }
}

/// What a slice of the search came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Win(Win),
    NoWin,
    Unknown,
}

impl Answer {
    pub fn win(self) -> Option<Win> {
        if let Self::Win(win) = self { Some(win) } else { None }
    }
}

/// Searches for a VCT in one position, and after each of its moves.
pub struct Probe<'a> {
    search: Search<'a>,
    position: &'a Position,
}

impl<'a> Probe<'a> {
    /// What may be spent on writing out a line.
    const LINE_NODES: u64 = 4096;

    pub fn new(kept: &'a mut ProbeMemory, position: &'a Position, tables: &'a PatternEval) -> Self {
        let board = tables.board(position);
        let is_won = kept.knows_win(&board);
        let memory = kept.memory.get_or_insert_with(|| Memory::new(kept.table_bytes));
        // The table has no ages, so old entries would crowd out the new.
        if memory.table.is_full() && !is_won {
            memory.clear();
        }
        let budget = Budget::new(&Task::default(), Instant::now());
        Self { search: Search::new(board, position.to_move(), tables, memory, budget), position }
    }

    /// The nodes of all slices so far.
    pub fn nodes(&self) -> u64 {
        self.search.budget.nodes
    }

    /// Looks for the mover's VCT for about that many nodes. The mover must have no five to play.
    pub fn attack(&mut self, nodes: u64) -> Answer {
        self.search.slice(nodes)
    }

    /// The same for the opponent's VCT after a move.
    pub fn attack_after(&mut self, cell: Cell, nodes: u64) -> Answer {
        self.search.after(cell, |search| search.slice(nodes))
    }

    /// The main line of the mover's win, short of the move that ends the game.
    pub fn line(&mut self, win: Win) -> Vec<Cell> {
        let search = &mut self.search;
        search.attacker = self.position.to_move();
        search.budget.limit(Self::LINE_NODES);
        let proof = Builder::build(search, self.position, None, ThreatLimit::ANY, Extent::MainLine);
        let line = proof.map(|proof| proof.main_line()).unwrap_or_default();
        match &line[..] {
            [first, .., _] if Cell::of(*first) == win.cell && line.len() <= win.plies => {
                line[..line.len() - 1].iter().copied().map(Cell::of).collect()
            }
            _ => vec![win.cell],
        }
    }
}

impl Search<'_> {
    fn slice(&mut self, nodes: u64) -> Answer {
        self.attacker = self.board.to_move();
        let known = |it: &Self| it.memory.quickest_win(it.attacker, it.board.key());
        if let Some(win) = known(self) {
            return Answer::Win(win);
        }
        self.budget.limit(2 * nodes);
        match self.vct_within(ThreatLimit::ANY, nodes) {
            Ok(true) => known(self).map_or(Answer::Unknown, Answer::Win),
            Ok(false) => Answer::NoWin,
            Err(Stopped) => Answer::Unknown,
        }
    }
}

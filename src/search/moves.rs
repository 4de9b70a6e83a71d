//! A node's moves in stages: the table's move, the likely ones, and only if those all lose, the rest.

use super::order::{MoveList, Pick};
use super::pvs::Node;
use super::worker::Worker;
use crate::board::{Cell, CellSet};

pub struct Moves {
    table_move: Option<Cell>,
    table_move_is_done: bool,
    /// The moves not yet handed out, once they have been generated.
    left: Option<CellSet>,
    list: MoveList,
}

impl Moves {
    #[inline]
    pub fn new(table_move: Option<Cell>, without_it: bool) -> Self {
        let table_move_is_done = without_it || table_move.is_none();
        Self { table_move, table_move_is_done, left: None, list: MoveList::new() }
    }

    /// Whether the table's move is behind.
    #[inline]
    pub fn is_listed(&self) -> bool {
        self.left.is_some()
    }

    #[inline(always)]
    pub fn next(&mut self, worker: &mut Worker<'_>, node: &Node, wants_all: bool) -> Option<Pick> {
        if !std::mem::replace(&mut self.table_move_is_done, true) {
            return self.table_move.map(|cell| Pick { cell, gap: 0 });
        }
        let left = self.left.get_or_insert_with(|| {
            let mut cells = match &node.defences {
                Some(defences) => defences.cells.clone(),
                None => worker.board.candidates(worker.job.request.breadth),
            };
            // It is scored with the rest, since their gaps count from the likeliest of all.
            worker.list_moves(&mut self.list, &cells, node.stance(), worker.widest_gap(node));
            self.table_move.into_iter().for_each(|cell| cells.set(cell, false));
            cells
        });
        loop {
            match self.list.next() {
                Some(pick) if left.contains(pick.cell) => {
                    left.toggle(pick.cell);
                    return Some(pick);
                }
                Some(_) => {}
                None if wants_all && !left.is_empty() => {
                    worker.list_moves(&mut self.list, left, node.stance(), MoveList::ANY_GAP);
                }
                None => return None,
            }
        }
    }
}

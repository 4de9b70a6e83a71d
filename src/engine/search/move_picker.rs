//! Staged move picking: the TT move, the likely moves, and only if those all lose, the rest.
//! A move that another thread is searching is put off until the others are done (as in ABDADA).

use smallvec::SmallVec;

use super::claims::Claim;
use super::node::Node;
use super::order::{MoveList, ScoredMove};
use super::selectivity::FULL_WIDTH_DEPTH;
use super::transposition::Bound;
use super::worker::Worker;
use super::{Depth, PLY};
use crate::engine::board::{Breadth, Cell, CellSet};

/// A shallower node is over too soon to be worth sharing out.
const SHARED_DEPTH: Depth = 5 * PLY;

/// A legal move to search.
pub struct PickedMove<'a> {
    pub pick: ScoredMove,
    /// How many moves are likelier.
    pub rank: usize,
    _claim: Claim<'a>,
}

pub struct MovePicker {
    tt_move: Option<Cell>,
    without_tt_move: bool,
    tt_move_is_done: bool,
    /// The moves not yet handed out, once they have been generated.
    left: Option<CellSet>,
    list: MoveList,
    count: usize,
    put_off: SmallVec<[(ScoredMove, usize); 4]>,
}

impl MovePicker {
    #[inline]
    pub fn new(tt_move: Option<Cell>, without_tt_move: bool) -> Self {
        Self {
            tt_move,
            without_tt_move,
            tt_move_is_done: without_tt_move || tt_move.is_none(),
            left: None,
            list: MoveList::new(),
            count: 0,
            put_off: SmallVec::new(),
        }
    }

    /// Whether the TT move is behind.
    #[inline]
    pub fn is_listed(&self) -> bool {
        self.left.is_some()
    }

    /// While all that were searched lose, none is skipped, so a reported loss covers every
    /// candidate.
    #[inline(always)]
    pub fn next<'a, const PV: bool>(
        &mut self,
        worker: &mut Worker<'a>,
        node: &Node,
        all_lose: bool,
    ) -> Option<PickedMove<'a>> {
        loop {
            let needs_proof = all_lose && self.put_off.is_empty();
            let is_full_width = node.depth >= FULL_WIDTH_DEPTH;
            let wants_all = (needs_proof || is_full_width) && !self.without_tt_move;
            let Some(pick) = self.likeliest(worker, node, wants_all) else { break };
            let rank = self.count;
            if !needs_proof && !is_full_width && worker.is_late_move_pruned(node, rank, pick) {
                // It will be wanted after all if the moves that were put off lose too.
                self.left.iter_mut().for_each(|left| left.set(pick.cell, true));
                break;
            }
            if !worker.board.is_legal(pick.cell) {
                continue;
            }
            self.count += 1;
            let is_shared = node.depth >= SHARED_DEPTH && (rank > 0 || !PV && self.needs_all(node));
            let claim = if is_shared { worker.claim(pick.cell) } else { Some(Claim::default()) };
            match claim {
                Some(_claim) => return Some(PickedMove { pick, rank, _claim }),
                None => self.put_off.push((pick, rank)),
            }
        }
        let (pick, rank) = (!self.put_off.is_empty()).then(|| self.put_off.remove(0))?;
        Some(PickedMove { pick, rank, _claim: Claim::default() })
    }

    /// Whether the first move is unlikely to end the node, so that the others need not wait for it.
    fn needs_all(&self, node: &Node) -> bool {
        self.without_tt_move
            || !node.cut_node && node.entry.is_none_or(|entry| entry.bound == Bound::Upper)
    }

    #[inline(always)]
    fn likeliest(
        &mut self,
        worker: &mut Worker<'_>,
        node: &Node,
        wants_all: bool,
    ) -> Option<ScoredMove> {
        if !std::mem::replace(&mut self.tt_move_is_done, true) {
            return self.tt_move.map(|cell| ScoredMove { cell, gap: 0 });
        }
        let left = self.left.get_or_insert_with(|| {
            let breadth = worker.job.request.breadth;
            let mut cells = match &node.defences {
                Some(defences) => defences.cells.clone(),
                None => worker.board.candidates(breadth),
            };
            // Near the horizon, scoring the far moves takes more time than they are worth.
            let is_narrow = node.depth < worker.job.params.narrow_depth
                && node.defences.is_none()
                && breadth == Breadth::Usual;
            let near = is_narrow.then(|| worker.board.candidates(Breadth::Narrow));
            let likely = near.as_ref().unwrap_or(&cells);
            // The TT move is scored with the rest, since their gaps count from the likeliest of all.
            worker.list_moves(&mut self.list, likely, node.policy_mode(), worker.widest_gap(node));
            self.tt_move.into_iter().for_each(|cell| cells.set(cell, false));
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
                    worker.list_moves(&mut self.list, left, node.policy_mode(), MoveList::ANY_GAP);
                }
                None => return None,
            }
        }
    }
}

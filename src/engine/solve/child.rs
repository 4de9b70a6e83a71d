//! A move of a df-pn node.

use super::table::ProofNumbers;
use crate::engine::board::Cell;

/// A move that is not yet decided.
#[derive(Clone, Copy)]
pub struct Child {
    pub cell: Cell,
    /// Whether its numbers are still a first guess.
    pub fresh: bool,
    /// Added to the number that its player wants small, for as long as the move is open. It keeps
    /// the search from sinking into long chains of cheap, unlikely threats.
    pub edge_cost: u32,
    pub numbers: ProofNumbers,
}

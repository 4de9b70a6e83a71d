//! The state of one node of the search.

use super::{Depth, Entry, PLY, Score, Window};
use crate::engine::board::{Cell, Defences};
use crate::engine::eval::{Estimate, PolicyMode};

/// The least depth of a node that tries moves. An entry with less is from a VCF search alone.
pub const LEAST_DEPTH: Depth = PLY / 4;

/// What a node knows before it tries a move.
pub struct Node {
    pub window: Window,
    pub depth: Depth,
    /// How much of that depth was lent to it at the horizon. Its moves pay it back, or a line of
    /// idle fours would never end.
    pub loan: Depth,
    pub cut_node: bool,
    pub entry: Option<Entry>,
    pub estimate: Estimate,
    /// The static value, corrected by the table where that knows better.
    pub value: Score,
    /// Whether the static value has risen since the mover's last turn.
    pub improving: bool,
    pub defences: Option<Defences>,
}

impl Node {
    pub fn policy_mode(&self) -> PolicyMode {
        PolicyMode::facing(self.defences.as_ref())
    }
}

/// How far a node has come through its moves.
pub struct Progress {
    pub window: Window,
    pub score: Score,
    pub best: Option<Cell>,
    /// How many moves come before the one in hand.
    pub rank: usize,
}

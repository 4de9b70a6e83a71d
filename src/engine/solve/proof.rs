//! A proof, as plain data.

use smallvec::SmallVec;

use crate::game::{Move, Point, Position};

/// A node's place in its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// The starting position, which has no move of its own.
    pub const ROOT: Self = Self(0);

    /// Its number, from 0 for the root.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What follows a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sequel {
    /// The attacker's one move, the defender's listed replies, or at the end of the game nothing.
    Moves(SmallVec<[NodeId; 2]>),
    /// The position is proved at that node.
    SameAs(NodeId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    played: Move,
    parent: NodeId,
    sequel: Sequel,
}

/// A claim that the side to move wins, with its answer to every defence. [`Proof::verify`] checks
/// it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    position: Position,
    nodes: Vec<Node>,
    /// A move that its file gave to the wrong player.
    out_of_turn: Option<NodeId>,
}

impl Proof {
    /// The size of the largest proof that is made or read.
    pub const MAX_MOVES: usize = 1_000_000;

    /// A proof with no moves yet.
    pub(crate) fn new(position: Position) -> Self {
        let sequel = Sequel::Moves(SmallVec::new());
        let root = Node { played: Move::Pass, parent: NodeId::ROOT, sequel };
        Self { position, nodes: vec![root], out_of_turn: None }
    }

    /// The position that is won.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of moves in all its lines.
    pub fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// Adds a move after a node, which then no longer points to another.
    pub(crate) fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node { played, parent, sequel: Sequel::Moves(SmallVec::new()) });
        match &mut self.nodes[parent.index()].sequel {
            Sequel::Moves(moves) => moves.push(id),
            sequel => *sequel = Sequel::Moves([id].into_iter().collect()),
        }
        id
    }

    pub(crate) fn set_sequel(&mut self, node: NodeId, sequel: Sequel) {
        self.nodes[node.index()].sequel = sequel;
    }

    pub(crate) fn mark_out_of_turn(&mut self, node: NodeId) {
        self.out_of_turn.get_or_insert(node);
    }

    pub(super) fn out_of_turn(&self) -> Option<NodeId> {
        self.out_of_turn
    }

    pub(crate) fn played(&self, node: NodeId) -> Move {
        self.nodes[node.index()].played
    }

    pub(crate) fn sequel(&self, node: NodeId) -> &Sequel {
        &self.nodes[node.index()].sequel
    }

    /// The moves that are listed after a node itself.
    pub(crate) fn children(&self, node: NodeId) -> &[NodeId] {
        match self.sequel(node) {
            Sequel::Moves(moves) => moves,
            Sequel::SameAs(_) => &[],
        }
    }

    /// Both sides' moves against the first defence at each turn.
    pub(super) fn main_line(&self) -> Vec<Point> {
        let first = |&node: &NodeId| self.children(node).first().copied();
        let nodes = std::iter::successors(first(&NodeId::ROOT), first);
        nodes.filter_map(|node| self.played(node).point()).collect()
    }

    /// The moves from the start to a node.
    pub(crate) fn line_to(&self, node: NodeId) -> Vec<Move> {
        let back = std::iter::successors(Some(node), |it| Some(self.nodes[it.index()].parent));
        let back = back.take_while(|&it| it != NodeId::ROOT);
        let mut line: Vec<_> = back.map(|it| self.played(it)).collect();
        line.reverse();
        line
    }
}

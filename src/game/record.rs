//! A game with its variations. The nodes lie in one vector and link by index, so that a library
//! of millions is compact, and nothing about it recurses.

use std::iter;
use std::num::NonZeroU32;

use super::{GameResult, Notes, Replay, ReplayError, SetUp};
use crate::game::{ByColor, Color, Move, MoveError, Point, Position, Rule, Size};

/// A place in a record: the root, which stands for the set-up, or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The node before the first move.
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    /// A place in the record's notes. Most nodes have none, and share the blank ones at 0.
    notes: u32,
    /// Column and row; none for a pass.
    point: Option<(i8, i8)>,
}

/// A game with its variations, names, result and notes.
///
/// Colours alternate along every line. Moves are stored unchecked, but the records that files give
/// hold only moves that can be played.
///
/// ```
/// use nacre::game::{Color, Point, Record, Rule, Size};
///
/// let mut record = Record::new(Rule::Renju, Size::default());
/// let first = record.push("h8".parse::<Point>()?.into());
/// record.push("h9".parse::<Point>()?.into());
/// let variation = record.add(first, "i9".parse::<Point>()?.into());
/// record.notes_mut(variation).add_comment("The indirect opening");
///
/// assert_eq!((record.moves().len(), record.children(first).count()), (2, 2));
/// assert_eq!(record.position()?.to_move(), Color::Black);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The stones before the first move.
    pub set_up: SetUp,
    /// The game's title. Like the players' names, it is empty if unknown.
    pub name: String,
    /// The players' names.
    pub players: ByColor<String>,
    /// The result that the record states.
    pub result: Option<GameResult>,
    nodes: Vec<Node>,
    notes: Vec<Notes>,
    /// The main line leads here by first children. Whatever follows is analysis.
    end: NodeId,
}

impl Record {
    /// A game with no moves, on the empty board.
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            rule,
            size,
            set_up: SetUp::default(),
            name: String::new(),
            players: ByColor::default(),
            result: None,
            nodes: vec![Node::default()],
            notes: vec![Notes::default()],
            end: NodeId::ROOT,
        }
    }

    /// A game with that main line. The moves are not checked.
    pub fn from_moves(rule: Rule, size: Size, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut record = Self::new(rule, size);
        for played in moves {
            record.push(played);
        }
        record
    }

    /// The game that led to a position, from its set-up if it had one.
    pub fn from_position(position: &Position) -> Self {
        let moves = position.moves().iter().copied();
        let mut start = position.clone();
        while start.undo().is_some() {}
        let record = Self::from_moves(position.rule(), position.size(), moves);
        Self { set_up: SetUp::of(&start), ..record }
    }

    /// Lengthens the main line.
    pub fn push(&mut self, played: Move) -> NodeId {
        let (parent, added) = (self.end, self.allocate(self.end, played));
        let node = self.node_mut(parent);
        node.last_child.get_or_insert(added);
        let displaced = node.first_child.replace(added);
        self.node_mut(added).next_sibling = displaced;
        self.end = added;
        added
    }

    /// Adds a move as the last variation of a node. The main line stays as it is.
    pub fn add(&mut self, parent: NodeId, played: Move) -> NodeId {
        let added = self.allocate(parent, played);
        match self.node_mut(parent).last_child.replace(added) {
            Some(elder) => self.node_mut(elder).next_sibling = Some(added),
            None => self.node_mut(parent).first_child = Some(added),
        }
        added
    }

    /// Drops a move and all that follows it. `elder` is the sibling before it.
    pub(super) fn cut(&mut self, node: NodeId, elder: Option<NodeId>) {
        let Node { parent: Some(parent), next_sibling, .. } = *self.node(node) else { return };
        match elder {
            Some(elder) => self.node_mut(elder).next_sibling = next_sibling,
            None => self.node_mut(parent).first_child = next_sibling,
        }
        if next_sibling.is_none() {
            self.node_mut(parent).last_child = elder;
        }
    }

    /// Ends the main line after that many moves, if it is longer. The rest becomes a variation.
    pub fn stop_after(&mut self, moves: usize) {
        let stop = iter::once(NodeId::ROOT).chain(self.main_line()).nth(moves);
        self.end = stop.unwrap_or(self.end);
    }

    /// Lengthens the main line by each first variation, as far as they go.
    pub fn follow_first_moves(&mut self) {
        while let Some(next) = self.node(self.end).first_child {
            self.end = next;
        }
    }

    /// The main line's last node, which is the root if there are no moves.
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// The node before this one. The root has none.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    /// The moves after a node, the main line's first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.node(node).first_child, |&child| self.next_sibling(child))
    }

    /// The next variation to this move.
    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    /// The move that leads to a node. The root has none, and gives a pass.
    pub fn played(&self, node: NodeId) -> Move {
        let place = |(column, row): (i8, i8)| Point::new(column.into(), row.into()).into();
        self.node(node).point.map_or(Move::Pass, place)
    }

    /// Who plays the move with that number, from 1, in any line.
    pub fn mover(&self, number: usize) -> Color {
        if number % 2 == 1 { self.set_up.to_move } else { self.set_up.to_move.opponent() }
    }

    /// The root's notes are about the game as a whole.
    pub fn notes(&self, node: NodeId) -> &Notes {
        &self.notes[self.node(node).notes as usize]
    }

    /// A node's notes, to change.
    pub fn notes_mut(&mut self, node: NodeId) -> &mut Notes {
        if self.node(node).notes == 0 {
            self.node_mut(node).notes = self.notes.len() as u32;
            self.notes.push(Notes::default());
        }
        let index = self.node(node).notes as usize;
        &mut self.notes[index]
    }

    /// The nodes of the moves that were played, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        let next = |&node: &NodeId| self.node(node).first_child.filter(|_| node != self.end);
        iter::successors(next(&NodeId::ROOT), next)
    }

    /// The main line's moves.
    pub fn moves(&self) -> Vec<Move> {
        self.main_line().map(|node| self.played(node)).collect()
    }

    /// The main line's stones, as far as its first pass.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.main_line().map_while(|node| self.played(node).point())
    }

    /// The moves from the root to a node.
    pub fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let ancestry = iter::successors(Some(node), |&node| self.parent(node));
        let mut moves: Vec<_> = ancestry.map(|node| self.played(node)).collect();
        moves.pop();
        moves.reverse();
        moves
    }

    /// Every move with its number in its line. Each comes before its children, and they before
    /// its next sibling.
    pub fn walk(&self) -> impl Iterator<Item = (NodeId, usize)> {
        let next = |&(mut node, mut number): &(NodeId, usize)| {
            if let Some(child) = self.node(node).first_child {
                return Some((child, number + 1));
            }
            while self.next_sibling(node).is_none() {
                (node, number) = (self.parent(node)?, number - 1);
            }
            Some((self.next_sibling(node)?, number))
        };
        iter::successors(next(&(NodeId::ROOT, 0)), next)
    }

    /// The position before the first move.
    pub fn start(&self) -> Result<Position, MoveError> {
        let SetUp { stones: ByColor([black, white]), to_move } = &self.set_up;
        Position::set_up(self.rule, self.size, black, white, *to_move)
    }

    /// Plays out the moves that lead to a node.
    pub fn replay(&self, node: NodeId) -> Result<Replay, ReplayError> {
        Replay::from_start(self.start().map_err(ReplayError::SetUp)?, &self.moves_to(node))
    }

    /// The position at the end of the main line.
    pub fn position(&self) -> Result<Position, ReplayError> {
        Ok(self.replay(self.end)?.position)
    }

    /// The position before the main line's first move, and after each. A foul lapses unless it is
    /// the last move.
    pub fn positions(&self) -> Result<Vec<Position>, ReplayError> {
        let mut positions = vec![self.start().map_err(ReplayError::SetUp)?];
        for (index, played) in self.moves().into_iter().enumerate() {
            positions[index].lapse_foul();
            let mut next = positions[index].clone();
            next.play(played).map_err(|cause| ReplayError::Move(index + 1, cause))?;
            positions.push(next);
        }
        Ok(positions)
    }

    /// The node that a move leads to, which is added as a variation if the record lacks it.
    pub fn find_or_add(&mut self, parent: NodeId, played: Move) -> NodeId {
        let known = self.children(parent).find(|&child| self.played(child) == played);
        known.unwrap_or_else(|| self.add(parent, played))
    }

    fn allocate(&mut self, parent: NodeId, played: Move) -> NodeId {
        // What is too far out to store stays off every board.
        let narrow = |at: i32| at.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let point = played.point().map(|point| (narrow(point.column()), narrow(point.row())));
        self.nodes.push(Node { parent: Some(parent), point, ..Node::default() });
        let number = u32::try_from(self.nodes.len()).ok().and_then(NonZeroU32::new);
        NodeId(number.expect("readers stop far short of four billion nodes"))
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }
}

/// Records are equal if they say the same, in whatever order they were built.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        fn tree(record: &Record) -> impl Iterator<Item = (usize, Move, &Notes, bool)> {
            iter::once((NodeId::ROOT, 0)).chain(record.walk()).map(|(node, number)| {
                (number, record.played(node), record.notes(node), node == record.end)
            })
        }
        (self.rule, self.size, &self.set_up) == (other.rule, other.size, &other.set_up)
            && (&self.name, &self.players, self.result)
                == (&other.name, &other.players, other.result)
            && tree(self).eq(tree(other))
    }
}

//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).

use super::budget::Stopped;
use super::child::Child;
use super::killers::PathHash;
use super::search::{EntryKind, Search, ThreatLimit, Width};
use super::table::{Length, ProofNumbers, Status};
use crate::engine::board::{Board, Cell};
use crate::game::Color;

/// How the search came to its position.
#[derive(Clone, Copy)]
pub struct Path {
    attacker: Color,
    pub left: ThreatLimit,
    pub width: Width,
    pub path_hash: PathHash,
}

impl Path {
    pub fn new(attacker: Color, left: ThreatLimit, width: Width) -> Self {
        Self { attacker, left, width, path_hash: PathHash::default() }
    }

    #[inline]
    pub fn key(self, position: u64) -> u64 {
        position ^ EntryKind::Threats(self.attacker, self.width).salt(self.left)
    }
}

/// Whether an attacking move uses up a threat. A forced block does not, unless it is a four.
#[inline]
pub fn counts(board: &Board, cell: Cell) -> bool {
    !board.must_block() || board.threat(board.to_move(), cell).is_four()
}

/// A node that is being worked on.
struct Node {
    path: Path,
    attacking: bool,
    /// Where its children begin.
    first: usize,
    /// The longest win against any defence that is beaten so far.
    longest: Length,
}

impl Node {
    /// The number that the mover wants small, and then the other; and back again.
    #[inline]
    fn own_first(&self, (proof, disproof): (u32, u32)) -> (u32, u32) {
        if self.attacking { (proof, disproof) } else { (disproof, proof) }
    }
}

impl Search<'_> {
    /// Each round has twice the nodes of the last.
    pub const FIRST_ROUND: u64 = 1 << 15;

    /// Whether the attacker, who is to move, wins.
    pub fn find_vct(&mut self, left: ThreatLimit) -> Result<bool, Stopped> {
        let mut nodes = Self::FIRST_ROUND;
        loop {
            match self.vct_within(left, nodes) {
                Err(Stopped) if !self.budget.is_spent() => nodes = nodes.saturating_mul(2),
                decided => return decided,
            }
        }
    }

    /// One round of that, which the next takes up from the table. The complete search has a share
    /// of each, so that an unlikely win is found even where the likely moves never run out.
    pub fn vct_within(&mut self, left: ThreatLimit, mut nodes: u64) -> Result<bool, Stopped> {
        for width in [Width::Likely, Width::Complete] {
            self.budget.share(nodes);
            let status = self.prove(Path::new(self.attacker, left, width), (u32::MAX, u32::MAX));
            self.budget.share(u64::MAX);
            match status {
                Status::Won { .. } => return Ok(true),
                Status::Failed if width == Width::Complete => return Ok(false),
                Status::Failed => {}
                Status::Open(_) => nodes /= 8,
            }
        }
        Err(Stopped)
    }

    /// Works on the position until it is decided, its proof or disproof number reaches its bound,
    /// or the budget runs out.
    fn prove(&mut self, path: Path, bounds: (u32, u32)) -> Status {
        let (key, before) = (path.key(self.board.key()), self.budget.nodes);
        let seen = match self.memory.table.get(key) {
            Some(Status::Open(_)) => true,
            Some(decided) => return decided,
            None => false,
        };
        let attacking = self.board.to_move() == self.attacker;
        let mut node =
            Node { path, attacking, first: self.children.len(), longest: Length::default() };
        let status = match self.open(&mut node, key, seen) {
            Ok(decided) => decided.unwrap_or_else(|| self.deepen(&mut node, bounds)),
            // Nothing is stored, since nothing was learnt.
            Err(Stopped) => return Status::Open(ProofNumbers { proof: 1, disproof: 1 }),
        };
        if let Status::Open(_) = status {
            self.memory.move_cache.put(key, &self.children[node.first..], node.longest);
        }
        self.children.truncate(node.first);
        self.memory.table.put(key, status, self.budget.nodes - before);
        status
    }

    /// Lists the node's children, unless it is decided already.
    fn open(&mut self, node: &mut Node, key: u64, seen: bool) -> Result<Option<Status>, Stopped> {
        let cached = seen.then(|| self.memory.move_cache.take(key, &mut self.children)).flatten();
        let decided = match cached {
            Some(longest) => {
                node.longest = longest;
                None
            }
            None if node.attacking => self.add_attacks(node.path, seen)?,
            None => self.add_defences(node.path, seen, &mut node.longest)?,
        };
        if decided.is_some() {
            return Ok(decided);
        }
        if node.attacking && !self.board.must_block() {
            self.favour_killers(node.path.path_hash, node.first);
        }
        if cached.is_some() {
            return Ok(None);
        }
        // Backwards, as a decided child's place is taken by the last.
        for index in (node.first..self.children.len()).rev() {
            let cell = self.children[index].cell;
            let path = Path { left: self.left_after(node.path.left, cell), ..node.path };
            if let Some(status) = self.memory.table.get(path.key(self.board.key_after(cell)))
                && let Some(decided) = self.note(node, index, status)
            {
                return Ok(Some(decided));
            }
        }
        Ok(None)
    }

    /// Works on the most promising child, for as long as it is that, again and again.
    fn deepen(&mut self, node: &mut Node, bounds: (u32, u32)) -> Status {
        let (own_bound, other_bound) = node.own_first(bounds);
        // The parent could not see a bound above the cap reached, and would come back for ever.
        let own_bound = if own_bound > ProofNumbers::MAX { u32::MAX } else { own_bound };
        while let Some(Choice { index, least, second, sum }) = self.choose(node) {
            if least >= own_bound || sum >= other_bound || self.budget.check().is_err() {
                let (proof, disproof) = node.own_first((least, sum));
                return Status::Open(ProofNumbers::capped(proof, disproof));
            }
            let Child { cell, edge_cost, numbers, .. } = self.children[index];
            // The 1+epsilon trick: it may run past the second best, or the search would hop between
            // them. A defence runs far, since all of them must be beaten anyway.
            let slack = if node.attacking { second / 4 } else { second.saturating_mul(2) };
            let rival = second.saturating_add(slack).saturating_add(1);
            let (_, other) = node.own_first((numbers.proof, numbers.disproof));
            let bounds =
                node.own_first((own_bound.min(rival) - edge_cost, other_bound - sum + other));
            let onward = self.path_after(node.path, cell);
            let status = self.after(cell, |it| it.prove(onward, bounds));
            if let Some(decided) = self.note(node, index, status) {
                return decided;
            }
        }
        if node.attacking {
            Status::Failed
        } else {
            Status::Won { cell: Cell::default(), length: node.longest }
        }
    }

    /// Takes in a child's status, and returns the node's if that decides it.
    #[inline]
    fn note(&mut self, node: &mut Node, index: usize, status: Status) -> Option<Status> {
        let child = &mut self.children[index];
        match status {
            Status::Open(numbers) => {
                (child.numbers, child.fresh) = (numbers, false);
                return None;
            }
            Status::Won { length, .. } if node.attacking => {
                let cell = child.cell;
                if !self.board.must_block() {
                    self.killers.put(node.path.path_hash, cell);
                }
                let length = length.after_move(counts(&self.board, cell));
                return Some(Status::Won { cell, length });
            }
            Status::Won { length, .. } => node.longest = node.longest.max(length.after_move(false)),
            Status::Failed if node.attacking => {}
            Status::Failed => return Some(status),
        }
        self.children.swap_remove(index);
        None
    }

    #[inline]
    pub fn left_after(&self, left: ThreatLimit, cell: Cell) -> ThreatLimit {
        let spends = left != ThreatLimit::ANY && self.board.to_move() == self.attacker;
        if spends && counts(&self.board, cell) { left.less_one() } else { left }
    }

    fn path_after(&self, path: Path, cell: Cell) -> Path {
        let (board, mover) = (&self.board, self.board.to_move());
        let path_hash = if mover == self.attacker {
            if counts(board, cell) { path.path_hash.attack(cell) } else { path.path_hash }
        } else if board.must_block() || !board.threat(mover, cell).is_four() {
            path.path_hash.defence(cell)
        } else {
            path.path_hash
        };
        Path { left: self.left_after(path.left, cell), path_hash, ..path }
    }

    #[inline]
    fn choose(&self, node: &Node) -> Option<Choice> {
        let children = self.children.get(node.first..).filter(|it| !it.is_empty())?;
        let (mut best, mut second, mut sum) = (u64::MAX, u64::MAX, 0);
        for (index, child) in children.iter().enumerate() {
            let (own, other) = node.own_first((child.numbers.proof, child.numbers.disproof));
            // The index rides in the low half, which leaves the loop without a branch.
            let ranked = u64::from(own + child.edge_cost) << 32 | index as u64;
            (best, second) = (best.min(ranked), second.min(ranked.max(best)));
            sum += u64::from(other);
        }
        let (index, sum) =
            (node.first + best as u32 as usize, sum.min(ProofNumbers::MAX.into()) as u32);
        Some(Choice { index, least: (best >> 32) as u32, second: (second >> 32) as u32, sum })
    }
}

/// The child with the least of the mover's own number.
struct Choice {
    index: usize,
    least: u32,
    second: u32,
    /// The other number, over all the children.
    sum: u32,
}

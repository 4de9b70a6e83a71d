//! Writing out a win that the search has found. What the table has lost is searched again.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::budget::Stopped;
use super::dfpn::Path;
use super::plan::{Step, next_plan};
use super::proof::{NodeId, Proof, Sequel};
use super::search::{Search, ThreatLimit, Width};
use super::table::Status;
use crate::engine::board::{Cell, Threat};
use crate::game::{Move, Position};

/// How much of a win to write out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The first reply at each turn.
    MainLine,
    Whole,
}

type Built = Result<(), Stopped>;

pub struct Builder {
    proof: Proof,
    extent: Extent,
    /// Where each position was proved.
    proved: HashMap<u64, NodeId>,
}

impl Builder {
    /// Writes out the win of the side to move: a plan of fours, or else the table's VCT.
    pub fn build(
        search: &mut Search,
        position: &Position,
        plan: Option<&[Step]>,
        left: ThreatLimit,
        extent: Extent,
    ) -> Result<Proof, Stopped> {
        let proof = Proof::new(position.clone());
        let mut builder = Self { proof, extent, proved: HashMap::new() };
        match plan {
            Some(plan) => builder.fours(search, NodeId::ROOT, plan, true),
            None => builder.attack(search, NodeId::ROOT, left),
        }?;
        Ok(builder.proof)
    }

    fn add(&mut self, parent: NodeId, played: impl Into<Move>) -> Result<NodeId, Stopped> {
        let fits = self.proof.moves() < Proof::MAX_MOVES;
        fits.then(|| self.proof.add(parent, played.into())).ok_or(Stopped)
    }

    /// Points to the proof of the board's position if there is one; if not, it is about to be here.
    fn is_shared(&mut self, search: &Search, node: NodeId) -> bool {
        if self.extent == Extent::MainLine {
            return false;
        }
        let first = *self.proved.entry(search.board.key()).or_insert(node);
        if first != node {
            self.proof.set_sequel(node, Sequel::SameAs(first));
        }
        first != node
    }

    fn attack(&mut self, search: &mut Search, node: NodeId, left: ThreatLimit) -> Built {
        if self.is_shared(search, node) {
            return Ok(());
        }
        search.budget.check()?;
        if let Some(fours) = search.likely_vcf(left) {
            search.shorten(fours, Width::Likely)?;
            let plan = std::mem::take(&mut search.plan);
            return self.fours(search, node, &plan, true);
        }
        let cell = search.winning_move(left)?;
        let left = search.left_after(left, cell);
        let node = self.add(node, cell.point())?;
        search.after(cell, |search| self.defend(search, node, left))
    }

    fn defend(&mut self, search: &mut Search, node: NodeId, left: ThreatLimit) -> Built {
        if self.is_shared(search, node) {
            return Ok(());
        }
        let (mut replies, mut plan) = (search.board.blocks().to_vec(), Vec::new());
        if !search.board.must_block() {
            let zone = search.after_pass(|it| {
                let fours = it.find_vcf(left, Width::Complete)?.ok_or(Stopped)?;
                it.shorten(fours, Width::Likely).map(|()| it.zone())
            })?;
            plan = std::mem::take(&mut search.plan);
            replies = zone.iter().filter(|&cell| search.board.is_legal(cell)).collect();
        }
        if replies.is_empty() {
            match plan.first() {
                // Even the point that the threat needs is a foul.
                Some(step) => self.add(node, step.four.point()).map(drop)?,
                None => return self.finish(search, node),
            }
        }
        // The main line is the longest defence that is more than a delaying four.
        replies.sort_by_cached_key(|&cell| {
            let delays = search.board.threat(search.board.to_move(), cell).is_four();
            let known = search.known_win(search.board.key_after(cell), left);
            (delays, Reverse(known.map(|(_, threats)| threats)))
        });
        for cell in replies {
            let reply = self.add(node, cell.point())?;
            search.after(cell, |search| self.attack(search, reply, left))?;
            if self.extent == Extent::MainLine {
                return Ok(());
            }
        }
        if !plan.is_empty() && self.extent == Extent::Whole {
            let pass = self.add(node, Move::Pass)?;
            search.after_pass(|search| self.fours(search, pass, &plan, false))?;
        }
        Ok(())
    }

    /// A plan after a pass is replayed on other boards, so it may not `share` what is proved of
    /// this.
    fn fours(&mut self, search: &mut Search, node: NodeId, plan: &[Step], share: bool) -> Built {
        if share && self.is_shared(search, node) {
            return Ok(());
        }
        let Some((step, mut sequels)) = plan.split_first() else {
            let five = search.board.cells(search.attacker, Threat::Five).next();
            return self.add(node, five.ok_or(Stopped)?.point()).map(drop);
        };
        let node = self.add(node, step.four.point())?;
        search.after(step.four, |search| {
            let blocks = search.board.blocks().into_iter();
            let mut lines: Vec<_> = blocks.map(|block| (block, next_plan(&mut sequels))).collect();
            if lines.is_empty() {
                return self.finish(search, node);
            }
            lines.sort_by_key(|(_, plan)| Reverse(plan[0].fours));
            if self.extent == Extent::MainLine {
                lines.truncate(1);
            }
            lines.into_iter().try_for_each(|(block, plan)| {
                let reply = self.add(node, block.point())?;
                search.after(block, |search| self.fours(search, reply, plan, share))
            })
        })
    }

    /// Nothing stops the five. The defender blocks one of two, or plays the foul that is forced.
    fn finish(&mut self, search: &mut Search, node: NodeId) -> Built {
        let fives = || search.board.cells(search.attacker, Threat::Five);
        let first = fives().next().ok_or(Stopped)?;
        let Some(block) = fives().find(|&cell| search.board.is_legal(cell)) else {
            return self.add(node, first.point()).map(drop);
        };
        let reply = self.add(node, block.point())?;
        search.after(block, |search| self.fours(search, reply, &[], false))
    }
}

impl Search<'_> {
    fn known_win(&self, position: u64, left: ThreatLimit) -> Option<(Cell, u16)> {
        [Width::Likely, Width::Complete].into_iter().find_map(|width| {
            match self.memory.table.get(Path::new(self.attacker, left, width).key(position))? {
                Status::Won { cell, length } => Some((cell, length.threats)),
                _ => None,
            }
        })
    }

    /// The position must be won. Only a clash of keys could make it seem so when it is not.
    fn winning_move(&mut self, left: ThreatLimit) -> Result<Cell, Stopped> {
        if self.known_win(self.board.key(), left).is_none() {
            self.find_vct(left)?;
        }
        let known = self.known_win(self.board.key(), left);
        known.map(|(cell, _)| cell).filter(|&cell| self.board.is_empty(cell)).ok_or(Stopped)
    }
}

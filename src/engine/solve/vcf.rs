//! Victory by continuous fours (VCF) for the side to move. It ends on no shortcut and keeps every
//! move of the win, as zones and proofs need them. `search/vcf.rs` says why the search has its own.

use smallvec::SmallVec;

use super::budget::Stopped;
use super::plan::Step;
use super::search::{EntryKind, Search, ThreatLimit, Width};
use super::table::Status;
use crate::engine::board::{Cell, Threat};
use crate::game::Color;

/// How many fours the longest line of the plan has, if there is a win.
pub type Found = Result<Option<u16>, Stopped>;

/// When a search of the likely fours gives up.
const LIKELY_NODES: u64 = 50;

/// How a VCF search came to its position.
#[derive(Clone, Copy)]
struct Trail {
    left: ThreatLimit,
    /// The last two fours, the later first.
    recent: [Option<Cell>; 2],
    /// A search of the likely fours gives up at this node count.
    last_node: u64,
}

impl Search<'_> {
    /// Looks among the fours that build on one another, for a short while.
    pub fn likely_vcf(&mut self, left: ThreatLimit) -> Option<u16> {
        self.plan.clear();
        let last_node = self.budget.nodes + LIKELY_NODES;
        self.fours::<false>(Trail { left, recent: [None; 2], last_node }).unwrap_or(None)
    }

    /// Finds a win of that width, not always the shortest, and leaves it in `plan`.
    pub fn find_vcf(&mut self, left: ThreatLimit, width: Width) -> Found {
        let likely = self.likely_vcf(left);
        if likely.is_some() || width == Width::Likely {
            return Ok(likely);
        }
        self.plan.clear();
        self.fours::<true>(Trail { left, recent: [None; 2], last_node: u64::MAX })
    }

    /// Replaces `plan`, which has that many fours, by the shortest of that width. If it is stopped,
    /// `plan` is still a win.
    pub fn shorten(&mut self, mut fours: u16, width: Width) -> Result<(), Stopped> {
        while let Some(fewer) = ThreatLimit::fewer_than(fours) {
            let best = std::mem::take(&mut self.plan);
            match self.find_vcf(fewer, width) {
                Ok(Some(shorter)) => fours = shorter,
                none => {
                    self.plan = best;
                    return none.map(drop);
                }
            }
        }
        Ok(())
    }

    fn fours<const COMPLETE: bool>(&mut self, trail: Trail) -> Found {
        let (board, mover) = (&self.board, self.board.to_move());
        if board.has(mover, Threat::Five) {
            return Ok(Some(0));
        }
        if !trail.left.allows(1) {
            return Ok(None);
        }
        if board.must_block() {
            // The attack goes on only if the block is itself a four.
            let mut blocks = board.blocks();
            blocks.retain(|&mut cell| board.threat(mover, cell).is_four());
            return self.try_each::<COMPLETE>(&blocks, trail);
        }
        if board.has(mover, Threat::OpenFour) {
            let four = board.cells(mover, Threat::OpenFour).next().expect("it was counted");
            self.plan.push(Step { four, len: 1, fours: 1 });
            return Ok(Some(1));
        }
        if COMPLETE { self.all_fours(trail) } else { self.promising_fours(trail) }
    }

    /// Failures are stored, or idle fours would be tried in every order.
    fn all_fours(&mut self, trail: Trail) -> Found {
        let key = self.board.key() ^ EntryKind::Fours.salt(trail.left);
        let fours = self.fours_where(|_, _| true);
        if fours.is_empty() || self.memory.table.get(key).is_some() {
            return Ok(None);
        }
        self.budget.check()?;
        let before = self.budget.nodes;
        let found = self.try_each::<true>(&fours, trail)?;
        if found.is_none() {
            self.memory.table.put(key, Status::Failed, self.budget.nodes - before);
        }
        Ok(found)
    }

    fn promising_fours(&mut self, trail: Trail) -> Found {
        let (board, mover) = (&self.board, self.board.to_move());
        // Even an idle four wins if its block is a foul.
        let fouls = board.rule().has_fouls(mover.opponent())
            && board.has_any(Color::Black, [Threat::Foul, Threat::DoubleThree]);
        if !fouls && !board.has_any(mover, [Threat::FourPlus, Threat::FourThree]) {
            return Ok(None);
        }
        if self.budget.nodes >= trail.last_node {
            return Err(Stopped);
        }
        let follows = |cell| trail.recent.iter().flatten().any(|it| it.shares_a_five_with(cell));
        let fours = self.fours_where(|cell, threat| {
            threat > Threat::FourPlus
                || (fouls || threat == Threat::FourPlus && board.four_leads_on(cell))
                    && (trail.recent[0].is_none() || follows(cell))
        });
        self.try_each::<false>(&fours, trail)
    }

    /// The mover's fours that pass the test, the strongest first.
    #[inline(always)]
    fn fours_where(&self, test: impl Fn(Cell, Threat) -> bool) -> SmallVec<[Cell; 32]> {
        let (mut fours, mut forks, mut builders) = (SmallVec::<[Cell; 32]>::new(), 0, 0);
        for (cell, threat) in self.board.strong_cells(self.board.to_move()) {
            if threat.is_four() && test(cell, threat) {
                let last = fours.len();
                fours.push(cell);
                if threat > Threat::Four {
                    fours.swap(builders, last);
                    if threat > Threat::FourPlus {
                        fours.swap(forks, builders);
                        forks += 1;
                    }
                    builders += 1;
                }
            }
        }
        fours
    }

    fn try_each<const COMPLETE: bool>(&mut self, fours: &[Cell], trail: Trail) -> Found {
        let start = self.plan.len();
        for &four in fours {
            if !self.board.is_legal(four) {
                continue;
            }
            self.plan.push(Step { four, len: 0, fours: 0 });
            let (left, recent) = (trail.left.less_one(), [Some(four), trail.recent[0]]);
            let trail = Trail { left, recent, ..trail };
            if let Some(fours) = self.after(four, |it| it.each_block::<COMPLETE>(trail))? {
                let len = (self.plan.len() - start) as u32;
                self.plan[start] = Step { four, len, fours: fours + 1 };
                return Ok(Some(fours + 1));
            }
            self.plan.truncate(start);
        }
        Ok(None)
    }

    fn each_block<const COMPLETE: bool>(&mut self, trail: Trail) -> Found {
        let mut longest = 0;
        for block in self.board.blocks() {
            match self.after(block, |it| it.fours::<COMPLETE>(trail))? {
                Some(fours) => longest = longest.max(fours),
                None => return Ok(None),
            }
        }
        Ok(Some(longest))
    }
}

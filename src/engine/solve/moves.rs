//! The moves of a node in the VCT search.

use smallvec::SmallVec;

use super::budget::Stopped;
use super::dfpn::{Path, counts};
use super::heuristics;
use super::killers::PathHash;
use super::search::{Search, ThreatLimit, Width};
use super::table::{Length, Status};
use crate::engine::board::{Breadth, Cell, CellSet, Defences, Shape, Threat};
use crate::engine::eval::PolicyMode;

/// A node's status, if it can be told without looking at its moves.
type Decided = Result<Option<Status>, Stopped>;

impl Search<'_> {
    /// Lists the attacker's moves. Whether each is a threat is found out when it is tried. A node
    /// that was `seen` before has been through the tests that could decide it.
    // Kept out of line, so that its buffers are not in every frame of the recursion.
    #[inline(never)]
    pub fn add_attacks(&mut self, path: Path, seen: bool) -> Decided {
        if !seen && let Some(fours) = self.likely_vcf(path.left) {
            let cell = self.plan.first().map_or(Cell::default(), |step| step.four);
            return Ok(Some(Status::Won { cell, length: Length::of_vcf(fours) }));
        }
        if self.board.must_block() {
            let mut blocks = self.board.blocks();
            blocks.retain(|&mut cell| path.left.allows(counts(&self.board, cell).into()));
            self.children.extend(blocks.into_iter().map(heuristics::block));
        } else if path.left.allows(1) {
            // The defender may have a threat too, which any attack must stop or outrun.
            let answers = self.answers(ThreatLimit::ANY, Width::Likely)?;
            let cells = answers.map(|it| it.cells).unwrap_or_else(|| {
                let complete = path.width == Width::Complete;
                self.board.candidates(if complete { Breadth::Whole } else { Breadth::Usual })
            });
            self.add_free_attacks(&cells, path.width);
        }
        Ok(None)
    }

    fn add_free_attacks(&mut self, cells: &CellSet, width: Width) {
        let (board, attacker) = (&self.board, self.attacker);
        // A VCF must have a four to begin with.
        let weakest = match width {
            _ if board.fours_or_more().is_empty() => Shape::ClosedThree,
            Width::Likely => Shape::ClosedTwo,
            Width::Complete => Shape::Dead,
        };
        let (mut moves, mut fork_makers) = (SmallVec::<[_; 128]>::new(), CellSet::default());
        cells.for_each(|cell| {
            if board.pattern(attacker, cell).reaches(weakest) && board.is_legal(cell) {
                board.add_fork_makers(cell, &mut fork_makers);
                moves.push((cell, 0));
            }
        });
        // Moves from before the search are left out, so that only the stones decide its course.
        let last = board.recent_move(1).filter(|_| board.ply() > 1);
        let mut most = 0;
        for (cell, promise) in &mut moves {
            let features = heuristics::AttackFeatures {
                pattern: board.pattern(attacker, *cell),
                threatens_fork: fork_makers.contains(*cell),
                follows_up: last.is_some_and(|last| last.shares_a_five_with(*cell)),
            };
            *promise = features.promise();
            most = most.max(*promise);
        }
        let advantage = heuristics::advantage(self.pattern_eval, board);
        let child = |&(cell, promise)| heuristics::attack(cell, promise, most, advantage);
        self.children.extend(moves.iter().map(child));
    }

    /// Puts first the moves that won in like positions.
    pub fn favour_killers(&mut self, path_hash: PathHash, first: usize) {
        for (killer, closely) in self.killers.get(path_hash).into_iter().zip([true, false]) {
            let Some(cell) = killer else { continue };
            if let Some(child) = self.children[first..].iter_mut().find(|it| it.cell == cell) {
                heuristics::favour(child, closely);
            }
        }
    }

    /// Lists the replies to a threat, if the last move was one. `unlisted` is set to the win
    /// against any other reply.
    #[inline(never)]
    pub fn add_defences(&mut self, path: Path, seen: bool, unlisted: &mut Length) -> Decided {
        let defender = self.board.to_move();
        if self.board.has(defender, Threat::Five) {
            return Ok(Some(Status::Failed));
        }
        if self.board.must_block() {
            unlisted.plies = 2;
            self.children.extend(self.board.blocks().into_iter().map(heuristics::block));
            return Ok(None);
        }
        let Some(Defences { cells: answers, plies }) = self.answers(path.left, path.width)? else {
            return Ok(Some(Status::Failed));
        };
        unlisted.plies = plies as u16;
        if !seen && self.likely_vcf(ThreatLimit::ANY).is_some() {
            return Ok(Some(Status::Failed));
        }
        let board = &self.board;
        let score = self.pattern_eval.move_scorer(board, PolicyMode::Defending);
        let best = answers.iter().map(&score).max().unwrap_or(0);
        let advantage = heuristics::advantage(self.pattern_eval, board);
        self.children.extend(answers.iter().filter(|&cell| board.is_legal(cell)).map(|cell| {
            let is_four = board.threat(defender, cell).is_four();
            heuristics::defence(cell, best - score(cell), is_four, advantage)
        }));
        Ok(None)
    }

    /// If the opponent threatens a VCF, the moves that might stop it. Some may be fouls.
    /// Neither side may have a five to play.
    fn answers(&mut self, left: ThreatLimit, width: Width) -> Result<Option<Defences>, Stopped> {
        if let Some(defences) = self.board.defences()
            && left.allows(defences.plies as u16 / 2 - 1)
        {
            return Ok(Some(defences));
        }
        self.after_pass(|it| {
            let plies = it.find_vcf(left, width)?.map(|fours| 1 + Length::of_vcf(fours).plies);
            Ok(plies.map(|plies| Defences { cells: it.zone(), plies: plies.into() }))
        })
    }
}

//! The search stops where a result is certain, which may be well short of the five. People want
//! to see the rest.

use super::Score;
use super::vcf::{Scope, VcfSearch};
use super::worker::{Variation, Worker};
use crate::engine::board::{Cell, Threat};
use crate::engine::eval::PolicyMode;

/// What may be spent on finding each move of a VCF again.
const NODES_PER_MOVE: u64 = 4096;

impl Worker<'_> {
    /// Extends the variation of a forced result to its five, as far as the way is still known. Any
    /// other, if it was cut short by the window, goes on as the table has it.
    pub fn play_out(&mut self, variation: &mut Variation, score: Score) {
        let plies = score.mate().map_or(self.iteration, i32::unsigned_abs) as usize;
        variation.iter().for_each(|&cell| self.board.make(cell));
        while let Some(left @ 1..) = plies.checked_sub(self.ply()) {
            let mover = self.board.to_move();
            let next = match (score.is_decided(), left % 2) {
                (false, _) => {
                    self.forced_block().or_else(|| self.job.table.get(self.key(), 0)?.best)
                }
                (true, 1) => self.winning_move(left),
                (true, _) => self.last_stand(),
            };
            let Some(cell) =
                next.filter(|&cell| self.board.is_empty(cell) && self.board.is_legal(cell))
            else {
                break;
            };
            variation.push(cell);
            if self.board.threat(mover, cell) == Threat::Five {
                break;
            }
            self.board.make(cell);
        }
        while self.ply() > 0 {
            self.board.undo();
        }
    }

    fn winning_move(&mut self, plies: usize) -> Option<Cell> {
        if let Some(win) = self.board.quick_win().filter(|win| win.plies <= plies) {
            return Some(win.cell);
        }
        let entry = self.job.table.get(self.key(), 0).filter(|entry| entry.is_proven_win());
        let in_time = entry.filter(|entry| entry.score >= Score::win_in(plies));
        let found_again =
            |it: &mut Self| it.find_vcf(false, plies).or_else(|| it.find_vcf(true, plies));
        in_time
            .and_then(|entry| entry.best)
            .or_else(|| found_again(self))
            .or_else(|| self.forced_block())
    }

    fn find_vcf(&mut self, complete: bool, plies: usize) -> Option<Cell> {
        let known = self.memory.vcf.get(self.board.key(), plies).flatten();
        let scope = if complete || known.is_some() {
            Scope::Complete(&mut self.memory.vcf)
        } else {
            Scope::Promising
        };
        let mut vcf = VcfSearch { board: &mut self.board, scope, nodes_left: NODES_PER_MOVE };
        let win = vcf.find(plies).ok().flatten();
        self.nodes += NODES_PER_MOVE - vcf.nodes_left;
        win.map(|win| win.cell)
    }

    fn forced_block(&self) -> Option<Cell> {
        self.board.must_block().then(|| self.board.blocks().first().copied()).flatten()
    }

    /// The loser's move: a block, or else the likeliest move that is no idle four.
    fn last_stand(&self) -> Option<Cell> {
        let (board, mover) = (&self.board, self.board.to_move());
        if let Some(block) = self.forced_block() {
            return Some(block);
        }
        let score = self.job.pattern_eval.move_scorer(board, PolicyMode::Defending);
        let defences = board.defences().map(|it| it.cells).unwrap_or_default();
        let legal = board.empty_cells().iter().filter(|&cell| board.is_legal(cell));
        legal.max_by_key(|&cell| {
            let blocks_five = board.threat(mover.opponent(), cell) == Threat::Five;
            (
                blocks_five,
                !board.threat(mover, cell).is_four(),
                defences.contains(cell),
                score(cell),
            )
        })
    }
}

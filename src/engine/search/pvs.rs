//! Principal variation search (PVS). `PV` is true for the nodes that are searched with an open
//! window.

use smallvec::SmallVec;

use super::dead::DrawBounds;
use super::move_picker::MovePicker;
use super::node::{LEAST_DEPTH, Node, Progress};
use super::order::ScoredMove;
use super::score::Window;
use super::transposition::{Bound, Entry};
use super::vcf::{Scope, VcfSearch};
use super::worker::{MAX_PLY, Stopped, Worker};
use super::{Depth, Score};
use crate::engine::board::Cell;
use crate::engine::eval::Estimate;

impl Worker<'_> {
    #[inline]
    pub fn search<const PV: bool>(
        &mut self,
        window: Window,
        depth: Depth,
        cut_node: bool,
    ) -> Result<Score, Stopped> {
        let ply = self.ply();
        if PV {
            self.frames[ply].variation.clear();
        }
        if ply <= self.plies_with_room {
            return self.search_node::<PV>(window, depth, cut_node);
        }
        let bounds = DrawBounds::of(&self.board);
        if bounds.is_draw(&self.board) {
            return Ok(Score::DRAW);
        }
        Ok(bounds.clamp(self.search_node::<PV>(window, depth, cut_node)?))
    }

    fn search_node<const PV: bool>(
        &mut self,
        mut window: Window,
        depth: Depth,
        cut_node: bool,
    ) -> Result<Score, Stopped> {
        let ply = self.ply();
        if let Some(score) = self.decided_score() {
            return Ok(score);
        }
        if ply >= MAX_PLY {
            let estimate = self.estimate();
            return Ok(self.value(estimate));
        }
        if self.board.must_block() {
            return self.answer_four::<PV>(window, depth, cut_node);
        }
        // Mate distance pruning: nothing here can beat a quicker win that is known already.
        window.alpha = window.alpha.max(Score::loss_in(ply + 4));
        window.beta = window.beta.min(Score::win_in(ply + 3));
        if window.alpha >= window.beta {
            return Ok(window.alpha);
        }
        let entry = self.job.table.get(self.key(), ply);
        if let Some(score) = entry.and_then(|entry| tt_cutoff::<PV>(entry, window, depth)) {
            return Ok(score);
        }
        let estimate = self.estimate();
        if self.is_horizon(depth) {
            // The mover keeps the static value, unless there is a VCF.
            let value = self.value(estimate);
            let win = (value < window.beta).then(|| self.probe_vcf(value, entry)).flatten();
            return Ok(win.unwrap_or(value));
        }
        let mut node = self.open_node::<PV>(window, depth, cut_node, entry, estimate);
        let unreduced = node.depth;
        let pruned = if PV { None } else { self.prune_node(&mut node) };
        if pruned.is_none_or(|value| value < window.beta)
            && let Some(win) = self.probe_vcf(node.value, entry)
        {
            return Ok(win);
        }
        if let Some(value) = pruned {
            return Ok(value);
        }
        let mut progress = self.search_moves::<PV>(&node, false)?;
        if !PV {
            progress.score = self.soften_fail_high(&node, progress.score);
        }
        self.learn_correction(&node, &progress);
        // Without a best move, the next visit would be cut as short as this one was.
        let depth = if !PV && progress.best.is_none() { unreduced.max(depth) } else { unreduced };
        Ok(self.remember(&node, &progress, depth))
    }

    #[inline]
    fn decided_score(&self) -> Option<Score> {
        match self.board.quick_win() {
            Some(win) if win.plies <= self.plies_left() => {
                Some(Score::win_in(self.ply() + win.plies))
            }
            _ => (self.plies_left() == 0 || self.board.empty_count() == 0).then_some(Score::DRAW),
        }
    }

    /// A forced reply costs no depth, and is not worth a look in the table.
    fn answer_four<const PV: bool>(
        &mut self,
        mut window: Window,
        depth: Depth,
        cut_node: bool,
    ) -> Result<Score, Stopped> {
        if self.plies_left() < 2 {
            return Ok(Score::DRAW);
        }
        let ply = self.ply();
        self.frames[ply].value = None;
        let mut best = Score::loss_in(ply + 2);
        for block in self.board.blocks() {
            let score =
                -self.after(block, |it| it.search::<PV>(-window, depth, !PV && !cut_node))?;
            if PV && score > best {
                self.set_variation(block);
            }
            best = best.max(score);
            window.alpha = window.alpha.max(score);
            if score >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// A short VCF search, which stands in for quiescence search. A position that is in the TT has
    /// had it already.
    #[inline]
    fn probe_vcf(&mut self, value: Score, entry: Option<Entry>) -> Option<Score> {
        let is_new = entry.is_none() && VcfSearch::is_promising(&self.board);
        if is_new { self.search_vcf(value) } else { None }
    }

    fn search_vcf(&mut self, value: Score) -> Option<Score> {
        let (ply, plies_left) = (self.ply(), self.plies_left());
        let mut vcf = VcfSearch::at_leaf(&mut self.board);
        let win = vcf.find(plies_left).ok().flatten();
        self.nodes += VcfSearch::LEAF_NODES - vcf.nodes_left;
        let (score, bound) = match win {
            Some(win) => (Score::win_in(ply + win.plies), Bound::Lower),
            None => (value, Bound::Upper),
        };
        let entry = Entry { best: win.map(|win| win.cell), score, bound, depth: 0 };
        self.job.table.put(self.key(), ply, entry);
        win.map(|_| score)
    }

    #[inline]
    fn open_node<const PV: bool>(
        &mut self,
        window: Window,
        depth: Depth,
        cut_node: bool,
        entry: Option<Entry>,
        estimate: Estimate,
    ) -> Node {
        let (ply, value) = (self.ply(), self.value(estimate));
        self.frames[ply].value = Some(value);
        let before = ply.checked_sub(2).and_then(|ply| self.frames[ply].value);
        let knows_better = |entry: &Entry| {
            entry.depth >= LEAST_DEPTH
                && !entry.score.is_decided()
                && entry.settles(Window::above(value))
        };
        let loan = (LEAST_DEPTH - depth).max(0);
        Node {
            window,
            depth: loan + self.iir_depth::<PV>(depth, entry),
            loan,
            cut_node,
            entry,
            estimate,
            value: entry.filter(knows_better).map_or(value, |entry| entry.score),
            improving: before.is_none_or(|before| value > before),
            defences: self.board.defences().filter(|it| it.plies <= self.plies_left()),
        }
    }

    /// Searches the node's moves, with or without the one from the table.
    pub fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
        without_tt_move: bool,
    ) -> Result<Progress, Stopped> {
        // Every move that is not among the defences loses.
        let floor = Score::loss_in(self.ply() + node.defences.as_ref().map_or(1, |it| it.plies));
        let mut progress = Progress { window: node.window, score: floor, best: None, rank: 0 };
        let mut tried = SmallVec::<[Cell; 32]>::new();
        let mut moves = MovePicker::new(self.tt_move(node), without_tt_move);
        while progress.score < node.window.beta {
            let Some(turn) = moves.next::<PV>(self, node, progress.score.is_loss()) else { break };
            let pick = turn.pick;
            progress.rank = turn.rank;
            let extension = if moves.is_listed() { 0 } else { self.singular_extension(node)? };
            let score = self.search_move::<PV>(node, &progress, pick, extension)?;
            if tried.len() < tried.inline_size() {
                tried.push(pick.cell);
            }
            progress.score = progress.score.max(score);
            if score > progress.window.alpha {
                progress.window.alpha = score;
                progress.best = Some(pick.cell);
                if PV {
                    self.set_variation(pick.cell);
                }
            }
        }
        if let Some(best) = progress.best {
            self.frames[self.board.ply()].killer = Some(best);
            let (board, params) = (&self.board, self.job.params);
            self.memory.history.reward(board, best, &tried, node.depth, params);
            self.memory.patterns.reward(board, best, &tried, node.depth, params.pattern_bonus);
        } else if tried.is_empty() && node.defences.is_none() {
            progress.score = self.score_of_pass();
        }
        Ok(progress)
    }

    /// Black has only fouls near the stones. With no other move either, Black passes, and loses if
    /// White then has a VCF. So little room is left that anything else counts as a draw.
    #[cold]
    fn score_of_pass(&mut self) -> Score {
        if self.board.empty_cells().iter().any(|cell| self.board.is_legal(cell)) {
            return Score::DRAW;
        }
        let (ply, plies_left) = (self.ply(), self.plies_left());
        self.board.pass();
        let scope = Scope::Complete(&mut self.memory.vcf);
        let mut vcf = VcfSearch { scope, ..VcfSearch::at_leaf(&mut self.board) };
        let win = vcf.find(plies_left).ok().flatten();
        self.nodes += VcfSearch::LEAF_NODES - vcf.nodes_left;
        self.board.pass();
        win.map_or(Score::DRAW, |win| Score::loss_in(ply + 1 + win.plies))
    }

    #[inline]
    fn tt_move(&self, node: &Node) -> Option<Cell> {
        node.entry?.best.filter(|&cell| match &node.defences {
            Some(defences) => defences.cells.contains(cell),
            None => self.board.is_empty(cell),
        })
    }

    /// Searches a late move with a null window and LMR, and again in full if it beats alpha.
    #[inline]
    pub fn search_move<const PV: bool>(
        &mut self,
        node: &Node,
        progress: &Progress,
        pick: ScoredMove,
        extension: Depth,
    ) -> Result<Score, Stopped> {
        let depth = node.depth - node.loan - self.cost(node, pick.cell) + extension;
        let reduced = depth - self.late_move_reduction::<PV>(node, progress, pick);
        let (window, is_first) = (progress.window, progress.rank == 0);
        let null_window = -Window::above(window.alpha);
        self.frames[self.board.ply()].gap = pick.gap;
        self.after(pick.cell, |it| {
            if PV {
                it.frames[it.board.ply()].variation.clear();
            }
            if !(PV && is_first) {
                let is_reduced = reduced < depth && depth > 0;
                let mut score =
                    -it.search::<false>(null_window, reduced, is_reduced || !node.cut_node)?;
                if is_reduced && score > window.alpha && !score.is_win() {
                    score = -it.search::<false>(null_window, depth, !node.cut_node)?;
                }
                if !PV || score <= window.alpha {
                    return Ok(score);
                }
            }
            Ok(-it.search::<true>(-window, depth, false)?)
        })
    }

    /// A score that is only a bound shows the static value wrong on one side alone.
    #[inline]
    fn learn_correction(&mut self, node: &Node, progress: &Progress) {
        if let Some(value) = self.frames[self.ply()].value
            && (progress.score > value) == progress.best.is_some()
        {
            let rate = self.job.params.correction_rate;
            self.memory.corrections.learn(&self.board, value, progress.score, node.depth, rate);
        }
    }

    /// Stores the node's result and returns it. A shallow search must not forget a deeper one's
    /// proof.
    fn remember(&mut self, node: &Node, progress: &Progress, depth: Depth) -> Score {
        let (ply, score) = (self.ply(), progress.score);
        let entry = match node.entry {
            Some(old)
                if old.is_proven_win() && old.score > score
                    || old.is_proven_loss() && old.score < score =>
            {
                self.frames[ply].variation.clear();
                old
            }
            Some(old) if old.score == score && old.is_proof() => old,
            _ => Entry { best: progress.best, score, bound: Bound::of(score, node.window), depth },
        };
        self.job.table.put(self.key(), ply, entry);
        entry.score
    }
}

/// The TT cutoff: the stored score, if that makes a search needless.
#[inline]
fn tt_cutoff<const PV: bool>(entry: Entry, window: Window, depth: Depth) -> Option<Score> {
    let known = if entry.is_proven_win() {
        entry.score >= window.beta || depth <= 0
    } else if entry.is_proven_loss() {
        entry.score <= window.alpha || depth <= 0
    } else {
        !PV && entry.depth >= depth.max(LEAST_DEPTH) && entry.settles(window)
    };
    known.then_some(entry.score)
}

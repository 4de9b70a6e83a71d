//! Pruning, reductions and extensions. None of it may turn into a false forced result.

use super::node::{LEAST_DEPTH, Node, Progress};
use super::order::ScoredMove;
use super::score::Window;
use super::transposition::{Bound, Entry};
use super::worker::{Stopped, Worker};
use super::{Depth, PLY, Score};
use crate::engine::board::{Cell, Threat};
use crate::engine::eval::Estimate;

/// With this much depth left, a node is not pruned and prunes no move. So every move is searched
/// at some depth, however much the network dislikes it.
pub const FULL_WIDTH_DEPTH: Depth = 18 * PLY;

const USUAL_SWINGS: i32 = 400;
/// How far below the singular margin the other moves must be for a double extension.
const DOUBLE_MARGIN: i32 = 80;

impl Worker<'_> {
    /// Reverse futility pruning and razoring: ends a node whose static value is too far above beta,
    /// or below alpha, for a search to bring it back. Fail-high reduction: a node that is above beta
    /// by less loses depth.
    #[inline]
    pub fn prune_node(&self, node: &mut Node) -> Option<Score> {
        let (params, window) = (self.job.params, node.window);
        // A player who is being mated, or who must show a quicker mate, needs a real search.
        if window.beta.is_decided() || node.depth >= FULL_WIDTH_DEPTH {
            return None;
        }
        let exposed = self.board.has_any(
            self.board.to_move().opponent(),
            [Threat::FourPlus, Threat::FourThree, Threat::DoubleThree],
        );
        let part_of = |swing: u8, base: i32, per_ply: i32| {
            i32::from(swing) * Estimate::SWING_STEP * (base + per_ply * node.depth / PLY) / 64
        };
        let futility = params.futility_base
            + params.futility_per_ply * node.depth / PLY
            + part_of(node.estimate.fall, params.futility_fall_base, params.futility_fall_per_ply)
            + params.futility_corrected * self.correction().abs() / 16
            - only_if(node.improving, params.futility_improving)
            + only_if(node.defences.is_some(), params.futility_threatened)
            + only_if(exposed, params.futility_exposed);
        if node.value >= window.beta.plus(futility.max(0)) {
            return Some(node.value);
        }
        if node.value >= window.beta {
            let most = params.fail_high_reduction + params.fail_high_deep * deep(node.depth) / PLY;
            let reduction = most * (node.value.0 - window.beta.0) / futility;
            node.depth = (node.depth - reduction).max(LEAST_DEPTH);
            return None;
        }
        let razor = params.razor_base
            + params.razor_per_ply * node.depth / PLY
            + part_of(node.estimate.rise, params.razor_rise_base, params.razor_rise_per_ply)
            + only_if(node.defences.is_some(), params.razor_threatened);
        let deficit = window.alpha.0 - node.value.0;
        (deficit >= razor.max(0)).then(|| node.value.plus(deficit * params.razor_blend / 16))
    }

    /// Moves a score that failed high back towards beta, the more so the shallower the node.
    #[inline]
    pub fn soften_fail_high(&self, node: &Node, score: Score) -> Score {
        let beta = node.window.beta;
        if score < beta || score.is_decided() || beta.is_decided() {
            return score;
        }
        score.plus((beta.0 - score.0) * self.job.params.fail_high_blend / (16 + node.depth / 4))
    }

    /// Internal iterative reduction (IIR): a node with no TT move is costly to order, and gets less
    /// depth. So does a PV node whose TT move comes from a far shallower search.
    #[inline]
    pub fn iir_depth<const PV: bool>(&self, depth: Depth, entry: Option<Entry>) -> Depth {
        let params = self.job.params;
        match entry.filter(|entry| entry.best.is_some()) {
            None => depth - only_if(depth >= 3 * PLY, params.iir_reduction),
            Some(entry) if PV && depth > 4 * PLY && !entry.is_proof() => {
                depth - ((depth - entry.depth - PLY) * params.iir_stale_pv / 64).clamp(0, 3 * PLY)
            }
            Some(_) => depth,
        }
    }

    /// Late move pruning (LMP) and policy pruning: skip this move and the rest once its rank is too
    /// late, or its policy score too far behind the best.
    #[inline]
    pub fn is_late_move_pruned(&self, node: &Node, rank: usize, pick: ScoredMove) -> bool {
        let params = self.job.params;
        let count = params.lmp_base
            + params.lmp_per_ply * node.depth / PLY
            + params.lmp_deep * deep(node.depth) / PLY
            + only_if(node.improving, params.lmp_improving)
            + params.lmp_swing * extra_swings(node.estimate).min(500) / 256;
        16 * rank as i32 >= count || pick.gap > self.widest_gap(node)
    }

    /// Late move pruning at the root: a late quiet move waits for a deeper iteration. A short
    /// search would otherwise spend half its nodes on refuting the same poor moves again and again.
    pub fn is_root_move_pruned(&self, root: &Node, progress: &Progress, cell: Cell) -> bool {
        let (params, depth) = (self.job.params, self.iteration as i32);
        progress.rank as i32 >= params.root_base + params.root_per_square * depth * depth / 16
            && !progress.score.is_loss()
            && root.depth < FULL_WIDTH_DEPTH
            && root.defences.is_none()
            // With little room left, any block may be the one that leaves a dead draw.
            && self.plies_with_room > 0
            && self.board.threat(self.board.to_move(), cell) == Threat::None
    }

    /// How far behind the best policy score a move may be before it is pruned.
    #[inline]
    pub fn widest_gap(&self, node: &Node) -> i32 {
        let params = self.job.params;
        let deficit = (node.window.alpha.0 - node.value.0).clamp(-100, 400);
        let gap = params.policy_gap_base
            + params.policy_gap_per_ply * node.depth / PLY
            + params.policy_gap_behind * deficit / 64
            + params.policy_gap_swing * extra_swings(node.estimate) / 256
            + only_if(node.window.alpha.0 + 1 < node.window.beta.0, params.policy_gap_pv);
        (gap + only_if(node.defences.is_some(), params.policy_gap_defending)).max(0)
    }

    /// Threat extensions: the depth that a move uses up is less if it leaves little choice. In a
    /// calm position it is more.
    #[inline]
    pub fn cost(&self, node: &Node, cell: Cell) -> Depth {
        let params = self.job.params;
        let cost = match self.board.threat(self.board.to_move(), cell) {
            threat if threat.is_four() => params.four_cost,
            _ if node.defences.is_some() => params.defence_cost,
            Threat::None => PLY,
            _ => params.three_cost,
        };
        let sharpness = extra_swings(node.estimate).min(100);
        (cost - params.swing_extension * sharpness / USUAL_SWINGS).max(2)
    }

    /// Whether the search ends here. The value of a position with a threat to answer is a poor
    /// guess.
    #[inline]
    pub fn is_horizon(&self, depth: Depth) -> bool {
        let threatened = self.board.has(self.board.to_move().opponent(), Threat::OpenFour);
        -depth >= only_if(threatened, self.job.params.defence_horizon)
    }

    /// Late move reductions (LMR): a late or unlikely move is first searched with this much less
    /// depth.
    #[inline]
    pub fn late_move_reduction<const PV: bool>(
        &self,
        node: &Node,
        progress: &Progress,
        pick: ScoredMove,
    ) -> Depth {
        if progress.rank == 0 {
            return 0;
        }
        let params = self.job.params;
        let threat = self.board.threat(self.board.to_move(), pick.cell);
        let defending = node.defences.is_some();
        let lateness = log2(node.depth / PLY + 1) * log2(progress.rank as i32 + 1);
        let reduction = params.lmr_base
            + params.lmr_late * lateness / 4096
            + params.lmr_gap * pick.gap / 256
            + only_if(node.cut_node, params.lmr_cut_node)
            + only_if(!node.improving, params.lmr_not_improving)
            + only_if(progress.best.is_some(), params.lmr_after_alpha)
            + only_if(progress.score.is_loss() && progress.rank > 3, params.lmr_all_lose)
            // Such fours mostly push a loss past the horizon.
            + only_if(threat == Threat::Four || defending && threat.is_four(), params.lmr_idle_four)
            - params.lmr_less_fall * i32::from(node.estimate.fall) / 128
            - params.lmr_less_rise * i32::from(node.estimate.rise) / 128
            - params.lmr_less_deep * node.depth.min(16 * PLY) / (8 * PLY)
            - only_if(PV, params.lmr_less_pv)
            - only_if(!defending && threat != Threat::None, params.lmr_less_threat)
            - only_if(defending, params.lmr_less_defence);
        reduction.max(0)
    }

    /// Singular extension: the TT move is extended when every other move fails low in a shallow
    /// search. Negative extension: it is reduced when it is one of several that would fail high.
    #[inline]
    pub fn singular_extension(&mut self, node: &Node) -> Result<Depth, Stopped> {
        let params = self.job.params;
        let Some(entry) = node.entry.filter(|entry| {
            node.depth >= params.singular_depth
                && entry.bound != Bound::Upper
                && entry.depth >= node.depth - 3 * PLY
                && !entry.score.is_decided()
                // The cap keeps a chain of extensions from running away.
                && self.ply() < 2 * self.iteration as usize
        }) else {
            return Ok(0);
        };
        let bar = entry.score.plus(-params.singular_margin * node.depth / PLY - 1);
        let window = Window::above(bar);
        let others =
            Node { window, depth: node.depth / 2, defences: node.defences.clone(), ..*node };
        let second = self.search_moves::<false>(&others, true)?.score;
        let ends_node = entry.score >= node.window.beta;
        Ok(if second <= bar {
            params.singular_extension
                + only_if(second < bar.plus(-DOUBLE_MARGIN), params.double_extension)
        } else {
            -only_if(ends_node, params.negative_extension)
        })
    }
}

/// The depth beyond three plies. The margins that suit the last few plies do not suit the rest.
#[inline]
fn deep(depth: Depth) -> Depth {
    (depth - 3 * PLY).max(0)
}

/// How much more than usual a value may fall and rise in all.
#[inline]
fn extra_swings(estimate: Estimate) -> i32 {
    estimate.swings() - USUAL_SWINGS
}

#[inline]
fn only_if(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

/// Sixteen times the binary logarithm, exact at the powers of two and straight between them.
#[inline]
fn log2(number: i32) -> i32 {
    let whole = number.max(1).ilog2() as i32;
    16 * (whole - 1) + ((16 * number) >> whole)
}

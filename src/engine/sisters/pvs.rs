//! PVS over whole turns, for two players.
//!
//! A node tries only its likeliest turns. If they all lose, that is an estimate and no forced
//! result, unless the search is thorough and goes on through every other turn.

use smallvec::SmallVec;

use super::board::Play;
use super::ranking::{ALL, Ranked};
use super::search::{MAX_PLY, Search, Stopped};
use super::threats::Threats;
use super::windows::Cell;
use crate::engine::board;
use crate::engine::search::{Bound, Entry, PLY, Score, Window};
use crate::game::sister::Color;

/// No evaluation reaches this, and every result that is likely but not proven does.
const LIKELY: i32 = 3_000;
/// While all turns so far lose, this many times the usual number are tried.
const LOSING_WIDTH: usize = 3;
/// Each ply of depth adds this to the effort of a node's threat searches, up to a limit.
const EFFORT_PER_PLY: i32 = 2;
const MOST_EFFORT: i32 = 16;
const CARE_SHARES: u64 = 8;
/// The turns that a leaf tries when it must block and has a stone to spare.
const LEAF_WIDTH: usize = 3;

pub fn is_likely_loss(score: Score) -> bool {
    score.value() <= -LIKELY
}

pub fn is_unproven(score: Score) -> bool {
    score.value().abs() >= LIKELY && !score.is_decided()
}

/// A loss as it counts when some turns were not tried. The later it comes, the better.
pub fn unproven(score: Score) -> Score {
    score.mate().map_or(score, |plies| Score::estimate(-LIKELY - 10 * (MAX_PLY as i32 + 3 + plies)))
}

struct Node {
    mover: Color,
    depth: i32,
    threats: Threats,
    /// The stones that the mover has left after blocking.
    free: usize,
    /// The cells of the win that the opponent would have if the mover passed.
    urgent: SmallVec<[Cell; 32]>,
    hint: Option<board::Cell>,
}

impl Search<'_> {
    pub fn pvs(&mut self, mover: Color, window: Window, depth: i32) -> Result<Score, Stopped> {
        self.lines[self.ply].clear();
        if !Threats::of(&self.board, mover).0.is_empty() {
            return Ok(Score::win_in(self.ply + 1));
        }
        let threats = Threats::of(&self.board, self.board.game().after(mover));
        let Some(free) = self.board.hand(mover).stones().checked_sub(threats.need()) else {
            return Ok(Score::loss_in(self.ply + 2));
        };
        if self.board.empty_points() == 0 {
            return Ok(Score::DRAW);
        } else if window.alpha >= Score::win_in(self.ply + 3) {
            return Ok(Score::win_in(self.ply + 3));
        }
        let value = self.evaluate(mover);
        let is_leaf = depth <= 0 && threats.0.is_empty();
        if self.ply >= MAX_PLY || (is_leaf && value >= window.beta) {
            return Ok(value);
        }
        let key = self.board.key(mover);
        let entry = self.table.get(key, self.ply);
        if let Some(entry) = entry.filter(|&entry| self.settles(entry, window, depth)) {
            return Ok(entry.score);
        }
        let effort = self.effort(depth);
        let care = if is_null(window) { 0 } else { self.care() };
        let (score, bound) =
            if let Some(end) = self.deepen_threat_search(mover, &threats, effort, care)? {
                (Score::win_in(end), Bound::Lower)
            } else if is_leaf {
                return Ok(value);
            } else {
                let urgent = self.urgent_cells(mover, &threats, effort, care)?;
                let is_quiet = urgent.is_empty() && threats.0.is_empty();
                if is_quiet
                    && is_null(window)
                    && value.plus(-self.params.futility * depth) >= window.beta
                {
                    return Ok(value);
                }
                let hint = entry.and_then(|entry| entry.best);
                let score =
                    self.try_turns(&Node { mover, depth, threats, free, urgent, hint }, window)?;
                (score, Bound::of(score, window))
            };
        let best = self.lines[self.ply].first().map(|&play| self.hint(play));
        self.table.put(key, self.ply, Entry { best, score, bound, depth: depth * PLY });
        Ok(score)
    }

    pub fn evaluate(&self, mover: Color) -> Score {
        let strength = |color| self.params.strength(&self.board, color, mover);
        let opponent = self.board.game().after(mover);
        let value = self.params.tempo + strength(mover) - strength(opponent);
        // A side with no room left for a winning run can do no better than draw.
        if !self.board.has_room(if value > 0 { mover } else { opponent }) {
            return Score::DRAW;
        }
        Score::estimate(value.clamp(1 - LIKELY, LIKELY - 1))
    }

    pub fn effort(&self, depth: i32) -> i32 {
        (self.params.effort + EFFORT_PER_PLY * depth.max(0)).min(MOST_EFFORT).min(self.max_effort)
    }

    /// The reply to a turn that is about to become the choice deserves a share of the whole search.
    pub fn care(&self) -> u64 {
        self.params.care as u64 + if self.ply == 1 { self.nodes / CARE_SHARES } else { 0 }
    }

    pub fn width(&self, depth: i32) -> usize {
        match depth {
            1.. => (self.params.width + self.params.width_per_ply * depth) as usize,
            0 => LEAF_WIDTH,
            _ => 1,
        }
    }

    /// The cells of the opponent's forced win, if a pass would allow one.
    pub fn urgent_cells(
        &mut self,
        mover: Color,
        threats: &Threats,
        effort: i32,
        care: u64,
    ) -> Result<SmallVec<[Cell; 32]>, Stopped> {
        let opponent = self.board.game().after(mover);
        if threats.0.is_empty() {
            self.deepen_threat_search(opponent, &Threats::default(), effort, care)?;
        }
        Ok(self.lines[self.ply].drain(..).flat_map(Play::cells).collect())
    }

    /// The score of the turn that was just made, as its place in the order deserves.
    pub fn search_turn(
        &mut self,
        mover: Color,
        window: Window,
        depth: i32,
        rank: usize,
    ) -> Result<Score, Stopped> {
        let opponent = self.board.game().after(mover);
        if rank > 0 {
            let probe = -Window::above(window.alpha);
            let reduction = (rank.ilog2() as i32).min(depth / 2);
            let mut score = -self.pvs(opponent, probe, depth - reduction)?;
            if reduction > 0 && score > window.alpha {
                score = -self.pvs(opponent, probe, depth)?;
            }
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        Ok(-self.pvs(opponent, -window, depth)?)
    }

    fn settles(&self, entry: Entry, window: Window, depth: i32) -> bool {
        let trusted = entry.depth >= depth * PLY && !(self.thorough && is_unproven(entry.score));
        is_null(window) && (trusted || entry.is_proof()) && entry.settles(window)
    }

    fn try_turns(&mut self, node: &Node, mut window: Window) -> Result<Score, Stopped> {
        let width = if node.free == 0 { ALL } else { self.width(node.depth) };
        let exhaustive = node.free == 0 || (self.thorough && node.free == 1);
        // A forced reply costs no depth.
        let depth = node.depth - i32::from(node.free > 0);
        let mut best = Score::loss_in(self.ply + 2);
        let mut tried = SmallVec::<[Play; 64]>::new();
        for count in
            [width, if exhaustive { ALL } else { LOSING_WIDTH * self.width(node.depth.max(1)) }]
        {
            let earlier = tried.len();
            for (_, play) in self.ordered_turns(node, count).into_iter().take(count) {
                if tried.len() >= width && !is_likely_loss(best) {
                    break;
                } else if tried[..earlier].contains(&play) {
                    continue;
                }
                let rank = tried.len();
                tried.push(play);
                let score = self.after(node.mover, play, |search| {
                    search.search_turn(node.mover, window, depth, rank)
                })?;
                best = best.max(score);
                if score > window.alpha {
                    window.alpha = score;
                    self.keep_line(play);
                }
                if score >= window.beta {
                    return Ok(score);
                }
            }
            if count == ALL || !is_likely_loss(best) {
                break;
            }
        }
        Ok(if best.is_loss() && !exhaustive { unproven(best) } else { best })
    }

    fn ordered_turns(&mut self, node: &Node, count: usize) -> Ranked<Play> {
        let mut turns = self.generator(node.mover, &node.urgent).turns(&node.threats, count);
        self.promote(&mut turns, node.hint);
        turns
    }
}

fn is_null(window: Window) -> bool {
    window.beta == window.alpha.plus(1)
}

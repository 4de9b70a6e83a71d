//! What one thread needs to search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::claims::{Claim, Claims};
use super::correction::CorrectionHistory;
use super::eval_cache::EvalCache;
use super::history::History;
use super::order::{MoveList, Scratch};
use super::pattern_history::PatternHistory;
use super::time_manager::{Stage, TimeManager};
use super::vcf_table::VcfTable;
use super::vct::Vct;
use super::{Bound, Entry, Job, Score};
use crate::engine::board::{Board, Cell, CellSet, Win, scramble};
use crate::engine::eval::{Estimate, Evaluator, PolicyMode};
use crate::game::{Color, Point};

/// How far from the root the main search goes. The VCF search may go further.
pub const MAX_PLY: usize = 128;

pub type Variation = SmallVec<[Cell; MAX_PLY]>;

/// A limit was reached. As an error, it keeps a partial score from reaching the table.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// What the threads of one search tell each other.
#[derive(Default)]
pub struct Shared {
    pub done: AtomicBool,
    pub nodes: AtomicU64,
    pub claims: Claims,
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub struct ThreadData {
    pub history: History,
    pub patterns: PatternHistory,
    pub corrections: CorrectionHistory,
    pub vcf: VcfTable,
    pub values: EvalCache,
}

/// What is known of one node on the path from the root.
#[derive(Clone, Default)]
pub struct Frame {
    /// None where a four was being answered.
    pub value: Option<Score>,
    pub variation: Variation,
    /// The policy gap of the move that is being searched.
    pub gap: i32,
    /// The best move of the last node at this ply.
    pub killer: Option<Cell>,
}

pub struct Worker<'a> {
    pub job: Job<'a>,
    /// 0 for the thread that leads, and from 1 for its helpers.
    pub rank: usize,
    pub board: Board,
    pub evaluator: Evaluator<'a>,
    pub memory: &'a mut ThreadData,
    pub vct: Vct<'a>,
    pub frames: Vec<Frame>,
    pub timer: TimeManager,
    /// The ply at which the game is drawn.
    pub last_ply: usize,
    /// Up to this ply, both sides are sure to have room for a five.
    pub plies_with_room: usize,
    /// The iteration in progress.
    pub iteration: u32,
    /// Until there is one, the limits wait, though not for long.
    pub has_result: bool,
    pub nodes: u64,
    /// Where it was stopped.
    pub current_line: Vec<Point>,
    /// Keeps apart in the table the results of searches that would not agree.
    salt: u64,
    shared: &'a Shared,
    scratch: Scratch,
    nodes_shared: u64,
    next_check: u64,
}

impl<'a> Worker<'a> {
    /// The most nodes between looks at the limits. There are fewer at first, while each node may
    /// have to wait for a fresh page of the table.
    const CHECK_EVERY: u64 = 256;
    /// How long the limits wait for a first result. Only freak positions take this many nodes.
    const MOST_FIRST_NODES: u64 = 16_384;
    /// Within this many plies of a draw, estimates fade towards it.
    const FADE_PLIES: usize = 32;

    pub fn new(job: Job<'a>, rank: usize, shared: &'a Shared, memory: &'a mut ThreadData) -> Self {
        let stones = Color::BOTH.iter().map(|&color| job.position.stones(color).count()).sum();
        let draw_after = job.request.draw_after.filter(|&limit| limit > stones);
        let last_ply = draw_after.map_or(usize::MAX, |limit| limit - stones);
        let board = job.pattern_eval.board(job.position);
        let stage = Stage { stones, plies_left: board.empty_count().min(last_ply) };
        Self {
            job,
            rank,
            plies_with_room: board.plies_with_room(),
            board,
            evaluator: Evaluator::new(job.pattern_eval, job.network, job.position),
            memory,
            vct: Vct::default(),
            frames: vec![Frame::default(); MAX_PLY + 1],
            timer: TimeManager::new(job.request, stage),
            last_ply,
            iteration: 0,
            has_result: false,
            nodes: 0,
            current_line: Vec::new(),
            salt: scramble(scramble(job.request.breadth as u64) ^ draw_after.unwrap_or(0) as u64),
            shared,
            scratch: [0; _],
            nodes_shared: 0,
            next_check: 0,
        }
    }

    #[inline]
    pub fn ply(&self) -> usize {
        self.board.ply()
    }

    #[inline]
    pub fn plies_left(&self) -> usize {
        self.last_ply - self.ply()
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.board.key() ^ self.salt
    }

    #[inline]
    pub fn estimate(&mut self) -> Estimate {
        let mut evaluate = || self.evaluator.estimate(&self.board);
        match self.job.network {
            Some(_) => self.memory.values.get_or_insert_with(self.board.key(), evaluate),
            None => evaluate(),
        }
    }

    /// The static value: an estimate's, in the light of the path that led to it and of earlier
    /// searches.
    #[inline]
    pub fn value(&self, estimate: Estimate) -> Score {
        const USUAL_GAP: i32 = 40;
        const MOST_GAP: i32 = 300;
        let skew = (i32::from(estimate.rise) - i32::from(estimate.fall)) * Estimate::SWING_STEP;
        let mut value = i32::from(estimate.value) + skew * self.job.params.swing_skew / 64;
        if let Some(&Frame { value: Some(before), gap, .. }) = self.frames[..self.ply()].last() {
            // One stone changes the patterns more than it does the game.
            value -= (value + before.0) * self.job.params.smoothing / 16;
            // An unlikely move is seldom as good as it looks.
            value += (gap.min(MOST_GAP) - USUAL_GAP) * self.job.params.gap_value / 256;
        }
        let value = Score::estimate(value + self.correction());
        match self.plies_left() {
            left @ ..Self::FADE_PLIES => Score(value.0 * left as i32 / Self::FADE_PLIES as i32),
            _ => value,
        }
    }

    #[inline]
    pub fn correction(&self) -> i32 {
        self.memory.corrections.get(&self.board, self.job.params)
    }

    /// Adds the likeliest of some moves to an empty list.
    #[inline(never)]
    pub fn list_moves(&mut self, list: &mut MoveList, cells: &CellSet, mode: PolicyMode, gap: i32) {
        let (board, ply, params) = (&self.board, self.ply(), self.job.params);
        let killers = [self.frames[ply].killer, self.frames[ply + 1].killer];
        self.memory.history.with_scores(board, killers, params, |history| {
            let mut move_filter = list.move_filter(gap, &mut self.scratch);
            let offer = |cell, score| move_filter.offer(cell, score + history.get(cell));
            self.evaluator.score_moves(board, cells, mode, offer);
            list.fill(move_filter, |cell| {
                self.memory.patterns.get(board, cell, params.pattern_weight)
            });
        });
    }

    /// None if another thread is searching that move.
    pub fn claim(&self, cell: Cell) -> Option<Claim<'a>> {
        self.shared.claims.claim(self.board.key_after(cell))
    }

    /// Makes a move, searches, and takes the move back.
    #[inline]
    pub fn after(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        if self.nodes >= self.next_check {
            self.check_limits_before(cell)?;
        }
        self.nodes += 1;
        // The entries arrive while the patterns are updated.
        let key = self.board.key_after(cell);
        self.job.table.prefetch(key ^ self.salt);
        self.memory.values.prefetch(key);
        self.board.make(cell);
        let score = search(self);
        self.board.undo();
        score
    }

    /// Stores the opponent's win after a first move, so that every thread knows of it.
    pub fn remember_refutation(&self, cell: Cell, win: Win) {
        let score = Score::win_in(win.plies);
        let entry = Entry { best: Some(win.cell), score, bound: Bound::Lower, depth: 0 };
        self.job.table.put(self.board.key_after(cell) ^ self.salt, 0, entry);
    }

    /// Makes this node's variation a move, followed by the variation of the node after it.
    pub fn set_variation(&mut self, cell: Cell) {
        let ply = self.ply();
        let [here, next, ..] = &mut self.frames[ply..] else { return };
        here.variation.clear();
        here.variation.push(cell);
        here.variation.extend_from_slice(&next.variation);
    }

    /// The nodes of all the threads.
    pub fn total_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    fn check_limits_before(&mut self, cell: Cell) -> Result<(), Stopped> {
        self.check_limits().inspect_err(|Stopped| {
            let path = (0..self.ply()).rev().filter_map(|back| self.board.recent_move(back));
            self.current_line = path.chain([cell]).map(Cell::point).collect();
        })
    }

    #[cold]
    pub fn check_limits(&mut self) -> Result<(), Stopped> {
        let request = self.job.request;
        self.next_check = self.nodes + (self.nodes / 64).clamp(8, Self::CHECK_EVERY);
        // A new clock reaches only one thread, so only the leader keeps the time.
        let keeps_time = self.rank == 0;
        if keeps_time && let Some(clock) = request.control.take_new_clock() {
            self.timer.set_clock(clock);
        }
        let reached = self.total_nodes() >= request.nodes.unwrap_or(u64::MAX)
            || request.control.is_stopped()
            || keeps_time && self.timer.is_out_of_time();
        if reached && (self.has_result || self.nodes >= Self::MOST_FIRST_NODES) {
            self.shared.done.store(true, Relaxed);
        }
        if self.shared.done.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

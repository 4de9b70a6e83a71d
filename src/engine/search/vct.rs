//! The search's use of the VCT solver, which follows forcing lines far deeper than PVS does and
//! does not depend on the network's taste. It is asked two things: whether the mover has a VCT, and
//! whether a move that is about to become the best allows one. Its shares are counted in nodes, so
//! the search stays deterministic.

use super::{Job, Score};
use crate::engine::board::{Board, Cell, Win};
use crate::engine::solve::{Answer, Probe, ProbeMemory};

/// A shorter search, such as one of self-play, does not pay for setting the solver up.
const FIRST_NODE: u64 = 6_000;
/// A win that takes the solver no more than this is found early, whatever the score.
const QUICK_WIN_NODES: u64 = 6_000;
/// The check of one move gets one node in so many.
const CHECK_SHARE: u64 = 24;
/// The same for all the checks that have refuted nothing.
const ALL_CHECKS_SHARE: u64 = 12;
/// The least slice that is worth starting, and the most between looks at the limits.
const SLICE: (u64, u64) = (128, 2048);

/// The nodes that one question has had.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    nodes: u64,
    is_answered: bool,
}

/// Only the main thread has a solver; for the others, this answers nothing.
#[derive(Default)]
pub struct Vct<'a> {
    /// Until the probe is made from it.
    memory: Option<&'a mut ProbeMemory>,
    probe: Option<Probe<'a>>,
    attack: Effort,
    check_nodes: u64,
}

impl<'a> Vct<'a> {
    pub fn new(memory: &'a mut ProbeMemory) -> Self {
        Self { memory: Some(memory), ..Self::default() }
    }

    /// Whether an earlier search proved a win here, which this one has yet to take up.
    pub fn has_old_win(&self, board: &Board) -> bool {
        self.memory.as_ref().is_some_and(|it| it.knows_win(board))
    }

    /// Whether the mover's own VCT is due more nodes, after `nodes` in all have come to that score.
    pub fn is_attack_due(&self, score: Score, nodes: u64) -> bool {
        self.is_due(self.attack, nodes, attack_share(score, nodes))
    }

    /// One slice of the search for the mover's VCT, which adds to `nodes`. A win comes with its
    /// line.
    pub fn attack(
        &mut self,
        job: Job<'a>,
        score: Score,
        nodes: &mut u64,
    ) -> Option<(Score, Vec<Cell>)> {
        let slice = slice(self.attack, attack_share(score, *nodes));
        let probe = self.probe(job)?;
        let before = probe.nodes();
        let answer = probe.attack(slice);
        let win = answer.win().map(|win| (Score::win_in(win.plies), probe.line(win)));
        let spent = probe.nodes() - before;
        self.attack.add(spent, answer);
        *nodes += spent;
        win
    }

    /// Whether the check of a move that has had this effort is due more.
    pub fn is_check_due(&self, effort: Effort, nodes: u64) -> bool {
        self.is_due(effort, nodes, nodes / CHECK_SHARE)
            && self.check_nodes < nodes / ALL_CHECKS_SHARE
    }

    /// One slice of the search for the opponent's VCT after a move.
    pub fn check(
        &mut self,
        job: Job<'a>,
        cell: Cell,
        effort: &mut Effort,
        nodes: &mut u64,
    ) -> Option<Win> {
        let probe = self.probe(job)?;
        let before = probe.nodes();
        let answer = probe.attack_after(cell, slice(*effort, *nodes / CHECK_SHARE));
        let spent = probe.nodes() - before;
        effort.add(spent, answer);
        *nodes += spent;
        self.check_nodes += spent;
        // The next best move needs its check all the more.
        answer.win().inspect(|_| self.check_nodes -= effort.nodes.min(self.check_nodes))
    }

    fn is_due(&self, effort: Effort, nodes: u64, share: u64) -> bool {
        (self.memory.is_some() || self.probe.is_some())
            && nodes >= FIRST_NODE
            && !effort.is_answered
            && effort.nodes + SLICE.0 <= share
    }

    fn probe(&mut self, job: Job<'a>) -> Option<&mut Probe<'a>> {
        if let Some(memory) = self.memory.take() {
            self.probe = Some(Probe::new(memory, job.position, job.pattern_eval));
        }
        self.probe.as_mut()
    }
}

impl Effort {
    fn add(&mut self, nodes: u64, answer: Answer) {
        // At least one, so that no loop of slices can go on for ever.
        self.nodes += nodes.max(1);
        self.is_answered = answer != Answer::Unknown;
    }
}

/// The nodes that the mover's own VCT gets. The further ahead the mover is, the likelier there is one.
fn attack_share(score: Score, nodes: u64) -> u64 {
    match score.0 {
        600.. => nodes / 4,
        100.. => nodes / 8,
        _ => (nodes / 32).max((nodes / 8).min(QUICK_WIN_NODES)),
    }
}

fn slice(effort: Effort, share: u64) -> u64 {
    share.saturating_sub(effort.nodes).clamp(SLICE.0, SLICE.1)
}

//! The engines at one level, and the thread on which they think.

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::game::{Advice, Game};
use nacre::analysis::Handicap;
use nacre::analysis::level::Level;
use nacre::engine::sisters;
use nacre::engine::{Control, Engine, Request};
use nacre::store::book::SharedBook;

/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

pub struct Brain {
    pub(super) engine: Engine,
    pub(super) sister: sisters::Engine,
    pub(super) level: Level,
    pub(super) handicap: Handicap,
    /// For the next decision in an opening.
    pub(super) seed: u64,
    pub(super) book: Option<SharedBook>,
    /// The last advice came from the book.
    pub(super) used_book: bool,
}

impl Brain {
    pub fn new(engine: Engine, sister: sisters::Engine, level: Level, seed: u64) -> Self {
        let handicap = Handicap::at(level, seed);
        Self { engine, sister, level, handicap, seed, book: None, used_book: false }
    }

    pub fn with_book(self, book: Option<SharedBook>) -> Self {
        Self { book, ..self }
    }
}

/// Why a brain is at work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Turn,
    Hint,
    Draw,
}

/// Two brains, so that a hint teaches the opponent nothing. One thinks at a time.
pub struct Brains {
    /// Each is away while it thinks.
    opponent: Option<Brain>,
    adviser: Option<Brain>,
    thought: Option<Thought>,
}

struct Thought {
    purpose: Purpose,
    thread: JoinHandle<(Brain, Advice)>,
    control: Control,
    since: Instant,
}

impl Brains {
    pub fn new(opponent: Brain, adviser: Brain) -> Self {
        Self { opponent: Some(opponent), adviser: Some(adviser), thought: None }
    }

    /// Begins to think about a game that is not over, in place of any earlier thought.
    pub fn think(&mut self, purpose: Purpose, game: &dyn Game, request: Request) {
        self.cancel();
        let mut brain = self.brain(purpose).take().expect("no brain is at work");
        let (game, control) = (game.duplicate(), request.control.clone());
        let think = move || {
            brain.used_book = false;
            let advice = game.think(&mut brain, &request);
            (brain, advice)
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(think);
        let thread = thread.expect("one more thread can start");
        self.thought = Some(Thought { purpose, thread, control, since: Instant::now() });
    }

    pub fn are_busy(&self) -> bool {
        self.thought.is_some()
    }

    /// Whether there is an answer, and the thought began at least that long ago.
    pub fn are_ready(&self, least: Duration) -> bool {
        let is_ready = |it: &Thought| it.thread.is_finished() && it.since.elapsed() >= least;
        self.thought.as_ref().is_some_and(is_ready)
    }

    pub fn hurry(&self) {
        if let Some(thought) = &self.thought {
            thought.control.stop();
        }
    }

    pub fn cancel(&mut self) {
        self.hurry();
        self.collect();
    }

    /// Waits for the answer, if there is a thought.
    pub fn collect(&mut self) -> Option<(Purpose, Advice)> {
        let Thought { purpose, thread, .. } = self.thought.take()?;
        let (brain, advice) = thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        *self.brain(purpose) = Some(brain);
        Some((purpose, advice))
    }

    pub fn used_book(&mut self, purpose: Purpose) -> bool {
        self.brain(purpose).as_ref().is_some_and(|brain| brain.used_book)
    }

    fn brain(&mut self, purpose: Purpose) -> &mut Option<Brain> {
        if purpose == Purpose::Turn { &mut self.opponent } else { &mut self.adviser }
    }
}

//! The thread on which the engines think.

use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use nacre::engine::{Control, Request};
use nacre::play::{Advice, EnginePlayer, Playable};

/// As much as the main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Turn,
    Hint,
    Draw,
}

/// Runs one search at a time. Hints have an engine of their own, so they teach the opponent nothing.
pub struct EngineThread {
    /// Each is away while it thinks.
    opponent: Option<EnginePlayer>,
    adviser: Option<EnginePlayer>,
    search: Option<Search>,
}

struct Search {
    purpose: Purpose,
    thread: JoinHandle<(EnginePlayer, Advice)>,
    control: Control,
    since: Instant,
}

impl EngineThread {
    pub fn new(opponent: EnginePlayer, adviser: EnginePlayer) -> Self {
        Self { opponent: Some(opponent), adviser: Some(adviser), search: None }
    }

    /// Begins to think about a game that is not over, in place of any earlier search.
    pub fn think(&mut self, purpose: Purpose, game: &dyn Playable, request: Request) {
        self.cancel();
        let mut player = self.player(purpose).take().expect("no search is running");
        let (game, control) = (game.duplicate(), request.control.clone());
        let think = move || {
            player.used_book = false;
            let advice = game.think(&mut player, &request);
            (player, advice)
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(think);
        let thread = thread.expect("one more thread can start");
        self.search = Some(Search { purpose, thread, control, since: Instant::now() });
    }

    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// Whether there is an answer, and the search began at least that long ago.
    pub fn is_ready(&self, least: Duration) -> bool {
        let is_ready = |it: &Search| it.thread.is_finished() && it.since.elapsed() >= least;
        self.search.as_ref().is_some_and(is_ready)
    }

    pub fn hurry(&self) {
        if let Some(search) = &self.search {
            search.control.stop();
        }
    }

    pub fn cancel(&mut self) {
        self.hurry();
        self.collect();
    }

    /// Waits for the answer, if there is a search.
    pub fn collect(&mut self) -> Option<(Purpose, Advice)> {
        let Search { purpose, thread, .. } = self.search.take()?;
        let (player, advice) = thread.join().unwrap_or_else(|panic| resume_unwind(panic));
        *self.player(purpose) = Some(player);
        Some((purpose, advice))
    }

    pub fn used_book(&mut self, purpose: Purpose) -> bool {
        self.player(purpose).as_ref().is_some_and(|player| player.used_book)
    }

    fn player(&mut self, purpose: Purpose) -> &mut Option<EnginePlayer> {
        if purpose == Purpose::Turn { &mut self.opponent } else { &mut self.adviser }
    }
}

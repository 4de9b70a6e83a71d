//! Reaching a running search from another thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::Clock;

/// A handle on a search. Clones share their state, and once stopped it stays stopped.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    /// Spares the search a lock each time it looks at the time.
    clock_changed: AtomicBool,
    clock: Mutex<Option<Clock>>,
    poll: Option<fn() -> bool>,
}

impl Control {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that also stops once `poll` returns true, for a program with only one thread. The
    /// search calls it about every thousand nodes.
    pub fn polling(poll: fn() -> bool) -> Self {
        Self(Arc::new(Signals { poll: Some(poll), ..Signals::default() }))
    }

    /// Ends the search promptly, with its best result so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] was called, or the poll has asked for it.
    pub fn is_stopped(&self) -> bool {
        if self.0.poll.is_some_and(|poll| poll()) {
            self.stop();
        }
        self.0.stopped.load(Relaxed)
    }

    /// Replaces the clock of a running search. It still counts from the search's start.
    pub fn set_clock(&self, clock: Clock) {
        let mut slot = self.0.clock.lock().unwrap_or_else(PoisonError::into_inner);
        *slot = Some(clock);
        self.0.clock_changed.store(true, Relaxed);
    }

    pub(crate) fn take_new_clock(&self) -> Option<Clock> {
        if !self.0.clock_changed.load(Relaxed) {
            return None;
        }
        let mut slot = self.0.clock.lock().unwrap_or_else(PoisonError::into_inner);
        self.0.clock_changed.store(false, Relaxed);
        slot.take()
    }
}

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Clock;
use crate::engine::board::Breadth;
use crate::game::Point;

/// What to search for, and for how long. The search ends at the first limit that it reaches. With
/// none, it runs until it is stopped or the result is decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Analyse for this long.
    pub time: Option<Duration>,
    /// Play a move of a game: budget the time, keep a reserve, and make forced moves at once.
    pub clock: Option<Clock>,
    /// When the time began to run, if that was before the call.
    pub started: Option<Instant>,
    /// The last iteration.
    pub depth: Option<u32>,
    /// About how many moves to make inside the search.
    pub nodes: Option<u64>,
    /// How many of the best moves to give a line and an exact score. The default is 1.
    pub lines: usize,
    /// If not empty, the only first moves to consider.
    pub only: Vec<Point>,
    /// First moves to leave out.
    pub exclude: Vec<Point>,
    /// The game is drawn once this many stones stand, so no later win counts.
    pub draw_after: Option<usize>,
    /// Keep a clone of this to reach the search from another thread.
    pub control: Control,
    pub(crate) start_depth: u32,
    pub(crate) breadth: Breadth,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            time: None,
            clock: None,
            started: None,
            depth: None,
            nodes: None,
            lines: 1,
            only: Vec::new(),
            exclude: Vec::new(),
            draw_after: None,
            control: Control::new(),
            start_depth: 1,
            breadth: Breadth::default(),
        }
    }
}

impl Request {
    /// Sets [`Self::time`].
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self { time: time.into(), ..self }
    }

    /// Sets [`Self::clock`].
    pub fn with_clock(self, clock: impl Into<Option<Clock>>) -> Self {
        Self { clock: clock.into(), ..self }
    }

    /// Sets [`Self::depth`].
    pub fn with_depth(self, depth: impl Into<Option<u32>>) -> Self {
        Self { depth: depth.into(), ..self }
    }

    /// Sets [`Self::nodes`].
    pub fn with_nodes(self, nodes: impl Into<Option<u64>>) -> Self {
        Self { nodes: nodes.into(), ..self }
    }

    /// Sets [`Self::lines`].
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Sets [`Self::control`].
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Whether [`Self::only`] and [`Self::exclude`] let this be the first move.
    pub fn allows(&self, point: Point) -> bool {
        (self.only.is_empty() || self.only.contains(&point)) && !self.exclude.contains(&point)
    }
}

/// A handle on a search. Clones share their state, and once stopped it stays stopped.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    /// Spares the search a lock each time it looks at the time.
    clock_changed: AtomicBool,
    clock: Mutex<Option<Clock>>,
}

impl Control {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends the search promptly, with its best result so far.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`Self::stop`] was called.
    pub fn is_stopped(&self) -> bool {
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

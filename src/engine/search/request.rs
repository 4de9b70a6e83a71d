//! What a search is asked.

use std::time::Duration;

use crate::engine::Instant;
use crate::engine::board::Breadth;
use crate::engine::{Clock, Control};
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
    /// Whether the VCT solver gets a share of the nodes.
    pub(crate) uses_solver: bool,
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
            uses_solver: true,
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

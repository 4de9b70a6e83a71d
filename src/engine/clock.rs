//! A player's clocks, and the engine's one source of time.

use std::time::Duration;

/// The standard library's type, except in a browser, where that one would panic.
pub use web_time::Instant;

/// A player's clocks at the start of a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The most that one move may take. Zero asks for a move at once.
    pub move_limit: Option<Duration>,
    /// What is left for the rest of the game.
    pub left: Option<Duration>,
    /// What is added after each move.
    pub increment: Duration,
}

impl Clock {
    /// The fields, in their order.
    pub fn new(move_limit: Option<Duration>, left: Option<Duration>, increment: Duration) -> Self {
        Self { move_limit, left, increment }
    }
}

//! Values that are already known, which spare a search.

use crate::engine::{Analysis, Request};
use crate::game::Position;

/// A source of stored analysis, such as a book. A review asks it before each search.
pub trait KnownValues: Send + Sync {
    /// The stored analysis of a position, if it is at least as good as the requested search.
    fn analysis(&self, position: &Position, request: &Request) -> Option<Analysis>;
}

//! Whole games: records, named openings, and the board's symmetries.

mod canonical;
#[cfg(feature = "cli")]
pub mod clock;
mod notes;
pub mod procedure;
mod prune;
mod record;
mod replay;
mod symmetry;

pub use canonical::CanonicalOpening;
pub use notes::{GameResult, Notes, SetUp};
pub use record::{NodeId, Record};
pub use replay::{Replay, ReplayError};
pub use symmetry::Symmetry;

//! Whole games: records, named openings, and the board's symmetries.

mod canonical;
pub mod procedure;
mod replay;
mod symmetry;

pub use canonical::CanonicalOpening;
pub use replay::{Replay, ReplayError};
pub use symmetry::Symmetry;

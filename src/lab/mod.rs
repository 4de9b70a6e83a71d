//! How Nacre gets stronger: matches, position suites, self-play and training.

pub mod arena;
pub mod batch;
pub mod suite;
pub mod train;

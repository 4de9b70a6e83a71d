//! How Nacre gets stronger: matches, self-play and training.

pub mod arena;
pub mod batch;
pub mod train;

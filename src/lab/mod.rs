//! How Nacre gets stronger: matches, self-play and training.

pub mod arena;
pub mod train;

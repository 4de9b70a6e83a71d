//! What the engine learns from: level openings and its own games.

pub mod fit;
pub mod openings;
mod parts;
mod samples;
pub mod selfplay;
pub mod shard;
pub mod tune;

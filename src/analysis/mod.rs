//! What a player asks of the engine: reviews, opening advice and playing levels.

mod handicap;
mod known;
pub mod level;
pub mod opening;
pub mod review;

pub use handicap::Handicap;
pub use known::KnownValues;

//! What a player asks of the engine.
//!
//! - [`review`] judges every move of a game.
//! - [`puzzle`] finds the forced wins that a game held.
//! - [`opening`] gives advice under a tournament opening rule.
//! - A [`Handicap`] plays at a [`Level`] that suits a person.

mod handicap;
mod known;
mod level;
pub mod opening;
pub mod puzzle;
pub mod review;

pub use handicap::Handicap;
pub use known::{KnownScores, KnownValues};
pub use level::Level;

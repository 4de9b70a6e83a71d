//! What a player asks of the engine.
//!
//! - [`review`] judges every move of a game.
//! - [`opening`] gives advice under a tournament opening rule.
//! - A [`Handicap`] plays at a [`Level`] that suits a person.

mod handicap;
mod known;
mod level;
pub mod opening;
pub mod review;

pub use handicap::Handicap;
pub use known::KnownValues;
pub use level::Level;

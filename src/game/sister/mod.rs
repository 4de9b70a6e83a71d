//! The plain referee of the sister games: red stones, three players, Connect6 and the unbounded
//! board. A [`Position`] takes stones one at a time or a [`Turn`] at once, and refuses whatever the
//! [`Rules`] forbid.

mod duty;
mod game;
mod position;
mod stones;
#[cfg(test)]
pub mod tests;
mod turn;

pub use duty::{Duty, DutyKind};
pub use game::{AnyRule, Game, Rules};
pub use position::{Outcome, Position};
pub use turn::{Color, Due, Fault, Refusal, Turn};

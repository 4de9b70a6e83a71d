//! The sister games: red stones, three players, Connect6 and the unbounded board.
//!
//! A [`Position`] takes stones one at a time or a [`Turn`] at once, and refuses whatever the
//! [`Rules`] forbid. [`engine::sisters`](crate::engine::sisters) plays these games.
//!
//! ```
//! use nacre::game::sister::{Color, Due, Game, Position};
//!
//! let mut position = Position::new(Game::Connect6.into());
//! position.place("j10".parse()?)?;
//! position.place("k11".parse()?)?;
//! assert_eq!((position.to_move(), position.due()), (Color::White, Due::SecondStone));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod color;
mod duty;
mod game;
mod position;
mod refusal;
mod stones;
#[cfg(test)]
pub(crate) mod tests;
mod turn;

pub use color::Color;
pub use duty::{Duty, DutyKind};
pub use game::{AnyRule, Game, Rules, RulesError};
pub use position::{Outcome, Position};
pub use refusal::{Fault, Refusal};
pub use turn::{Due, Turn};

//! Nacre is a five-in-a-row engine for gomoku, renju and caro.

#[cfg(feature = "cli")]
mod arena;
mod board;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod eval;
#[cfg(feature = "cli")]
mod formats;
#[cfg(feature = "cli")]
mod game;
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "cli")]
mod render;
mod rules;
mod search;
mod sys;
#[cfg(feature = "cli")]
mod train;

pub use engine::{Analysis, Clock, Control, Engine, Event, Line, Request, Score};
pub use rules::{Color, Foul, Move, MoveError, Outcome, ParseError, Point, Position, Rule, Size};

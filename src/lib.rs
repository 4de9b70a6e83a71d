//! Nacre is a five-in-a-row engine for gomoku, renju and caro.
//!
//! Build a [`Position`] under a [`Rule`], and ask an [`Engine`] to think about it. The position is
//! also a referee: it knows the fouls, and how the game ended. A [`Solver`] looks for forced wins,
//! and gives a [`Proof`] of each.

// What only the command line calls is checked for dead code in the default build.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod arena;
mod board;
#[cfg(feature = "book")]
mod book;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
mod eval;
#[cfg(feature = "book")]
mod formats;
mod game;
#[cfg(feature = "cli")]
mod play;
#[doc(hidden)]
pub mod protocol;
#[cfg(feature = "cli")]
mod render;
mod rules;
mod search;
mod solve;
mod sys;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod variants;

#[doc(hidden)]
pub use engine::kernels::Kernels;
pub use engine::{Analysis, Clock, Control, Engine, Event, Line, Request, Score};
pub use rules::{Color, Foul, Move, MoveError, Outcome, ParseError, Point, Position, Rule, Size};
pub use solve::{Attack, Proof, Refutation, Solution, Solver, Task, Verdict};

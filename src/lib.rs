//! Nacre is a five-in-a-row engine for gomoku, renju and caro.
//!
//! Build a [`Position`] under a [`Rule`], and ask an [`Engine`] to think about it. The position is
//! also a referee: it knows the fouls, and how the game ended. A [`Solver`] looks for forced wins,
//! and gives a [`Proof`] of each.

// What only the command line calls is checked for dead code in the default build.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[doc(hidden)]
pub mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod engine;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod game;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod store;

#[doc(hidden)]
pub use engine::kernels::Kernels;
pub use engine::solve::{Attack, Proof, Refutation, Solution, Solver, Task, Verdict};
pub use engine::{Analysis, Clock, Control, Engine, Event, Line, Request, Score};
pub use game::{Color, Foul, Move, MoveError, Outcome, ParseError, Point, Position, Rule, Size};

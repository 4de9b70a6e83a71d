//! How Nacre thinks: the fast board, the evaluation, the search and the solver.

mod balance;
pub mod bench;
pub mod board;
mod clock;
mod control;
pub mod eval;
pub mod kernels;
mod memory;
pub mod search;
mod setup;
pub mod simd;
#[cfg(feature = "cli")]
pub mod sisters;
pub mod solve;
mod thinker;

pub use balance::Balance;
pub use board::Breadth;
pub use clock::{Clock, Instant};
pub use control::Control;
pub use eval::Eval;
pub use search::{Analysis, Event, Line, Pass, Request, Score};
pub use setup::Setup;
pub use thinker::Engine;

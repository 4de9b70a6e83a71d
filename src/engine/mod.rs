//! The one face of the search: set it up, think, stop, report.

mod balance;
pub(crate) mod bench;
mod handicap;
pub mod kernels;
pub(crate) mod level;
mod memory;
pub(crate) mod opening;
#[cfg(feature = "cli")]
pub(crate) mod review;
mod setup;
mod thinker;

pub(crate) use crate::board::Breadth;
pub(crate) use crate::eval::Eval;
pub use crate::search::{Analysis, Clock, Control, Event, Line, Request, Score};
pub(crate) use balance::Balance;
pub(crate) use handicap::Handicap;
pub(crate) use setup::Setup;
pub use thinker::Engine;

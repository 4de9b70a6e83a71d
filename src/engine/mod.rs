//! The one face of the search: set it up, think, stop, report.

pub(crate) mod bench;
mod memory;
mod thinker;

pub(crate) use crate::board::Breadth;
pub use crate::search::{Analysis, Clock, Control, Event, Line, Request, Score};
pub use thinker::Engine;

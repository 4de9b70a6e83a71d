//! Games with people in the terminal. A [`Session`] gives commands to the library's [`Arbiter`],
//! and runs the [`EngineThread`] and the [`Autosave`]. The two interfaces, [`screen`] and [`lines`],
//! only read input and draw.

mod autosave;
mod command;
mod engine_thread;
pub mod lines;
pub mod screen;
mod seats;
mod session;

pub use autosave::Autosave;
pub use engine_thread::EngineThread;
pub use nacre::play::{
    Arbiter, EnginePlayer, Fouls, OpeningRuleGame, OrdinaryGame, Playable, SisterGame, Terms,
};
pub use seats::Seats;
use session::Note;
pub use session::Session;

/// How often the clocks, the signals and the engine are looked at.
const TICK: std::time::Duration = std::time::Duration::from_millis(50);

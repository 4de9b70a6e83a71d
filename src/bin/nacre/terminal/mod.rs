//! Games with people in the terminal. Each kind of game is [`Playable`]. An [`Arbiter`] adds the
//! players and their clocks. A [`Session`] runs commands, the [`EngineThread`] and the
//! [`Autosave`]. The two interfaces, [`screen`] and [`lines`], only read input and draw.

mod arbiter;
mod autosave;
mod command;
mod engine_thread;
mod game;
mod games;
pub mod lines;
mod player;
pub mod screen;
mod seats;
mod session;
mod terms;

pub use arbiter::Arbiter;
pub use autosave::Autosave;
pub use engine_thread::EngineThread;
pub use game::Playable;
pub use games::{OpeningRuleGame, OrdinaryGame, SisterGame};
pub use player::EnginePlayer;
pub use seats::Seats;
use session::Note;
pub use session::Session;
pub use terms::{Fouls, Terms};

/// How often the clocks, the signals and the engine are looked at.
const TICK: std::time::Duration = std::time::Duration::from_millis(50);

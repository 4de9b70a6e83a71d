//! Games between people and Nacre, for the terminal and the board. Each kind of game is
//! [`Playable`]. An [`Arbiter`] adds the players and their clocks, and an [`EnginePlayer`] thinks.

mod arbiter;
mod game;
mod games;
mod player;
mod terms;

pub use arbiter::{Arbiter, GAME_OVER};
pub use game::{Action, Advice, Ending, Notation, Playable, Prompt, Seat, State};
pub use games::{OpeningRuleGame, OrdinaryGame, SisterGame};
pub use player::EnginePlayer;
pub use terms::{Fouls, Stop, Terms};

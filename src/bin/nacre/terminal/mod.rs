//! Games with people in the terminal. Each kind of game is a [`Game`]; a [`Table`] adds the players
//! and their clocks; a [`Session`] obeys commands and lets the engine think; and the two fronts,
//! [`screen`] and [`lines`], only read and draw.

mod brain;
mod command;
mod game;
mod games;
mod keeper;
pub mod lines;
pub mod screen;
mod seats;
mod session;
mod signals;
mod table;
mod terms;

pub use brain::{Brain, Brains};
pub use game::Game;
pub use games::{Opened, Ordinary, Sister};
pub use keeper::Keeper;
pub use seats::Seats;
use session::Note;
pub use session::Session;
pub use table::Table;
pub use terms::{Fouls, Terms};

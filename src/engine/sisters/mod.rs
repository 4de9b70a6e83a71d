//! The engine of the [sister games](crate::game::sister).
//!
//! ```
//! use nacre::Request;
//! use nacre::engine::sisters::Engine;
//! use nacre::game::sister::{Game, Position};
//!
//! let mut position = Position::new(Game::Connect6.into());
//! position.place("j10".parse()?)?;
//! let analysis = Engine::new().think(&position, &Request::default().with_depth(1), |_| {});
//! let turn = analysis.best().expect("the game is not over");
//! assert_eq!(turn.points().count(), 2);
//! position.play(turn)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// All five games share `board`, which counts the stones in every window that a winning run could
// fill, and `root`, which deepens. Under it, two players get `pvs` and `forcing`, fed by `turns`
// and `attacks`, and three get `max_n` and `duties`.

mod attacks;
mod board;
mod choices;
mod dormant;
mod duties;
mod engine;
mod forcing;
mod greedy;
mod max_n;
mod mirrors;
mod params;
mod pvs;
mod ranking;
mod report;
mod root;
mod search;
#[cfg(test)]
mod tests;
mod threats;
mod turns;
mod windows;

pub use engine::Engine;
pub(crate) use greedy::Greedy;
pub use report::{Analysis, Line};

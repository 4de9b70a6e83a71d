//! What a game is: rules and their plain referees, records, symmetry, clocks and opening rules.

mod canonical;
pub mod clock;
mod color;
mod error;
mod grid;
mod notes;
mod point;
mod position;
pub mod procedure;
mod prune;
mod record;
pub mod referee;
mod replay;
mod rule;
pub mod sister;
mod size;
mod symmetry;

pub use canonical::CanonicalOpening;
pub use color::{ByColor, Color};
pub use error::ParseError;
pub use grid::{Grid, Stone};
pub use notes::{GameResult, Notes, SetUp};
pub use point::{Move, Point};
pub use position::{MoveError, Outcome, Position};
pub use record::{NodeId, Record};
pub use referee::Foul;
pub use replay::{Replay, ReplayError};
pub use rule::Rule;
pub use size::Size;
pub use symmetry::Symmetry;

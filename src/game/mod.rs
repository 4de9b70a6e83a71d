//! The game itself: rules, positions and records.
//!
//! A [`Position`] is one line of play, and its referee. A [`Record`] is a game as a file holds it,
//! with variations, names and comments. [`procedure`] has the tournament opening rules, and
//! [`sister`] the related games, such as Connect6.
//!
//! ```
//! use nacre::game::{Color, Foul, Point, Position, Rule, Size, Threats};
//!
//! let mut position = Position::new(Rule::Renju, Size::default());
//! for point in ["f8", "a1", "g8", "c1", "h9", "e1", "h10", "a15"] {
//!     position.play(point.parse::<Point>()?)?;
//! }
//! assert_eq!(position.stone_at("f8".parse()?), Some(Color::Black));
//! assert_eq!(position.foul_at("h8".parse()?), Some(Foul::DoubleThree));
//! assert!(Threats::of(&position, Color::Black).fours.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
#[doc(hidden)]
pub mod clock;
mod color;
mod error;
mod grid;
#[cfg(feature = "serde")]
mod json;
mod notes;
mod point;
mod position;
pub mod procedure;
mod prune;
mod record;
pub(crate) mod referee;
mod replay;
#[cfg(feature = "serde")]
mod report;
mod rule;
pub mod sister;
mod size;
mod symmetry;
mod threats;

pub use canonical::CanonicalOpening;
pub use color::{ByColor, Color};
pub use error::ParseError;
pub(crate) use grid::{Grid, Stone};
pub use notes::{GameResult, Notes, SetUp};
pub use point::{Move, Point};
pub use position::{MoveError, Outcome, Position};
pub use record::{NodeId, Record};
pub use referee::Foul;
pub use replay::{LapsedFoul, Replay, ReplayError};
pub use rule::Rule;
pub use size::Size;
pub(crate) use symmetry::Symmetry;
pub use threats::{Threat, Threats};

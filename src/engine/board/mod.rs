//! The fast position.
//!
//! For every empty cell and both colours it knows the [`Shape`] that a stone there would make on
//! each of the four lines. The four make a [`Pattern`], and a pattern amounts to a [`Threat`].
//! Evaluation, move ordering, static wins and defences are all read from these.

mod candidates;
mod cell;
mod cell_set;
mod defence;
mod foul;
mod key;
mod lines;
mod pattern;
mod pattern_table;
mod patterns;
mod potential;
mod ray;
mod relevance;
mod shape;
mod shape_table;
mod state;
mod tactics;
mod tally;
#[cfg(test)]
pub mod tests;
mod threat;
mod turn;
mod undo;

pub use candidates::Breadth;
pub use cell::{Axis, ByCell, Cell};
pub use cell_set::CellSet;
pub use defence::Defences;
pub use key::{checksum, hashed_place, scramble};
pub use lines::Lines;
pub use pattern::Pattern;
pub use pattern_table::PatternTable;
pub use shape::Shape;
pub use state::Board;
pub use tactics::Win;
pub use tally::Worth;
pub use threat::Threat;

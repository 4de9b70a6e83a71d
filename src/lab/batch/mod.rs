//! Games for programs that learn: moves as numbers, positions as planes and masks, and a batch of
//! games that is stepped in one call. The Python package hands these to NumPy.

pub mod action;
mod follower;
mod games;
mod labels;
mod planes;
mod position;

pub use games::{Batch, BatchError};
pub use labels::{Label, LabelError, labelled_game};
pub use planes::Planes;
pub use position::FastPosition;

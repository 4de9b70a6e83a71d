//! What a position is worth, and which moves look best, before any search.

mod estimate;
mod evaluator;
mod file;
mod first_guess;
mod judge;
pub mod model;
pub mod network;
pub mod terms;
mod weights;

pub use estimate::Estimate;
pub use evaluator::Evaluator;
pub use file::WeightsError;
pub use judge::Judge;
pub use model::{Eval, Misfit, Model};
pub use network::{Accumulator, Network};
pub use terms::Stance;
pub use weights::Weights;

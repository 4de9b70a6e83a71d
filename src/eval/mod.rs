//! What a position is worth, and which moves look best, before any search.

mod evaluator;
mod first_guess;
pub mod terms;
mod weights;

pub use evaluator::Evaluator;
pub use terms::Stance;
pub use weights::{Weights, WeightsError};

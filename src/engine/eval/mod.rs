//! What a position is worth, and which moves look best, before any search.

mod calibration;
mod estimate;
mod evaluator;
mod file;
mod first_guess;
pub mod model;
pub mod network;
mod pattern_eval;
pub mod terms;
mod version_1;
mod weights;

pub use calibration::{Calibration, DrawInputs};
pub use estimate::Estimate;
pub use evaluator::Evaluator;
pub use file::WeightsError;
pub use model::{Eval, Model, WeightsMismatch};
pub use network::{Accumulator, Network};
pub use pattern_eval::PatternEval;
pub use terms::PolicyMode;
pub use weights::Weights;

//! Forced wins, with proofs.
//!
//! `fours` finds wins by continuous fours, and `zone` the replies that could stop one. `threats` is
//! the proof-number search, over the moves that `moves` gives it. `build` turns what it found into
//! a [`Proof`]. `check` judges a proof, and knows nothing of the others.

mod budget;
mod build;
mod check;
mod defences;
mod fours;
mod guess;
mod hints;
mod moves;
mod probe;
mod proof;
mod search;
mod shelf;
mod solver;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod threats;
mod zone;

pub use check::Refutation;
pub use defences::{Defence, Defences};
pub(super) use probe::{Answer, Probe, ProbeMemory};
pub use proof::Proof;
pub use proof::{NodeId, Sequel};
pub use solver::Solver;
pub use task::{Attack, Solution, Task, Verdict};

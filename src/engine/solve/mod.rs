//! The solver: forced wins by continuous fours (VCF) or threats (VCT), with proofs.
//!
//! A [`Solver`] takes a [`Task`] and gives a [`Solution`]. A win can come with a [`Proof`], which
//! [`Proof::verify`] checks by the rules alone, with no trust in the search. [`Defences`] lists the
//! moves that stop an opponent's win.

// `vcf` finds wins by continuous fours, and `zone` the replies that could stop one. `dfpn` is the
// depth-first proof-number search for a VCT, over the moves that `moves` gives it. `build` turns
// what it found into a proof. `check` judges a proof, and knows nothing of the others.

mod budget;
mod build;
mod check;
mod child;
mod defences;
mod dfpn;
mod follow;
mod heuristics;
#[cfg(feature = "serde")]
mod json;
mod killers;
mod move_cache;
mod moves;
mod plan;
mod probe;
mod proof;
mod search;
mod solver;
mod table;
mod task;
#[cfg(test)]
mod tests;
mod vcf;
#[cfg(feature = "serde")]
mod verification;
mod zone;

pub use check::Refutation;
pub use defences::{Defence, Defences};
pub use follow::ProofLine;
#[cfg(feature = "serde")]
pub use json::SolutionReport;
pub(super) use probe::{Answer, Probe, ProbeMemory};
pub use proof::Proof;
pub(crate) use proof::{NodeId, Sequel};
pub use solver::Solver;
pub use task::{Attack, Solution, Task, Verdict};

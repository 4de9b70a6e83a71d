//! The solver: VCF and VCT, with proofs.
//!
//! `vcf` finds wins by continuous fours, and `zone` the replies that could stop one. `dfpn` is the
//! depth-first proof-number search for a VCT, over the moves that `moves` gives it. `build` turns
//! what it found into a [`Proof`]. `check` judges a proof, and knows nothing of the others.

mod budget;
mod build;
mod check;
mod child;
mod defences;
mod dfpn;
mod heuristics;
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
mod zone;

pub use check::Refutation;
pub use defences::{Defence, Defences};
pub(super) use probe::{Answer, Probe, ProbeMemory};
pub use proof::Proof;
pub use proof::{NodeId, Sequel};
pub use solver::Solver;
pub use task::{Attack, Solution, Task, Verdict};

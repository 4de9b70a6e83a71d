//! The search. From the top down:
//!
//! - `thread_pool` runs a `Worker` on each thread (Lazy SMP with ABDADA).
//! - `iterative_deepening` iterates until `trend` or `time_manager` says to stop, and `root` ranks
//!   the root moves.
//! - `pvs` is the recursion. `move_picker` feeds it, and `selectivity` prunes, reduces and extends.
//! - `vcf` looks for wins by continuous fours, and `vct` asks the solver for wins by threats.

mod claims;
mod correction;
mod dead;
mod eval_cache;
mod history;
mod iterative_deepening;
mod job;
mod move_picker;
mod node;
mod order;
mod params;
mod pattern_history;
mod pvs;
mod replica;
mod report;
mod request;
mod root;
mod score;
mod selectivity;
#[cfg(test)]
mod tests;
mod thread_pool;
mod time_manager;
mod transposition;
mod transposition_file;
mod trend;
mod vcf;
mod vcf_table;
mod vct;
mod winning_line;
mod worker;

pub use dead::DrawBounds;
pub use eval_cache::EvalCache;
pub use job::Job;
pub use params::{Params, Tunable};
pub use replica::Replica;
pub use report::{Analysis, Event, Line, Pass};
pub use request::Request;
pub use score::{Score, Window};
pub use thread_pool::ThreadPool;
pub use time_manager::{Stage, TimeManager};
pub use transposition::{Bound, Entry, TranspositionTable};
pub use vcf::{Scope, VcfSearch};
pub use vcf_table::VcfTable;

/// Remaining depth, in fractions of a ply.
pub type Depth = i32;
pub const PLY: Depth = 16;

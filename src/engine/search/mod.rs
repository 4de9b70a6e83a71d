//! The search. From the top down: `parallel` runs a `Worker` on each thread, `deepen` iterates,
//! `root` ranks the first moves, `pvs` is the recursion, `moves` feeds it, `selectivity` says what
//! it skips, reduces and extends, and `fours` looks for wins by continuous fours.

mod claims;
mod clock;
mod correction;
mod dead;
mod deepen;
mod four_table;
mod fours;
mod history;
mod moves;
mod order;
mod parallel;
mod params;
mod pvs;
mod replica;
mod report;
mod request;
mod root;
mod score;
mod selectivity;
mod table;
mod table_file;
#[cfg(test)]
mod tests;
mod value_cache;
mod vct;
mod winning_line;
mod worker;

pub use super::Control;
pub use clock::{Stage, Timer};
pub use four_table::FourTable;
pub use fours::{FourSearch, Scope};
pub use parallel::{Job, Team};
pub use params::{Params, Tunable};
pub use replica::Replica;
pub use report::{Analysis, Event, Line, Pass};
pub use request::Request;
pub use score::{Score, Window};
pub use table::{Bound, Entry, Table};

/// Remaining depth, in fractions of a ply.
pub type Depth = i32;
pub const PLY: Depth = 16;

//! The engine of the sister games. All five share `board`, which counts the stones in every window
//! that a winning run could fill, and `root`, which deepens. Under it, two players get `pvs` and
//! `forcing`, fed by `turns` and `attacks`, and three get `max_n` and `duties`.

mod attacks;
mod board;
mod choices;
mod dormant;
mod duties;
mod engine;
mod forcing;
mod greedy;
mod max_n;
mod mirrors;
mod params;
mod pvs;
mod ranking;
mod report;
mod root;
mod search;
#[cfg(test)]
mod tests;
mod threats;
mod turns;
mod windows;

pub use engine::Engine;
pub use greedy::Greedy;
pub use report::{Analysis, Line};

//! An efficiently updatable network (NNUE) that corrects the pattern tables' value and policy.
//!
//! Each cell looks up a row of weights for the nine-cell window of each of its four lines. Part of
//! the rows adds up to the cell's own features, and part to its [`shares`] of its [`strips`]. Half
//! of each sees the board as Black and half as White. The features' totals and the strips' [`pools`] feed
//! two dense layers, which give the value, the chance of a draw, and weights for a dot product with
//! a cell's features and its strips', which gives the move scores.

mod accumulator;
pub mod head;
pub mod pools;
pub mod shares;
pub mod strips;
pub mod sums;
pub mod trunk;
pub mod window;
pub mod windows;

use std::sync::Arc;

pub use accumulator::Accumulator;
use head::Head;
use trunk::Trunk;

use super::Calibration;
use crate::engine::simd::FEATURES;
use crate::game::ByColor;

/// Features of one colour's view.
pub const VIEW: usize = FEATURES / 2;
/// A feature of 1.0, as a byte.
pub const FEATURE_ONE: i32 = 64;

/// The network for one rule, laid out for play.
pub struct Network {
    pub trunk: Arc<Trunk>,
    /// For the side to move.
    pub heads: ByColor<Arc<Head>>,
    pub calibration: Calibration,
}

impl Network {
    /// A copy with a trunk of its own.
    pub fn replicate(&self) -> Self {
        Self { trunk: Arc::new(Trunk::clone(&self.trunk)), heads: self.heads.clone(), ..*self }
    }
}

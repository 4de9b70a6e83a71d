//! An efficiently updatable network (NNUE) that corrects the pattern tables' value and policy.
//!
//! Each cell looks up a row of features for the nine-cell window of each of its four lines, adds
//! them and clips the sum. Half the features see the board as Black and half as White. Their totals
//! over the board feed two dense layers, which give the value, the chance of a draw, and weights for a dot product with
//! each cell's features, which gives the move scores.

mod accumulator;
pub mod head;
pub mod window;
pub mod windows;

use std::sync::Arc;

pub use accumulator::Accumulator;
use head::Head;
use window::Window;

use super::Calibration;
use crate::engine::simd::{FEATURES, Features};
use crate::game::ByColor;

/// Features of one colour's view.
pub const VIEW: usize = FEATURES / 2;
/// A feature of 1.0, as a byte.
pub const FEATURE_ONE: i32 = 64;

/// The features of one of [`Window::distinct`], as the owner of its own stones sees it.
pub type LineRow = [i8; VIEW];
/// Two rows must add up within a byte.
pub const LINE_RANGE: std::ops::RangeInclusive<i8> = -64..=63;

/// The network for one rule, laid out for play.
pub struct Network {
    /// By [`Window`], for Black's view and then White's.
    pub lines: Arc<[Features]>,
    /// For the side to move.
    pub heads: ByColor<Arc<Head>>,
    pub calibration: Calibration,
}

impl Network {
    /// A copy with a line table of its own.
    pub fn replicate(&self) -> Self {
        Self { lines: Arc::from(&*self.lines), heads: self.heads.clone(), ..*self }
    }
}

pub fn lay_out_lines(rows: &[LineRow]) -> Arc<[Features]> {
    let features = |views: &[u16; 2]| {
        let mut features = Features::ZERO;
        for (half, &view) in features.0.as_chunks_mut().0.iter_mut().zip(views) {
            *half = rows[usize::from(view)];
        }
        features
    };
    Window::views().iter().map(features).collect()
}

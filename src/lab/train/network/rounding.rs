//! When each row of the trunk is rounded to its integers, and stops learning.
//!
//! This is incremental quantization. Rounding at every step would leave common rows flipping between
//! two integers to the end, and rounding after the last would leave nothing to make up for the
//! errors. So the commonest windows, which are those with the fewest stones, are rounded first.

use super::layout::TRUNK;
use crate::engine::board::scramble;
use crate::engine::eval::network::window::Window;

/// The shares of a run after which the first rows are rounded, and the last.
const FIRST: f32 = 0.5;
const LAST: f32 = 0.95;
/// Windows with so many stones are all among the last.
const MANY_STONES: f32 = 4.5;

/// For each row of the trunk, how many steps it learns for.
pub fn last_steps(steps: u32) -> Vec<u32> {
    let of_windows = Window::distinct().flat_map(|window| [window.stones(); 2]);
    let of_row = |(stones, row): (usize, usize)| {
        let spread = (scramble(row as u64) % 1000) as f32 / 1000.0;
        let rarity = ((stones as f32 + spread) / MANY_STONES).min(1.0);
        (steps as f32 * (FIRST + (LAST - FIRST) * rarity)).ceil() as u32
    };
    // The thresholds come last, and count in every position.
    of_windows.chain([0]).zip(0..TRUNK).map(of_row).collect()
}

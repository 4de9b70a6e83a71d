//! All of the project's `unsafe`, behind safe functions.

#![allow(unsafe_code)]

mod heap;
mod layers;
mod level;
mod simd;
mod slot;
mod star;
mod zeroed;

pub use heap::release_freed_memory;
pub use layers::{FEATURES, Features, PairWeights, Refresh, UNITS};
pub use level::Simd;
pub use simd::{nonzero_lanes, prefetch};
pub use slot::{Slot, Sums};
pub use star::{Flips, RayKeys, ray_keys, spread_flips};
pub use zeroed::Zeroed;

//! All of the project's `unsafe`, behind safe functions.

#![allow(unsafe_code)]

mod baseline;
mod heap;
mod layers;
mod level;
mod slot;
mod star;
mod vector;
mod zeroed;

pub use baseline::{nonzero_lanes, prefetch};
pub use heap::release_freed_memory;
pub use layers::{FEATURES, Features, PairWeights, Refresh, STRIP_FEATURES, Site, Strip, UNITS};
pub use level::Simd;
pub use slot::{Slot, Sums};
pub use star::{Flips, RayKeys, ray_keys, spread_flips};
pub use zeroed::Zeroed;

//! All of the project's `unsafe`, behind safe functions.

#![allow(unsafe_code)]

mod simd;
mod slot;
mod star;
mod zeroed;

pub use simd::{SIMD_LEVEL, nonzero_lanes, prefetch};
pub use slot::{Slot, Sums};
pub use star::{Flips, RayKeys, ray_keys, spread_flips};
pub use zeroed::Zeroed;

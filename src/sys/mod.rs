//! All of the project's `unsafe`, behind safe functions.

#![allow(unsafe_code)]

mod simd;
mod zeroed;

pub use simd::{SIMD_LEVEL, nonzero_lanes, prefetch};
pub use zeroed::Zeroed;

//! Small kernels that need no choice of instruction set.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use super::vector::*;

/// Starts to bring a value into the cache.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch neither reads nor faults.
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// A bit for each lane that is not zero.
#[inline]
pub fn nonzero_lanes(lanes: &[u32; 32]) -> u32 {
    let vectors: [Vector; 8] = bytemuck::cast(*lanes);
    // Saturation keeps a lane that is not zero from becoming zero.
    let zeros = |at: usize| {
        let bytes =
            pack16(pack32(vectors[at], vectors[at + 1]), pack32(vectors[at + 2], vectors[at + 3]));
        top_bits8(equal8(bytes, zero()))
    };
    !(zeros(0) | zeros(4) << 16)
}

#[cfg(test)]
fn plain_nonzero_lanes(lanes: &[u32; 32]) -> u32 {
    lanes.iter().rev().fold(0, |bits, &lane| bits << 1 | u32::from(lane != 0))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_vector_kernel_agrees_with_the_plain_one() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..1000 {
            let lanes = std::array::from_fn(|_| rng.random_range(0..2) << rng.random_range(0..32));
            assert_eq!(nonzero_lanes(&lanes), plain_nonzero_lanes(&lanes), "{lanes:?}");
        }
    }
}

//! Vector kernels. They use only SSE2, which every x86-64 processor has.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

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
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE2 is part of x86-64, and 32 lanes of 32 bits are 8 vectors of any content.
    unsafe {
        let vectors: [__m128i; 8] = std::mem::transmute(*lanes);
        // Saturation keeps a lane that is not zero from becoming zero.
        let zeros = |at: usize| {
            let low = _mm_packs_epi32(vectors[at], vectors[at + 1]);
            let high = _mm_packs_epi32(vectors[at + 2], vectors[at + 3]);
            let bytes = _mm_packs_epi16(low, high);
            _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) as u32
        };
        !(zeros(0) | zeros(4) << 16)
    }
    #[cfg(not(target_arch = "x86_64"))]
    plain_nonzero_lanes(lanes)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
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

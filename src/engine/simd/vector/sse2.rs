//! SSE2, which every x86-64 processor has.

use std::arch::x86_64::*;

use bytemuck::cast;

pub type Vector = __m128i;

pub const NAME: &str = "sse2";

operations! {
    and = _mm_and_si128;
    or = _mm_or_si128;
    add8 = _mm_add_epi8;
    sub8 = _mm_sub_epi8;
    saturating_add8 = _mm_adds_epi8;
    greater8 = _mm_cmpgt_epi8;
    equal8 = _mm_cmpeq_epi8;
    add16 = _mm_add_epi16;
    sub16 = _mm_sub_epi16;
    min16 = _mm_min_epi16;
    add32 = _mm_add_epi32;
    multiply_add16 = _mm_madd_epi16;
    pack16 = _mm_packs_epi16;
    pack32 = _mm_packs_epi32;
    zip_low8 = _mm_unpacklo_epi8;
    zip_high8 = _mm_unpackhi_epi8;
    zip_low16 = _mm_unpacklo_epi16;
    zip_high16 = _mm_unpackhi_epi16;
    zip_low32 = _mm_unpacklo_epi32;
    zip_high32 = _mm_unpackhi_epi32;
    zip_low64 = _mm_unpacklo_epi64;
}

#[inline(always)]
pub fn shift16<const BITS: i32>(vector: Vector) -> Vector {
    // SAFETY: SSE2 is part of x86-64.
    unsafe { _mm_slli_epi16::<BITS>(vector) }
}

#[inline(always)]
pub fn shift32<const BITS: i32>(vector: Vector) -> Vector {
    // SAFETY: SSE2 is part of x86-64.
    unsafe { _mm_slli_epi32::<BITS>(vector) }
}

#[inline(always)]
pub fn top_bits8(vector: Vector) -> u32 {
    // SAFETY: SSE2 is part of x86-64.
    unsafe { _mm_movemask_epi8(vector) as u32 }
}

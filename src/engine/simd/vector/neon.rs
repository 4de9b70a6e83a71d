//! NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;

use bytemuck::cast;

pub type Vector = uint8x16_t;

pub const NAME: &str = "neon";

operations! {
    and = vandq_u8;
    or = vorrq_u8;
    add8 = vaddq_s8;
    sub8 = vsubq_s8;
    saturating_add8 = vqaddq_s8;
    greater8 = vcgtq_s8;
    equal8 = vceqq_s8;
    add16 = vaddq_s16;
    sub16 = vsubq_s16;
    min16 = vminq_s16;
    add32 = vaddq_s32;
    multiply_add16 = |a, b| {
        vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
    };
    pack16 = |a, b| vqmovn_high_s16(vqmovn_s16(a), b);
    pack32 = |a, b| vqmovn_high_s32(vqmovn_s32(a), b);
    zip_low8 = vzip1q_u8;
    zip_high8 = vzip2q_u8;
    zip_low16 = vzip1q_u16;
    zip_high16 = vzip2q_u16;
    zip_low32 = vzip1q_u32;
    zip_high32 = vzip2q_u32;
    zip_low64 = vzip1q_u64;
}

#[inline(always)]
pub fn shift16<const BITS: i32>(vector: Vector) -> Vector {
    // SAFETY: NEON is part of AArch64.
    unsafe { cast(vshlq_n_u16::<BITS>(cast(vector))) }
}

#[inline(always)]
pub fn shift32<const BITS: i32>(vector: Vector) -> Vector {
    // SAFETY: NEON is part of AArch64.
    unsafe { cast(vshlq_n_u32::<BITS>(cast(vector))) }
}

#[inline(always)]
pub fn top_bits8(vector: Vector) -> u32 {
    // SAFETY: NEON is part of AArch64.
    unsafe {
        let places = cast([0x8040_2010_0804_0201_u64; 2]);
        let bits = and(vcltzq_s8(cast(vector)), places);
        u32::from(vaddv_u8(vget_low_u8(bits))) | u32::from(vaddv_u8(vget_high_u8(bits))) << 8
    }
}

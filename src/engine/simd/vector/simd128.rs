//! WebAssembly's vectors.

use std::arch::wasm32::*;

use bytemuck::cast;

pub type Vector = v128;

pub const NAME: &str = "simd128";

operations! {
    and = v128_and;
    or = v128_or;
    add8 = i8x16_add;
    sub8 = i8x16_sub;
    saturating_add8 = i8x16_add_sat;
    greater8 = i8x16_gt;
    equal8 = i8x16_eq;
    add16 = i16x8_add;
    sub16 = i16x8_sub;
    min16 = i16x8_min;
    add32 = i32x4_add;
    multiply_add16 = i32x4_dot_i16x8;
    pack16 = i8x16_narrow_i16x8;
    pack32 = i16x8_narrow_i32x4;
    zip_low8 = i8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
    zip_high8 = i8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
    zip_low16 = i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>;
    zip_high16 = i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>;
    zip_low32 = i32x4_shuffle::<0, 4, 1, 5>;
    zip_high32 = i32x4_shuffle::<2, 6, 3, 7>;
    zip_low64 = i64x2_shuffle::<0, 2>;
}

#[inline(always)]
pub fn shift16<const BITS: i32>(vector: Vector) -> Vector {
    i16x8_shl(vector, BITS as u32)
}

#[inline(always)]
pub fn shift32<const BITS: i32>(vector: Vector) -> Vector {
    i32x4_shl(vector, BITS as u32)
}

#[inline(always)]
pub fn top_bits8(vector: Vector) -> u32 {
    i8x16_bitmask(vector).into()
}

//! Vectors of 128 bits, which every 64-bit processor has. Each file gives the same operations on
//! its own instructions, so a kernel is written once. `plain.rs` defines what they do.
//!
//! A number in a name is the width of a lane. A `zip` interleaves the lanes of the low or the high
//! halves of two vectors.

/// Declares operations on two vectors, each as one instruction.
#[allow(unused_macros)]
macro_rules! operations {
    ($($name:ident = $instruction:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, clippy::redundant_closure_call)]
        pub fn $name(a: Vector, b: Vector) -> Vector {
            // SAFETY: the instruction is part of the target's baseline.
            cast(unsafe { $instruction(cast(a), cast(b)) })
        }
    )*};
}

#[cfg(test)]
mod plain;

cfg_select! {
    target_arch = "x86_64" => {
        mod sse2;
        pub use sse2::*;
    }
    all(target_arch = "aarch64", target_endian = "little") => {
        mod neon;
        pub use neon::*;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod simd128;
        pub use simd128::*;
    }
    _ => {
        #[cfg(not(test))]
        mod plain;
        pub use plain::*;
    }
}

use bytemuck::cast;

#[inline(always)]
pub fn zero() -> Vector {
    cast([0_u8; 16])
}

#[inline(always)]
pub fn splat16(lane: u16) -> Vector {
    cast([lane; 8])
}

#[inline(always)]
pub fn swap_halves(vector: Vector) -> Vector {
    let [low, high]: [u64; 2] = cast(vector);
    cast([high, low])
}

/// Sixteen signed bytes as lanes of 16 bits.
#[inline(always)]
pub fn widen8(bytes: Vector) -> [Vector; 2] {
    let signs = greater8(zero(), bytes);
    [zip_low8(bytes, signs), zip_high8(bytes, signs)]
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn every_operation_gives_the_bits_of_the_plain_one() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..1000 {
            let mut lane = || *[0, -1, i16::MIN, i16::MAX, rng.random()].choose(&mut rng).unwrap();
            let [a, b]: [[u8; 16]; 2] = cast([0; 16].map(|_| lane()));
            macro_rules! check {
                ($($name:ident)*) => {$(
                    let found: [u8; 16] = cast($name(cast(a), cast(b)));
                    assert_eq!(found, plain::$name(a, b), "{} {a:?} {b:?}", stringify!($name));
                )*};
            }
            check!(and or add8 sub8 saturating_add8 greater8 equal8 add16 sub16 min16 add32);
            check!(multiply_add16 pack16 pack32 zip_low8 zip_high8 zip_low16 zip_high16);
            check!(zip_low32 zip_high32 zip_low64);
            assert_eq!(cast::<_, [u8; 16]>(shift16::<5>(cast(a))), plain::shift16::<5>(a));
            assert_eq!(cast::<_, [u8; 16]>(shift32::<12>(cast(a))), plain::shift32::<12>(a));
            assert_eq!(top_bits8(cast(a)), plain::top_bits8(a));
        }
    }
}

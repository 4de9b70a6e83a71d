//! The operations lane by lane, for any other processor and for the tests.

use std::array::from_fn;

use bytemuck::{Pod, cast, pod_read_unaligned};

pub type Vector = [u8; 16];

#[cfg_attr(test, allow(dead_code))]
pub const NAME: &str = "portable";

fn lane<T: Pod>(vector: &[u8], place: usize) -> T {
    pod_read_unaligned(&vector[place * size_of::<T>()..][..size_of::<T>()])
}

fn of_lanes<T: Pod>(lane: impl Fn(usize) -> T) -> Vector {
    from_fn(|byte| bytemuck::bytes_of(&lane(byte / size_of::<T>()))[byte % size_of::<T>()])
}

macro_rules! lanewise {
    ($($name:ident: $lane:ty = $combine:expr;)*) => {$(
        pub fn $name(a: Vector, b: Vector) -> Vector {
            let combine: fn($lane, $lane) -> $lane = $combine;
            of_lanes(|place| combine(lane(&a, place), lane(&b, place)))
        }
    )*};
}

lanewise! {
    and: u8 = |a, b| a & b;
    or: u8 = |a, b| a | b;
    add8: i8 = i8::wrapping_add;
    sub8: i8 = i8::wrapping_sub;
    saturating_add8: i8 = i8::saturating_add;
    greater8: i8 = |a, b| -i8::from(a > b);
    equal8: i8 = |a, b| -i8::from(a == b);
    add16: i16 = i16::wrapping_add;
    sub16: i16 = i16::wrapping_sub;
    min16: i16 = i16::min;
    add32: i32 = i32::wrapping_add;
    multiply_add16: [i16; 2] = |a, b| {
        let product = |it: usize| i32::from(a[it]) * i32::from(b[it]);
        cast(product(0).wrapping_add(product(1)))
    };
}

macro_rules! zips {
    ($($name:ident: $lane:ty, $first:literal;)*) => {$(
        pub fn $name(a: Vector, b: Vector) -> Vector {
            of_lanes::<$lane>(|place| lane(&[a, b][place % 2][$first..], place / 2))
        }
    )*};
}

zips! {
    zip_low8: u8, 0;
    zip_high8: u8, 8;
    zip_low16: u16, 0;
    zip_high16: u16, 8;
    zip_low32: u32, 0;
    zip_high32: u32, 8;
    zip_low64: u64, 0;
}

/// The lanes of both at half the width, saturated.
pub fn pack16(a: Vector, b: Vector) -> Vector {
    of_lanes(|place| lane::<i16>([a, b].as_flattened(), place).clamp(-0x80, 0x7f) as i8)
}

pub fn pack32(a: Vector, b: Vector) -> Vector {
    of_lanes(|place| lane::<i32>([a, b].as_flattened(), place).clamp(-0x8000, 0x7fff) as i16)
}

pub fn shift16<const BITS: i32>(vector: Vector) -> Vector {
    of_lanes(|place| lane::<u16>(&vector, place) << BITS)
}

pub fn shift32<const BITS: i32>(vector: Vector) -> Vector {
    of_lanes(|place| lane::<u32>(&vector, place) << BITS)
}

pub fn top_bits8(vector: Vector) -> u32 {
    vector.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(byte >> 7))
}

//! Kernels that work on the eight rays around a stone at once, for both colours. Headings 0 to 3
//! are the four lines, and 4 to 7 the same lines the other way.

use std::mem::transmute;

use bytemuck::cast;

use super::Slot;
use super::vector::*;

/// For one colour, the table key of each heading.
#[derive(Debug, PartialEq, Eq)]
pub struct RayKeys {
    /// The ray's key up to the far limit, above five bits for the opposite ray's up to the near.
    /// A key is the own stones short of the first blocker or limit, and a bit at that place.
    pub stones: [u16; 8],
    /// Bit 0 if the ray ends at a wall short of its limit, and bit 1 if the opposite one does.
    pub walls: [u16; 8],
}

/// What to XOR into the patterns around a stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Flips {
    /// By heading, by place along the ray, and by colour.
    pub near: [[[Slot; 2]; 4]; 8],
    /// For the fifth cell of a ray, by colour and heading.
    pub fifth: [[Slot; 8]; 2],
}

impl Flips {
    /// Where each bit of a cell's flip stands in that cell's byte.
    pub const NEAR_BITS: [u32; 4] = [1, 5, 0, 4];
    /// The same for the fifth cell, which has no byte of its own: in whose byte, and where.
    pub const FIFTH_BITS: [(usize, u32); 4] = [(0, 2), (0, 6), (2, 2), (2, 6)];
}

/// Takes each ray with one colour's bits from bit 0, and the other's from bit 32; a wall has
/// both. `limits` has the far and the near limit for each colour.
#[inline(always)]
pub fn ray_keys(rays: [u64; 8], limits: [[u16; 2]; 2]) -> [RayKeys; 2] {
    let pair = |first: usize| zip_low16(cast([rays[first], 0]), cast([rays[first + 1], 0]));
    let (a, b, c, d) = (pair(0), pair(2), pair(4), pair(6));
    let first = zip_low64(zip_low32(a, b), zip_low32(c, d));
    let second = zip_low64(zip_high32(a, b), zip_high32(c, d));

    let key = |own, blocked, limit: u16| {
        let blocked = or(blocked, splat16(limit));
        let end = and(blocked, sub16(zero(), blocked));
        let key = or(end, and(own, sub16(end, splat16(1))));
        (key, min16(and(splat16(!limit), and(own, end)), splat16(1)))
    };
    let keys = |own, blocked, [far, near]: [u16; 2]| {
        let (far, near) = (key(own, blocked, far), key(own, blocked, near));
        let stones = or(shift16::<5>(far.0), swap_halves(near.0));
        let walls = or(far.1, shift16::<1>(swap_halves(near.1)));
        RayKeys { stones: cast(stones), walls: cast(walls) }
    };
    [keys(first, second, limits[0]), keys(second, first, limits[1])]
}

/// Eight lanes of 16 bits as lanes of 32, moved up.
#[inline(always)]
fn widen<const BITS: i32>(lanes: Vector) -> [Vector; 2] {
    [shift32::<BITS>(zip_low16(lanes, zero())), shift32::<BITS>(zip_high16(lanes, zero()))]
}

/// Takes four bytes for each colour and heading, and moves the bits of each flip to every fourth
/// place, from that of the heading's line. Returns bit 7 of every byte, and bit 3 of every byte.
#[inline(always)]
pub fn spread_flips(changes: [[u32; 8]; 2], flips: &mut Flips) -> [u64; 2] {
    const { assert!(Slot::SHIFT == 4) };
    let [a, b, c, d]: [Vector; 4] = cast(changes);
    // A byte's first two bits of flip, and its last two, each in bits 1 and 5.
    let split = |bytes| (and(bytes, splat16(0x2222)), and(add8(bytes, bytes), splat16(0x2222)));
    let half = |black, white| {
        let (low, high) = (split(zip_low8(black, white)), split(zip_high8(black, white)));
        [
            widen::<3>(zip_low8(low.0, low.1)),
            widen::<4>(zip_high8(low.0, low.1)),
            widen::<5>(zip_low8(high.0, high.1)),
            widen::<6>(zip_high8(high.0, high.1)),
        ]
    };
    // One multiply-add joins and places the bits.
    let places = cast::<[i16; 8], _>([4, 4 << 8, 8, 8 << 8, 16, 16 << 8, 32, 32 << 8]);
    let fifth = |bytes| multiply_add16(and(bytes, splat16(0x44)), places);
    let (near, fifth) = ([half(a, c), half(b, d)], [fifth(a), fifth(b), fifth(c), fifth(d)]);
    // SAFETY: a lane that becomes a slot has no bit below the slot's shift, or more than 15 above
    // it.
    *flips = unsafe {
        Flips {
            near: transmute::<[[[Vector; 2]; 4]; 2], [[[Slot; 2]; 4]; 8]>(near),
            fifth: transmute::<[Vector; 4], [[Slot; 8]; 2]>(fifth),
        }
    };

    let top_bits = |a, b, c, d| {
        let bits = |bytes| u64::from(top_bits8(bytes));
        bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48
    };
    let raised = shift16::<4>;
    [top_bits(a, b, c, d), top_bits(raised(a), raised(b), raised(c), raised(d))]
}

#[cfg(test)]
mod plain {
    use super::*;

    pub fn ray_keys(rays: [u64; 8], limits: [[u16; 2]; 2]) -> [RayKeys; 2] {
        [0, 1].map(|color| {
            let key = |heading: usize, limit: u16| {
                let [own, blocked] =
                    [color, 1 - color].map(|it| (rays[heading] >> (32 * it)) as u16);
                let end = 1 << (blocked | limit).trailing_zeros();
                (end | own & (end - 1), u16::from(end != limit && own & end != 0))
            };
            let [far, near] = limits[color];
            let keys: [_; 8] = std::array::from_fn(|it| (key(it, far), key(it ^ 4, near)));
            RayKeys {
                stones: keys.map(|(far, near)| far.0 << 5 | near.0),
                walls: keys.map(|(far, near)| far.1 | near.1 << 1),
            }
        })
    }

    pub fn spread_flips(changes: [[u32; 8]; 2], flips: &mut Flips) -> [u64; 2] {
        let mut flags = [0; 2];
        for index in 0..64 {
            let (color, heading, place) = (index / 32, index / 4 % 8, index % 4);
            let bytes = changes[color][heading].to_le_bytes();
            let slot = |bits: [u8; 4]| {
                let spread = bits.iter().rev().fold(0, |all, bit| all << 4 | u16::from(bit & 1));
                Slot::new(spread << (heading % 4))
            };
            let byte = bytes[place];
            flips.near[heading][place][color] = slot(Flips::NEAR_BITS.map(|bit| byte >> bit));
            flips.fifth[color][heading] = slot(Flips::FIFTH_BITS.map(|(at, bit)| bytes[at] >> bit));
            flags[0] |= u64::from(byte >> 7) << index;
            flags[1] |= u64::from(byte >> 3 & 1) << index;
        }
        flags
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_vector_kernels_agree_with_the_plain_ones() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..2000 {
            let rays = std::array::from_fn(|_| rng.random::<u64>() & rng.random::<u64>());
            let limits = [[1 << 10, 1 << 4], [1 << 8, 1 << 3]];
            assert_eq!(ray_keys(rays, limits), plain::ray_keys(rays, limits), "{rays:x?}");

            let changes = [rng.random(), rng.random()];
            let (mut flips, mut expected) = Default::default();
            assert_eq!(
                spread_flips(changes, &mut flips),
                plain::spread_flips(changes, &mut expected)
            );
            assert_eq!(flips, expected, "{changes:x?}");
        }
    }
}

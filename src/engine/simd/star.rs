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

/// Takes four bytes for each colour and heading. Their low four bits go to `flips.near`, and
/// bits 4 and 5 of the first and third to `flips.fifth`, all moved to the place of the
/// heading's line. Returns bit 7 of every byte, and bit 6 of every byte.
#[inline(always)]
pub fn spread_flips(changes: [[u32; 8]; 2], flips: &mut Flips) -> [u64; 2] {
    const { assert!(Slot::SHIFT == 4) };
    let [a, b, c, d]: [Vector; 4] = cast(changes);
    let half = |first, second| {
        let (first, second) = (and(first, splat16(0x0f0f)), and(second, splat16(0x0f0f)));
        let (low, high) = (zip_low8(first, second), zip_high8(first, second));
        [
            widen::<4>(zip_low8(low, zero())),
            widen::<8>(zip_high8(low, zero())),
            widen::<12>(zip_low8(high, zero())),
            widen::<16>(zip_high8(high, zero())),
        ]
    };
    // The bits already stand at the slot's shift. One multiply-add joins and places them.
    let places = cast::<[i16; 8], _>([1, 4, 1 << 4, 4 << 4, 1 << 8, 4 << 8, 1 << 12, 4 << 12]);
    let fifth = |bytes| multiply_add16(and(bytes, splat16(0x30)), places);
    let (near, fifth) = ([half(a, c), half(b, d)], [fifth(a), fifth(b), fifth(c), fifth(d)]);
    // SAFETY: a lane that becomes a slot holds four bits, moved up by the slot's shift and 12 more
    // at most.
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
    let doubled = |bytes| add8(bytes, bytes);
    [top_bits(a, b, c, d), top_bits(doubled(a), doubled(b), doubled(c), doubled(d))]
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
            let (byte, slot) =
                (bytes[place], |bits: u8| Slot::new(u16::from(bits) << (4 * (heading % 4))));
            flips.near[heading][place][color] = slot(byte & 15);
            flips.fifth[color][heading] = slot(bytes[0] >> 4 & 3 | bytes[2] >> 2 & 12);
            flags[0] |= u64::from(byte >> 7) << index;
            flags[1] |= u64::from(byte >> 6 & 1) << index;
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

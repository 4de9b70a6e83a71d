//! Kernels that work on the eight rays around a stone at once, for both colours. Headings 0 to 3
//! are the four lines, and 4 to 7 the same lines the other way.

#[cfg(target_arch = "x86_64")]
pub use vector::{ray_keys, spread_flips};

#[cfg(not(target_arch = "x86_64"))]
pub use plain::{ray_keys, spread_flips};

use super::Slot;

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

#[cfg(any(test, not(target_arch = "x86_64")))]
mod plain {
    use super::*;

    /// Takes each ray with one colour's bits from bit 0, and the other's from bit 32; a wall has
    /// both. `limits` has the far and the near limit for each colour.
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

    /// Takes four bytes for each colour and heading. Their low four bits go to `flips.near`, and
    /// bits 4 and 5 of the first and third to `flips.fifth`, all moved to the place of the
    /// heading's line. Returns bit 7 of every byte, and bit 6 of every byte.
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

#[cfg(target_arch = "x86_64")]
mod vector {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::*;

    #[inline(always)]
    pub fn ray_keys(rays: [u64; 8], limits: [[u16; 2]; 2]) -> [RayKeys; 2] {
        // SAFETY: SSE2 is part of x86-64, and a vector is eight `u16`s.
        unsafe {
            let ray = |heading: usize| _mm_cvtsi64_si128(rays[heading] as i64);
            let pair = |first: usize| _mm_unpacklo_epi16(ray(first), ray(first + 1));
            let (a, b, c, d) = (pair(0), pair(2), pair(4), pair(6));
            let first = _mm_unpacklo_epi64(_mm_unpacklo_epi32(a, b), _mm_unpacklo_epi32(c, d));
            let second = _mm_unpacklo_epi64(_mm_unpackhi_epi32(a, b), _mm_unpackhi_epi32(c, d));

            let (zero, one) = (_mm_setzero_si128(), _mm_set1_epi16(1));
            let key = |own, blocked, limit: u16| {
                let limit = _mm_set1_epi16(limit as i16);
                let blocked = _mm_or_si128(blocked, limit);
                let end = _mm_and_si128(blocked, _mm_sub_epi16(zero, blocked));
                let key = _mm_or_si128(end, _mm_and_si128(own, _mm_sub_epi16(end, one)));
                (key, _mm_min_epi16(_mm_andnot_si128(limit, _mm_and_si128(own, end)), one))
            };
            let keys = |own, blocked, [far, near]: [u16; 2]| {
                let (far, near) = (key(own, blocked, far), key(own, blocked, near));
                let opposite = |lanes| _mm_shuffle_epi32::<0b01_00_11_10>(lanes);
                let stones = _mm_or_si128(_mm_slli_epi16::<5>(far.0), opposite(near.0));
                let walls = _mm_or_si128(far.1, _mm_slli_epi16::<1>(opposite(near.1)));
                let lanes = transmute::<__m128i, [u16; 8]>;
                RayKeys { stones: lanes(stones), walls: lanes(walls) }
            };
            [keys(first, second, limits[0]), keys(second, first, limits[1])]
        }
    }

    /// Eight lanes of 16 bits as lanes of 32, moved up.
    #[inline]
    #[target_feature(enable = "sse2")]
    fn widen<const BITS: i32>(lanes: __m128i) -> [__m128i; 2] {
        let zero = _mm_setzero_si128();
        [
            _mm_slli_epi32::<BITS>(_mm_unpacklo_epi16(lanes, zero)),
            _mm_slli_epi32::<BITS>(_mm_unpackhi_epi16(lanes, zero)),
        ]
    }

    #[inline(always)]
    pub fn spread_flips(changes: [[u32; 8]; 2], flips: &mut Flips) -> [u64; 2] {
        const { assert!(Slot::SHIFT == 4) };
        // SAFETY: SSE2 is part of x86-64, and 16 bytes are a vector. A lane that becomes a slot
        // holds four bits, moved up by the slot's shift and 12 more at most.
        unsafe {
            let [a, b, c, d] = transmute::<[[u32; 8]; 2], [__m128i; 4]>(changes);
            let (zero, nibbles) = (_mm_setzero_si128(), _mm_set1_epi8(15));
            let half = |first, second| {
                let (first, second) =
                    (_mm_and_si128(first, nibbles), _mm_and_si128(second, nibbles));
                let (low, high) =
                    (_mm_unpacklo_epi8(first, second), _mm_unpackhi_epi8(first, second));
                [
                    widen::<4>(_mm_unpacklo_epi8(low, zero)),
                    widen::<8>(_mm_unpackhi_epi8(low, zero)),
                    widen::<12>(_mm_unpacklo_epi8(high, zero)),
                    widen::<16>(_mm_unpackhi_epi8(high, zero)),
                ]
            };
            flips.near =
                transmute::<[[[__m128i; 2]; 4]; 2], [[[Slot; 2]; 4]; 8]>([half(a, c), half(b, d)]);
            // The bits already stand at the slot's shift. One multiply-add joins and places them.
            let places = _mm_setr_epi16(1, 4, 1 << 4, 4 << 4, 1 << 8, 4 << 8, 1 << 12, 4 << 12);
            let fifth = |bytes| _mm_madd_epi16(_mm_and_si128(bytes, _mm_set1_epi16(0x30)), places);
            flips.fifth =
                transmute::<[__m128i; 4], [[Slot; 8]; 2]>([fifth(a), fifth(b), fifth(c), fifth(d)]);

            let top_bits = |a, b, c, d| {
                let bits = |bytes| u64::from(_mm_movemask_epi8(bytes) as u32);
                bits(a) | bits(b) << 16 | bits(c) << 32 | bits(d) << 48
            };
            let doubled = |bytes| _mm_add_epi8(bytes, bytes);
            [top_bits(a, b, c, d), top_bits(doubled(a), doubled(b), doubled(c), doubled(d))]
        }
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

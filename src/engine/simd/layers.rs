//! The network's three kernels, in plain code, 128-bit vectors, AVX2 and AVX-512. All give the same bits: sums wrap,
//! and the one saturating addition is part of the definition.

use super::level::{Level, Simd};

/// Numbers to a cell.
pub const FEATURES: usize = 64;
/// Numbers to a strip.
pub const STRIP_FEATURES: usize = 32;
/// Outputs of a dense layer.
pub const UNITS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Features(pub [i8; FEATURES]);

impl Features {
    pub const ZERO: Self = Self([0; FEATURES]);
}

/// Its operations are plain code, which the compiler turns into one instruction each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Strip(pub [u8; STRIP_FEATURES]);

// SAFETY: it is bytes alone, with no padding.
unsafe impl bytemuck::Zeroable for Strip {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Strip {}

impl Strip {
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..STRIP_FEATURES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl std::ops::Add for Strip {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_add)
    }
}

impl std::ops::Sub for Strip {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u8::wrapping_sub)
    }
}

/// What a move's score is made from: its cell's features and its strips', or the weights of those.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub features: &'a Features,
    /// Signed, as the features are.
    pub strips: Strip,
}

impl Site<'_> {
    /// The strips' products count this many times, as their integers are that much coarser.
    pub const STRIP_SCALE: i32 = 2;
}

/// The weights of two neighbouring inputs, side by side for each output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct PairWeights(pub [[i16; 2]; UNITS]);

/// A cell to work out again.
pub struct Refresh<'a> {
    /// One for each line through the cell.
    pub rows: [&'a Features; 4],
    pub old: &'a Features,
    pub new: &'a mut Features,
}

macro_rules! dispatch {
    ($simd:ident, $kernel:ident($($argument:expr),*)) => {
        match $simd.level() {
            Level::Scalar => plain::$kernel($($argument),*),
            Level::Baseline => baseline::$kernel($($argument),*),
            // SAFETY: a `Simd` holds only a level that the processor has.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2::$kernel($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512::$kernel($($argument),*) },
        }
    };
}

impl Simd {
    /// Makes a cell's features the sum of its rows, clipped to 0..=127, and adds their change to
    /// `pool`. Rows lie in -64..=63, so that two of them add up within a byte.
    #[inline(always)]
    pub fn refresh(self, cell: Refresh<'_>, pool: &mut [i16; FEATURES]) {
        dispatch!(self, refresh(cell, pool))
    }

    /// Adds to each sum the products of the inputs with its weights.
    #[inline(always)]
    pub fn dense(self, inputs: &[i16], weights: &[PairWeights], sums: &mut [i32; UNITS]) {
        dispatch!(self, dense(inputs.as_chunks().0, weights, sums))
    }

    /// The dot product of the weights with each of four cells' features, which are not negative.
    #[inline(always)]
    pub fn dots(self, cells: [Site<'_>; 4], weights: Site<'_>) -> [i32; 4] {
        dispatch!(self, dots(cells, weights))
    }
}

mod plain {
    use bytemuck::cast_slice;

    use super::*;

    #[inline(always)]
    pub fn refresh(Refresh { rows, old, new }: Refresh<'_>, pool: &mut [i16; FEATURES]) {
        for (lane, pool) in pool.iter_mut().enumerate() {
            let pair = |first: usize| rows[first].0[lane].wrapping_add(rows[first + 1].0[lane]);
            new.0[lane] = pair(0).saturating_add(pair(2)).max(0);
            *pool = pool.wrapping_add(new.0[lane].wrapping_sub(old.0[lane]).into());
        }
    }

    #[inline(always)]
    pub fn dense(inputs: &[[i16; 2]], weights: &[PairWeights], sums: &mut [i32; UNITS]) {
        for (inputs, weights) in inputs.iter().zip(weights) {
            for (sum, weights) in sums.iter_mut().zip(&weights.0) {
                let product = |it: usize| i32::from(inputs[it]) * i32::from(weights[it]);
                *sum = sum.wrapping_add(product(0).wrapping_add(product(1)));
            }
        }
    }

    #[inline(always)]
    pub fn dots(cells: [Site<'_>; 4], weights: Site<'_>) -> [i32; 4] {
        let dot = |a: &[i8], b: &[i8]| -> i32 {
            a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
        };
        cells.map(|cell| {
            let strips = dot(cast_slice(&cell.strips.0), cast_slice(&weights.strips.0));
            dot(&cell.features.0, &weights.features.0) + Site::STRIP_SCALE * strips
        })
    }
}

mod baseline {
    use bytemuck::cast;

    use super::{FEATURES, Features, PairWeights, Refresh, Site, UNITS};
    use crate::engine::simd::vector::*;

    type Bytes = [Vector; FEATURES / 16];

    #[inline(always)]
    pub fn refresh(Refresh { rows, old, new }: Refresh<'_>, pool: &mut [i16; FEATURES]) {
        let bytes = |features: &Features| cast::<_, Bytes>(features.0);
        let (a, b, c, d) = (bytes(rows[0]), bytes(rows[1]), bytes(rows[2]), bytes(rows[3]));
        let (mut features, mut sums) = (bytes(old), cast::<_, [[Vector; 2]; FEATURES / 16]>(*pool));
        for (part, sums) in sums.iter_mut().enumerate() {
            let sum = saturating_add8(add8(a[part], b[part]), add8(c[part], d[part]));
            let rectified = and(sum, greater8(sum, zero()));
            let [low, high] = widen8(sub8(rectified, features[part]));
            (*sums, features[part]) = ([add16(sums[0], low), add16(sums[1], high)], rectified);
        }
        (new.0, *pool) = (cast(features), cast(sums));
    }

    #[inline(always)]
    pub fn dense(inputs: &[[i16; 2]], weights: &[PairWeights], sums: &mut [i32; UNITS]) {
        let mut totals: [Vector; UNITS / 4] = cast(*sums);
        for (&inputs, weights) in inputs.iter().zip(weights) {
            let (inputs, weights) = (cast([inputs; 4]), cast::<_, [Vector; UNITS / 4]>(weights.0));
            for (total, weights) in totals.iter_mut().zip(weights) {
                *total = add32(*total, multiply_add16(inputs, weights));
            }
        }
        *sums = cast(totals);
    }

    #[inline(always)]
    pub fn dots(cells: [Site<'_>; 4], weights: Site<'_>) -> [i32; 4] {
        let mut sums = [zero(); 4];
        let mut add = |[low, high]: [Vector; 2], bytes: [Vector; 4]| {
            for (sum, bytes) in sums.iter_mut().zip(bytes) {
                *sum = add32(*sum, multiply_add16(zip_low8(bytes, zero()), low));
                *sum = add32(*sum, multiply_add16(zip_high8(bytes, zero()), high));
            }
        };
        let [a, b, c, d] = cells;
        for (part, weights) in cast::<_, Bytes>(weights.features.0).into_iter().enumerate() {
            let of = |cell: Site<'_>| cast::<_, Bytes>(cell.features.0)[part];
            add(widen8(weights), [of(a), of(b), of(c), of(d)]);
        }
        for (part, weights) in cast::<_, [Vector; 2]>(weights.strips.0).into_iter().enumerate() {
            const SHIFT: i32 = Site::STRIP_SCALE.ilog2() as i32;
            let of = |cell: Site<'_>| cast::<_, [Vector; 2]>(cell.strips.0)[part];
            let [low, high] = widen8(weights);
            add([shift16::<SHIFT>(low), shift16::<SHIFT>(high)], [of(a), of(b), of(c), of(d)]);
        }
        // Two rounds of interleaving and adding leave each cell's total in a lane of its own.
        let fold = |a, b| add32(zip_low32(a, b), zip_high32(a, b));
        cast(fold(fold(sums[0], sums[2]), fold(sums[1], sums[3])))
    }
}

/// The kernels for one width of vector. A `transmute` here is between integer arrays and vectors of
/// the same size, which have no invalid values.
#[cfg(target_arch = "x86_64")]
macro_rules! kernels {
    ($level:ident, $vector:ty, $half:ty, $add8:ident, $adds8:ident, $sub8:ident, $max8:ident,
     $widen:ident, $add16:ident, $add32:ident, $madd16:ident, $madd8:ident, $splat:ident,
     $narrow:ident) => {
        mod $level {
            use std::arch::x86_64::*;
            use std::mem::transmute;

            use super::*;

            /// Vectors to a cell's features.
            const PARTS: usize = FEATURES / size_of::<$vector>();
            type Bytes = [$vector; PARTS];
            type Words = [$vector; 2 * PARTS];

            #[inline(always)]
            pub unsafe fn refresh(cell: Refresh<'_>, pool: &mut [i16; FEATURES]) {
                // SAFETY: the caller has the instruction set.
                unsafe {
                    let bytes = transmute::<Features, Bytes>;
                    let [a, b, c, d] = cell.rows;
                    let (a, b, c, d) = (bytes(*a), bytes(*b), bytes(*c), bytes(*d));
                    let mut features = bytes(*cell.old);
                    let mut sums = transmute::<[i16; FEATURES], Words>(*pool);
                    for part in 0..PARTS {
                        let sum = $adds8($add8(a[part], b[part]), $add8(c[part], d[part]));
                        let new = $max8(sum, $splat(0));
                        let change = transmute::<$vector, [$half; 2]>($sub8(new, features[part]));
                        sums[2 * part] = $add16(sums[2 * part], $widen(change[0]));
                        sums[2 * part + 1] = $add16(sums[2 * part + 1], $widen(change[1]));
                        features[part] = new;
                    }
                    *cell.new = transmute::<Bytes, Features>(features);
                    *pool = transmute::<Words, [i16; FEATURES]>(sums);
                }
            }

            #[inline(always)]
            pub unsafe fn dense(
                inputs: &[[i16; 2]],
                weights: &[PairWeights],
                sums: &mut [i32; UNITS],
            ) {
                // SAFETY: the caller has the instruction set.
                unsafe {
                    let mut totals = transmute::<[i32; UNITS], Words>(*sums);
                    for (&inputs, &weights) in inputs.iter().zip(weights) {
                        let inputs = $splat(transmute::<[i16; 2], i32>(inputs));
                        let weights = transmute::<PairWeights, Words>(weights);
                        for part in 0..2 * PARTS {
                            totals[part] = $add32(totals[part], $madd16(inputs, weights[part]));
                        }
                    }
                    *sums = transmute::<Words, [i32; UNITS]>(totals);
                }
            }

            /// Two products of a feature below 128 never reach the instruction's saturation.
            #[inline(always)]
            unsafe fn dot(cell: Site<'_>, weights: Site<'_>) -> __m256i {
                // SAFETY: the caller has the instruction set.
                unsafe {
                    let strip = transmute::<Strip, __m256i>;
                    let strips = _mm256_maddubs_epi16(strip(cell.strips), strip(weights.strips));
                    let scale = _mm256_set1_epi16(Site::STRIP_SCALE as i16);
                    let bytes = transmute::<Features, Bytes>;
                    let (cell, weights) = (bytes(*cell.features), bytes(*weights.features));
                    let mut sum = $splat(0);
                    for part in 0..PARTS {
                        let pairs = $madd8(cell[part], weights[part]);
                        sum = $add32(sum, $madd16(pairs, $splat(0x0001_0001)));
                    }
                    _mm256_add_epi32($narrow(sum), _mm256_madd_epi16(strips, scale))
                }
            }

            #[inline(always)]
            pub unsafe fn dots([a, b, c, d]: [Site<'_>; 4], weights: Site<'_>) -> [i32; 4] {
                // SAFETY: the caller has the instruction set, and with it AVX2.
                unsafe {
                    let first = _mm256_hadd_epi32(dot(a, weights), dot(b, weights));
                    let second = _mm256_hadd_epi32(dot(c, weights), dot(d, weights));
                    let [low, high] =
                        transmute::<__m256i, [__m128i; 2]>(_mm256_hadd_epi32(first, second));
                    transmute::<__m128i, [i32; 4]>(_mm_add_epi32(low, high))
                }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
kernels!(
    avx2, __m256i, __m128i, _mm256_add_epi8, _mm256_adds_epi8, _mm256_sub_epi8, _mm256_max_epi8,
    _mm256_cvtepi8_epi16, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16,
    _mm256_maddubs_epi16, _mm256_set1_epi32, identity
);
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
kernels!(
    avx512, __m512i, __m256i, _mm512_add_epi8, _mm512_adds_epi8, _mm512_sub_epi8, _mm512_max_epi8,
    _mm512_cvtepi8_epi16, _mm512_add_epi16, _mm512_add_epi32, _mm512_madd_epi16,
    _mm512_maddubs_epi16, _mm512_set1_epi32, add_halves
);

#[cfg(target_arch = "x86_64")]
use std::{arch::x86_64::*, convert::identity};

#[cfg(target_arch = "x86_64")]
#[inline(always)]
unsafe fn add_halves(sums: __m512i) -> __m256i {
    // SAFETY: the caller has AVX-512, and with it AVX2.
    unsafe { _mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64::<1>(sums)) }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn strip_of(features: &Features) -> Strip {
        Strip(from_fn(|lane| features.0[2 * lane + 1].cast_unsigned()))
    }

    fn results(simd: Simd, seed: u64) -> impl PartialEq + std::fmt::Debug {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        // Half the numbers are the extremes, where saturation and wrapping would show.
        let mut draw = |least: i16, most: i16| match rng.random_range(0..4) {
            0 => least,
            1 => most,
            _ => rng.random_range(least..=most),
        };
        let mut features = |least, most| Features(from_fn(|_| draw(least, most) as i8));
        let (rows, cells) = (from_fn(|_| features(-64, 63)), from_fn(|_| features(0, 127)));
        let weights = features(-128, 127);
        let site = |features| Site { features, strips: strip_of(features) };
        let mut any = || draw(i16::MIN, i16::MAX);
        let (mut new, mut pool) = (Features::ZERO, from_fn(|_| any()));
        let (inputs, mut sums): ([_; 6], _) = (from_fn(|_| any()), from_fn(|_| any().into()));
        let layer: [_; 3] = from_fn(|_| PairWeights(from_fn(|_| [any(), any()])));
        simd.run(|simd| {
            let cell = Refresh { rows: rows.each_ref(), old: &cells[0], new: &mut new };
            simd.refresh(cell, &mut pool);
            simd.dense(&inputs, &layer, &mut sums);
            (new, pool, sums, simd.dots(cells.each_ref().map(site), site(&weights)))
        })
    }

    #[test]
    fn every_level_gives_the_bits_of_the_plain_kernels() {
        let plain = Simd::available().next().unwrap();
        for simd in Simd::available().skip(1) {
            (0..300).for_each(|seed| assert_eq!(results(simd, seed), results(plain, seed)));
        }
    }
}

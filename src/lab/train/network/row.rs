//! The trainer's unit of arithmetic. Each operation is lane by lane or in a fixed order, so vector
//! instructions speed it up without changing a bit.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use bytemuck::cast;

use crate::engine::eval::network::VIEW;
use crate::engine::simd::{self, STRIP_FEATURES, UNITS};

const LANES: usize = UNITS;
const _: () = assert!(
    VIEW == LANES && STRIP_FEATURES == LANES,
    "a row holds a layer's units, a view of a cell, or both views of a strip"
);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(64))]
pub struct Row(pub [f32; LANES]);

impl Row {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |lane, _| change(lane))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    pub fn clipped(self, least: f32, most: f32) -> Self {
        self.map(|lane| if lane > least { lane } else { least })
            .map(|lane| if lane < most { lane } else { most })
    }

    /// Takes a gradient back through the clipping of some numbers to between zero and `most`.
    #[inline(always)]
    pub fn through(self, numbers: Self, most: f32) -> Self {
        self.zip(
            numbers,
            |gradient, lane| if (lane > 0.0) & (lane < most) { gradient } else { 0.0 },
        )
    }

    /// The first halves of two rows as one, and their second halves as another.
    #[inline(always)]
    pub fn regrouped(rows: [Self; 2]) -> [Self; 2] {
        let [[a, b], [c, d]]: [[[f32; LANES / 2]; 2]; 2] = cast([rows[0].0, rows[1].0]);
        [Self(cast([a, c])), Self(cast([b, d]))]
    }

    #[inline(always)]
    pub fn with_second_half_of(mut self, other: Self) -> Self {
        self.0[LANES / 2..].copy_from_slice(&other.0[LANES / 2..]);
        self
    }

    /// Adds the first half of another row to this one's, or the second.
    #[inline(always)]
    pub fn add_half(&mut self, half: usize, other: Self) {
        for lane in half * LANES / 2..(half + 1) * LANES / 2 {
            self.0[lane] += other.0[lane];
        }
    }

    #[inline(always)]
    pub fn with_halves_swapped(self) -> Self {
        let [first, second]: [[f32; LANES / 2]; 2] = cast(self.0);
        Self(cast([second, first]))
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        simd::prefetch(&self.0[0]);
        simd::prefetch(&self.0[LANES - 1]);
    }

    #[inline(always)]
    pub fn sum(mut self) -> f32 {
        for half in [16, 8, 4, 2, 1] {
            for lane in 0..half {
                self.0[lane] += self.0[lane + half];
            }
        }
        self.0[0]
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32::$method)
            }
        }
    )*};
}

lanewise!(Add add, Sub sub, Mul mul);

impl Mul<f32> for Row {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|lane| lane * factor)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Row {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

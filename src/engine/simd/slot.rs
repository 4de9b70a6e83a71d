//! A table look-up and a vector addition in one instruction: the inner step of making a move.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::ops::{AddAssign, BitXorAssign, SubAssign};

/// Four numbers that are added to another four at once, wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Sums(pub [i32; 4]);

macro_rules! lanewise {
    ($operator:ident, $method:ident, $vector:ident, $scalar:ident) => {
        impl $operator for Sums {
            #[inline(always)]
            fn $method(&mut self, other: Self) {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: SSE2 is part of x86-64, and both types are 16 bytes of any content.
                unsafe {
                    let vector = std::mem::transmute::<Self, __m128i>;
                    *self =
                        std::mem::transmute::<__m128i, Self>($vector(vector(*self), vector(other)));
                }
                #[cfg(not(target_arch = "x86_64"))]
                for (lane, other) in self.0.iter_mut().zip(other.0) {
                    *lane = lane.$scalar(other);
                }
            }
        }
    };
}

lanewise!(AddAssign, add_assign, _mm_add_epi32, wrapping_add);
lanewise!(SubAssign, sub_assign, _mm_sub_epi32, wrapping_sub);

/// A 16-bit index into a table of [`Sums`], kept as the offset in bytes. It needs neither a shift
/// nor a bounds check, which would be a third of the work of a move.
///
/// Only bits 4 to 19 are ever set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Slot(u32);

impl Slot {
    pub(super) const SHIFT: u32 = size_of::<Sums>().ilog2();

    #[inline(always)]
    pub const fn new(index: u16) -> Self {
        Self((index as u32) << Self::SHIFT)
    }

    #[inline(always)]
    pub const fn index(self) -> u16 {
        (self.0 >> Self::SHIFT) as u16
    }

    /// XORs one pair into another, as a single word.
    #[inline(always)]
    pub fn flip_pair(pair: &mut [Self; 2], flips: [Self; 2]) {
        // SAFETY: a pair is eight bytes, and XOR sets no bit that neither side has.
        unsafe {
            let word = std::mem::transmute::<[Self; 2], u64>;
            *pair = std::mem::transmute::<u64, [Self; 2]>(word(*pair) ^ word(flips));
        }
    }

    #[inline(always)]
    pub fn of(self, table: &[Sums; 1 << 16]) -> Sums {
        // SAFETY: the offset is the size of an item times a 16-bit number.
        unsafe { *table.as_ptr().byte_add(self.0 as usize) }
    }
}

impl BitXorAssign for Slot {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}

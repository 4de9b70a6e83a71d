//! The sum of each strip's shares. What passes a threshold is the strip's output. The outputs' pools
//! go to the head, and a move's score takes in the outputs of its own strips.

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::shares::STRIP_VIEW;
use super::strips::{StripId, Through};
use crate::engine::simd::{STRIP_FEATURES, Strip};

/// A move's four outputs must add up within a signed byte.
pub const MOST_OUTPUT: u8 = 31;
/// So many outputs add up within a byte. The sums are padded with zeros to a multiple of it.
pub const CHUNK: usize = (u8::MAX / MOST_OUTPUT) as usize;

/// For each number, the sum of Black's strip and then that of White's. Any [`StripId`] lies within it.
pub type Sums = [u8; (1 << u16::BITS) + STRIP_FEATURES];

/// The sums after each move of a path. Only the first of a [`Sums`] are in use, so each begins where
/// those of the one before end.
pub struct SumStack {
    all: Vec<Strip>,
    /// Where the latest begin.
    pub start: usize,
}

impl SumStack {
    const ROOM: usize = size_of::<Sums>() / size_of::<Strip>();

    /// The first sums are all zero.
    pub fn with_room_for(strips: usize) -> Self {
        Self { all: vec![Strip::default(); strips + Self::ROOM], start: 0 }
    }

    /// Copies the latest, which are of that many strips.
    #[inline(always)]
    pub fn push(&mut self, strips: usize) {
        let (old, len) = (self.start, strips.next_multiple_of(CHUNK));
        self.start += len;
        if self.all.len() < self.start + Self::ROOM {
            self.all.resize(self.start + Self::ROOM, Strip::default());
        }
        self.all.copy_within(old..self.start, self.start);
        // A stone may make a new strip on each of its lines.
        self.all[self.start + len..][..CHUNK].fill(Strip::default());
    }

    #[inline(always)]
    pub fn latest(&self) -> &Sums {
        cast_slice(&self.all[self.start..]).first_chunk().expect("there is room for them")
    }

    #[inline(always)]
    pub fn latest_mut(&mut self) -> &mut Sums {
        let bytes = cast_slice_mut(&mut self.all[self.start..]);
        bytes.first_chunk_mut().expect("there is room for them")
    }
}

/// Adds one colour's half of a change to the sum of its strip.
#[inline(always)]
pub fn add(sums: &mut Sums, strip: StripId, view: usize, change: &Strip) {
    let sum = &mut sums[strip.offset() + view % 2 * STRIP_VIEW..][..STRIP_VIEW];
    let mut total: [u8; STRIP_VIEW] = change.0.as_chunks().0[view % 2];
    for lane in 0..STRIP_VIEW {
        total[lane] = total[lane].wrapping_add(sum[lane]);
    }
    sum.copy_from_slice(&total);
}

/// The output of each strip.
#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub sums: &'a Sums,
    pub thresholds: Strip,
}

impl Outputs<'_> {
    #[inline(always)]
    pub fn of(self, sum: Strip) -> Strip {
        sum.zip(self.thresholds, |sum, threshold| sum.saturating_sub(threshold).min(MOST_OUTPUT))
    }

    /// For each colour, the sum of the outputs of its strips through a cell.
    #[inline(always)]
    pub fn crossing(self, strips: &Through) -> Strip {
        let of_view = |strip: StripId, view: usize| -> [u8; STRIP_VIEW] {
            *self.sums[strip.offset() + view * STRIP_VIEW..].first_chunk().expect("it fits")
        };
        let mut crossing = Strip::default();
        for &[black, white] in strips {
            crossing = crossing + self.of(Strip(cast([of_view(black, 0), of_view(white, 1)])));
        }
        crossing
    }
}

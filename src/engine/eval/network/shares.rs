//! Strip pooling, which is how cells meet.
//!
//! An attack goes on when one stone makes a threat and also builds on another line, where a second
//! stone can do the same. So each cell gives each of its [strips](super::strips) a share, made from
//! its window along that strip and its three windows across it.

use bytemuck::cast;

use crate::engine::simd::{STRIP_FEATURES, Strip};

/// Features of one colour's strip.
pub const STRIP_VIEW: usize = STRIP_FEATURES / 2;
/// A weight, a share or an output of 1.0.
pub const STRIP_ONE: i32 = 16;
/// Four weights must add up within a byte.
pub const STRIP_RANGE: std::ops::RangeInclusive<i8> = -32..=31;
/// A sum is a byte, and wraps only if 18 cells of a strip give all that they can.
pub const MOST_SHARE: i8 = 15;

/// A window's weights: for the strip that it lies along, and for the other three.
pub type StripRow = [[i8; STRIP_VIEW]; 2];
/// The weight along a strip of a window with no room for a five. No weights across can make up for
/// it, so such a cell gives that line nothing.
pub const NO_ROOM: i8 = i8::MIN;

/// A [`StripRow`] for both views, laid out for play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct StripWeights {
    /// Less `across`, so that the sum of all four of those can be shared.
    along: Strip,
    across: Strip,
}

impl StripWeights {
    pub fn new([black, white]: [StripRow; 2]) -> Self {
        let [along, across] = [0, 1].map(|part| Strip(cast([black[part], white[part]])));
        Self { along: along.zip(across, unless_no_room(u8::wrapping_sub)), across }
    }

    pub fn blacks(&self) -> StripRow {
        let along = self.along.zip(self.across, unless_no_room(u8::wrapping_add));
        [along, self.across].map(|part| cast::<_, StripRow>(part.0)[0])
    }
}

fn unless_no_room(combine: impl Fn(u8, u8) -> u8) -> impl Fn(u8, u8) -> u8 {
    move |along, across| if along.cast_signed() == NO_ROOM { along } else { combine(along, across) }
}

/// What a cell with these four windows gives to each of its strips.
#[inline(always)]
pub fn of_cell([a, b, c, d]: [&StripWeights; 4]) -> [Strip; 4] {
    let across = (a.across + b.across) + (c.across + d.across);
    let clip = |along: u8, across: u8| {
        let sum = along.cast_signed().saturating_add(across.cast_signed());
        sum.clamp(0, MOST_SHARE).cast_unsigned()
    };
    let share = |it: &StripWeights| it.along.zip(across, clip);
    [share(a), share(b), share(c), share(d)]
}

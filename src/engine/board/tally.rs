//! What a pattern adds to its owner's totals. One vector holds its worths and its threat, so one
//! addition keeps them all up to date.

use super::Threat;
use crate::engine::simd::Sums;

/// What a pattern, or a sum of them, is worth to its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth {
    pub on_move: i32,
    pub waiting: i32,
}

/// One player's totals over the empty cells: the two worths, and a count for each threat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub(super) Sums);

impl Tally {
    /// Enough to count every cell of the largest board.
    const COUNT_BITS: u32 = 10;
    const COUNT_MASK: i32 = (1 << Self::COUNT_BITS) - 1;

    /// The limit on a pattern's worth that keeps the sum over that board within the other 22 bits.
    pub const MAX_WORTH: i32 = 3000;

    /// The lane of a threat's count, and the bit where it starts.
    #[inline]
    const fn place(threat: Threat) -> (usize, u32) {
        let (lane, field) = match threat {
            Threat::Three => (0, 0),
            Threat::Foul => (1, 0),
            Threat::Five => (2, 0),
            Threat::OpenFour => (2, 1),
            Threat::FourThree => (2, 2),
            Threat::DoubleThree => (3, 0),
            Threat::FourPlus => (3, 1),
            Threat::Four => (3, 2),
            Threat::None | Threat::SuspectFour => panic!("that threat has no count"),
        };
        (lane, field * Self::COUNT_BITS)
    }

    pub(super) fn of_cell(threat: Threat, worth: Worth) -> Self {
        let mut lanes =
            [worth.on_move << Self::COUNT_BITS, worth.waiting << Self::COUNT_BITS, 0, 0];
        for &counted in threat.counts_as() {
            let (lane, bit) = Self::place(counted);
            lanes[lane] += 1 << bit;
        }
        Self(Sums(lanes))
    }

    #[inline]
    pub fn worth(&self) -> Worth {
        let [on_move, waiting, ..] = self.0.0;
        Worth { on_move: on_move >> Self::COUNT_BITS, waiting: waiting >> Self::COUNT_BITS }
    }

    #[inline(always)]
    pub fn count(&self, threat: Threat) -> usize {
        let (lane, bit) = Self::place(threat);
        (self.0.0[lane] >> bit & Self::COUNT_MASK) as usize
    }
}

//! What the board keeps of a move, to take it back.

use super::Cell;
use super::patterns::Journal;
use crate::game::Color;

#[derive(Clone, Default)]
pub struct Turn {
    pub cell: Cell,
    pub journal: Journal,
    /// The neighbours that gained or lost a four, and those beyond which the fifth cell did.
    pub crossed_four: [Neighbours; 2],
}

/// A bit for each colour, heading and place along the ray, in that order.
#[derive(Clone, Copy, Default)]
pub struct Neighbours(pub u64);

impl Iterator for Neighbours {
    type Item = (Color, usize, usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some((if bit < 32 { Color::Black } else { Color::White }, bit / 4 % 8, bit % 4))
    }
}

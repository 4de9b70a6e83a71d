use super::Cell;
use super::cell::Axis;
use super::ray::{Ray, Window};
use crate::rules::{ByColor, Color, Size};

/// The four axes ahead, then the same four behind.
pub const HEADINGS: usize = 8;

/// The bitboard of every line, once in each direction, so that any ray is one shift away.
///
/// A word holds Black's stones in its low half and White's in its high half. Walls are in both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([[u64; 64]; HEADINGS]);

/// The stones of one colour, and the walls, in each heading from a cell.
pub type Star = [u16; HEADINGS];

impl Lines {
    const STONE: ByColor<u64> = ByColor([1, 1 << 32]);

    /// Walls everywhere but on those cells.
    pub fn new(in_play: impl Iterator<Item = Cell>) -> Self {
        let mut lines = Self([[u64::MAX; 64]; HEADINGS]);
        for cell in in_play {
            Color::BOTH.into_iter().for_each(|color| lines.toggle(cell, color));
        }
        lines
    }

    /// The line that a cell lies on in a heading, and its place there.
    #[inline]
    fn locate(cell: Cell, heading: usize) -> (usize, u32) {
        let (x, y) = (cell.column(), cell.row());
        let (line, place) = [(y, x), (x, y), (x + 31 - y, x), (x + y, x)][heading % 4];
        let last = Size::MAX_SIDE as usize - 1;
        (line, if heading < 4 { place } else { last.wrapping_sub(place) } as u32)
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell, color: Color) {
        for heading in 0..HEADINGS {
            let (line, place) = Self::locate(cell, heading);
            self.0[heading][line] ^= Self::STONE[color].wrapping_shl(place);
        }
    }

    /// White's bits slide into Black's half, but only beyond the wall that ends every line.
    #[inline]
    fn beyond(&self, cell: Cell, heading: usize) -> ByColor<u16> {
        let (line, place) = Self::locate(cell, heading);
        let bits = self.0[heading][line].wrapping_shr(place) >> 1;
        ByColor([bits as u16, (bits >> 32) as u16])
    }

    #[inline]
    pub fn stars(&self, cell: Cell) -> ByColor<Star> {
        let mut stars = ByColor([[0; HEADINGS]; 2]);
        for heading in 0..HEADINGS {
            let ByColor([black, white]) = self.beyond(cell, heading);
            stars[Color::Black][heading] = black;
            stars[Color::White][heading] = white;
        }
        stars
    }

    #[inline]
    pub fn window(&self, cell: Cell, axis: Axis, color: Color) -> Window {
        let ray = |heading| {
            let bits = self.beyond(cell, heading);
            Ray { own: bits[color], blocked: bits[color.opponent()] }
        };
        Window { ahead: ray(axis as usize), behind: ray(axis as usize + 4) }
    }
}

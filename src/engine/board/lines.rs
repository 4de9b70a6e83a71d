use std::ops::Range;

use super::Cell;
use super::cell::Axis;
use super::ray::{Ray, Span};
use crate::game::{ByColor, Color, Size};

/// The four axes ahead, then the same four behind.
pub const HEADINGS: usize = 8;

/// The bitboard of every line, once in each direction, so that any ray is one shift away.
///
/// A word holds Black's stones in its low half and White's in its high half. Walls are in both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines {
    /// The spare word keeps a heading and its opposite from lying a multiple of 1 KB apart, for the
    /// reason given at `patterns::apart`.
    words: [[u64; 65]; HEADINGS],
    /// For each axis, the lines from the first that is long enough for a five to the last.
    long: [Range<usize>; HEADINGS / 2],
}

impl Lines {
    const STONE: ByColor<u64> = ByColor([1, 1 << 32]);

    /// Walls everywhere but on those cells.
    pub fn new(in_play: impl Iterator<Item = Cell>) -> Self {
        let mut lines = Self { words: [[u64::MAX; _]; HEADINGS], long: <_>::default() };
        for cell in in_play {
            Color::BOTH.into_iter().for_each(|color| lines.toggle(cell, color));
        }
        for (long, words) in lines.long.iter_mut().zip(&lines.words) {
            let is_long = |word: &u64| (*word as u32).count_zeros() >= 5;
            let end = words.iter().rposition(is_long).map_or(0, |last| last + 1);
            *long = words.iter().position(is_long).unwrap_or(0)..end;
        }
        lines
    }

    /// The line that a cell lies on in a heading, and its place there.
    #[inline(always)]
    fn locate(cell: Cell, heading: usize) -> (usize, u32) {
        let (x, y) = (cell.column(), cell.row());
        // Products, not a choice of sums, so that a heading unknown to the compiler costs no branch.
        const LINE: [[i8; 4]; 3] = [[0, 1, 1, 1], [1, 0, -1, 1], [0, 0, 31, 0]];
        let factor = |term: usize| LINE[term][heading % 4] as isize;
        let line = (factor(0) * x as isize + factor(1) * y as isize + factor(2)) as usize % 64;
        let place = if heading % 4 == Axis::Column as usize { y } else { x };
        let last = Size::MAX_SIDE as usize - 1;
        (line, if heading < 4 { place } else { last.wrapping_sub(place) } as u32)
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell, color: Color) {
        for heading in 0..HEADINGS {
            let (line, place) = Self::locate(cell, heading);
            self.words[heading][line] ^= Self::STONE[color].wrapping_shl(place);
        }
    }

    /// Every line that could hold a five, as that player's bits and the opponent's. Walls are in both.
    #[inline]
    pub fn each(&self, color: Color) -> impl Iterator<Item = (u32, u32)> {
        let lines =
            self.long.iter().zip(&self.words).flat_map(|(long, words)| &words[long.clone()]);
        lines.map(move |line| {
            let line = line.rotate_right(32 * color as u32);
            (line as u32, (line >> 32) as u32)
        })
    }

    /// White's bits slide into Black's half, but only beyond the wall that ends every line.
    #[inline(always)]
    fn beyond(&self, cell: Cell, heading: usize) -> u64 {
        let (line, place) = Self::locate(cell, heading);
        self.words[heading][line].wrapping_shr(place + 1)
    }

    /// The ray in each heading, laid out as a line is, its nearest cell first.
    #[inline(always)]
    pub fn star(&self, cell: Cell) -> [u64; HEADINGS] {
        let mut star = [0; HEADINGS];
        for (heading, ray) in star.iter_mut().enumerate() {
            *ray = self.beyond(cell, heading);
        }
        star
    }

    /// How many cells lie ahead and behind, short of a wall or a stone of that colour.
    #[inline(always)]
    pub fn room(&self, cell: Cell, axis: Axis, blocker: Color) -> [i32; 2] {
        let room = |heading| (self.beyond(cell, heading) >> (32 * blocker as u32)).trailing_zeros();
        [room(axis as usize) as i32, room(axis as usize + 4) as i32]
    }

    #[inline(always)]
    pub fn span(&self, cell: Cell, axis: Axis, color: Color) -> Span {
        let ray = |bits: u64| {
            let bits = bits.rotate_right(32 * color as u32);
            Ray { own: bits as u16, blocked: (bits >> 32) as u16 }
        };
        let (ahead, behind) =
            (self.beyond(cell, axis as usize), self.beyond(cell, axis as usize + 4));
        Span { ahead: ray(ahead), behind: ray(behind) }
    }
}

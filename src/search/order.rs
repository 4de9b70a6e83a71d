//! Hands out a node's moves, best first, doing no more work than the node turns out to need.

use smallvec::SmallVec;

use crate::board::{Cell, CellSet};
use crate::rules::Size;

const MOST_MOVES: usize = (Size::MAX_SIDE * Size::MAX_SIDE) as usize;

/// A move, and how far its score is behind that of the likeliest.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub cell: Cell,
    pub gap: i32,
}

/// Scored moves. Each is its score above its cell in one number, so that comparing is cheap.
pub struct MoveList {
    moves: SmallVec<[i32; MOST_MOVES]>,
    top: i32,
    /// The moves before this have been handed out.
    next: usize,
    /// The moves before this are in order, and score more than the rest.
    sorted: usize,
}

impl MoveList {
    /// Moves are put in order a band of scores at a time: most nodes never leave the first.
    const BAND: i32 = 160 << Cell::BITS;

    #[inline]
    pub fn new() -> Self {
        Self { moves: SmallVec::new(), top: i32::MIN, next: 0, sorted: 0 }
    }

    #[inline]
    pub fn fill(&mut self, cells: &CellSet, score: impl Fn(Cell) -> i32) {
        let mut top = i32::MIN;
        self.moves.extend(cells.iter().map(|cell| {
            let scored = score(cell) << Cell::BITS | cell.index() as i32;
            top = top.max(scored);
            scored
        }));
        self.top = top;
    }

    fn sort_next_band(&mut self) {
        let rest = &mut self.moves[self.sorted..];
        let best =
            if self.sorted == 0 { self.top } else { rest.iter().copied().fold(i32::MIN, i32::max) };
        let mut len = 0;
        for index in 0..rest.len() {
            if rest[index] > best - Self::BAND {
                rest.swap(len, index);
                len += 1;
            }
        }
        rest[..len].sort_unstable_by(|a, b| b.cmp(a));
        self.sorted += len;
    }
}

impl Iterator for MoveList {
    type Item = Pick;

    #[inline]
    fn next(&mut self) -> Option<Pick> {
        if self.next == self.moves.len() {
            return None;
        }
        if self.next > 0 && self.next >= self.sorted {
            while self.sorted <= self.next {
                self.sort_next_band();
            }
        }
        let scored = if self.next == 0 { self.top } else { self.moves[self.next] };
        self.next += 1;
        let gap = (self.top >> Cell::BITS) - (scored >> Cell::BITS);
        Some(Pick { cell: Cell::from_bits(scored as u32), gap })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::scramble;

    #[test]
    fn moves_come_in_the_order_of_a_plain_sort() {
        for seed in 0..200 {
            let random = |number: usize| scramble(seed << 16 | number as u64);
            let cells: CellSet =
                (0..seed as usize).map(|n| Cell::from_bits(random(n) as u32)).collect();
            let score = |cell: Cell| random(cell.index()) as i32 % (1 + 9 * seed as i32);
            let mut expected: Vec<_> = cells.iter().map(|cell| (score(cell), cell)).collect();
            expected.sort_by(|a, b| b.cmp(a));

            let mut list = MoveList::new();
            list.fill(&cells, score);
            let picks: Vec<_> = list.map(|pick| (expected[0].0 - pick.gap, pick.cell)).collect();
            assert_eq!(picks, expected, "seed {seed}");
        }
    }
}

//! Hands out a node's moves, best first, doing no more work than the node turns out to need.

use smallvec::SmallVec;

use crate::engine::board::Cell;

/// A move, and how far its score is behind that of the likeliest.
#[derive(Clone, Copy, Debug)]
pub struct ScoredMove {
    pub cell: Cell,
    pub gap: i32,
}

/// Room to score a whole board. A move is its score above its cell, so that comparing is cheap.
pub type Scratch = [i32; Cell::COUNT];

/// Moves that have been scored and not yet handed out.
pub struct MoveList {
    moves: SmallVec<[i32; Self::ROOM]>,
    /// The best score that the list has held.
    top: i32,
}

impl MoveList {
    const ROOM: usize = 64;
    pub const ANY_GAP: i32 = 1 << 18;

    #[inline]
    pub fn new() -> Self {
        Self { moves: SmallVec::new(), top: -Self::ANY_GAP << Cell::BITS }
    }

    /// Keeps the moves within `gap` of the top, with perhaps a few more. Most nodes never want the
    /// rest; one that does fills the list again from what is left.
    #[inline]
    pub fn move_filter<'a>(&self, gap: i32, scratch: &'a mut Scratch) -> MoveFilter<'a> {
        let band = (gap + 1) << Cell::BITS;
        MoveFilter { kept: scratch, len: 0, floor: self.top - band, band }
    }

    /// Lists the best of the moves that a filter kept, with a bonus that is too slow to work out for
    /// every move.
    #[inline]
    pub fn fill(&mut self, filter: MoveFilter<'_>, bonus: impl Fn(Cell) -> i32) {
        let MoveFilter { kept, len, .. } = filter;
        if len > Self::ROOM {
            kept[..len].select_nth_unstable_by(Self::ROOM, |a, b| b.cmp(a));
        }
        let kept = &mut kept[..len.min(Self::ROOM)];
        for scored in &mut *kept {
            *scored += bonus(Cell::from_bits(*scored as u32)) << Cell::BITS;
            self.top = self.top.max(*scored);
        }
        self.moves.clear();
        self.moves.extend_from_slice(kept);
    }
}

pub struct MoveFilter<'a> {
    kept: &'a mut Scratch,
    len: usize,
    floor: i32,
    band: i32,
}

impl MoveFilter<'_> {
    #[inline(always)]
    pub fn offer(&mut self, cell: Cell, score: i32) {
        let scored = score << Cell::BITS | cell.index() as i32;
        self.kept[self.len % Cell::COUNT] = scored;
        self.len += usize::from(scored > self.floor);
        self.floor = self.floor.max(scored - self.band);
    }
}

impl Iterator for MoveList {
    type Item = ScoredMove;

    #[inline]
    fn next(&mut self) -> Option<ScoredMove> {
        // Carrying the smaller of each pair along finds and removes the best with no branch.
        let mut best = self.moves.pop()?;
        for scored in &mut self.moves {
            (best, *scored) = (best.max(*scored), best.min(*scored));
        }
        let gap = (self.top >> Cell::BITS) - (best >> Cell::BITS);
        Some(ScoredMove { cell: Cell::from_bits(best as u32), gap })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::{CellSet, scramble};

    #[test]
    fn the_moves_within_the_gap_come_first_in_the_order_of_a_plain_sort() {
        for seed in 0..200 {
            let random = |number: usize| scramble(seed << 16 | number as u64);
            let cells: CellSet =
                (0..seed as usize).map(|n| Cell::from_bits(random(n) as u32 % 832)).collect();
            let score = |cell: Cell| random(cell.index()) as i32 % (1 + 9 * seed as i32);
            let mut sorted: Vec<_> = cells.iter().map(|cell| (score(cell), cell)).collect();
            sorted.sort_by(|a, b| b.cmp(a));
            for gap in [0, 100, MoveList::ANY_GAP] {
                let expected = sorted.iter().map(|&(score, cell)| (sorted[0].0 - score, cell));
                let expected = expected.take_while(|it| it.0 <= gap).take(MoveList::ROOM);

                let (mut list, scratch) = (MoveList::new(), &mut [0; _]);
                let mut move_filter = list.move_filter(gap, scratch);
                cells.for_each(|cell| move_filter.offer(cell, score(cell)));
                list.fill(move_filter, |_| 0);
                let picks = list.map(|pick| (pick.gap, pick.cell)).take_while(|it| it.0 <= gap);
                assert!(picks.eq(expected), "seed {seed}, gap {gap}");
            }
        }
    }
}

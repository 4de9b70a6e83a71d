//! Cells and turns in order of promise.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::board::{Board, Values};
use super::windows::Cell;

/// Things with their worths.
pub type Ranked<T> = SmallVec<[(i32, T); 16]>;

/// Every cell that matters.
pub const ALL: usize = usize::MAX;

/// Best first, and each thing once, at its highest worth.
pub fn sort<T: Copy + Ord>(ranked: &mut Ranked<T>) {
    ranked.sort_unstable_by_key(|&(worth, thing)| (thing, Reverse(worth)));
    ranked.dedup_by_key(|&mut (_, thing)| thing);
    ranked.sort_unstable_by_key(|&(worth, thing)| (Reverse(worth), thing));
}

/// Keeps the best few of the things that it is offered, each once.
pub struct Best<T> {
    pub ranked: Ranked<T>,
    count: usize,
    floor: i32,
}

impl<T: Copy + Eq> Best<T> {
    pub fn new(count: usize) -> Self {
        Self { ranked: Ranked::new(), count, floor: i32::MIN }
    }

    #[inline]
    pub fn offer(&mut self, worth: i32, thing: T) {
        if worth > self.floor && self.ranked.iter().all(|&(_, other)| other != thing) {
            self.ranked.insert(self.ranked.partition_point(|kept| kept.0 >= worth), (worth, thing));
            self.ranked.truncate(self.count);
            if self.ranked.len() == self.count {
                self.floor = self.ranked.last().map_or(i32::MAX, |&(least, _)| least);
            }
        }
    }
}

/// The worth of every cell.
#[derive(Default)]
pub struct Ranker {
    worths: Vec<i32>,
}

impl Ranker {
    /// Gives each empty cell the sum of the values of its windows.
    pub fn weigh(&mut self, board: &Board, values: &Values) {
        self.worths.clear();
        self.worths.resize(board.taken().len(), 0);
        for (class, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            board.each_window(class, |empties| {
                empties.for_each(|cell| self.worths[cell.index()] += value);
            });
        }
    }

    pub fn favour(&mut self, cells: &[Cell], bonus: i32) {
        cells.iter().for_each(|cell| self.worths[cell.index()] += bonus);
    }

    #[inline]
    pub fn worth(&self, cell: Cell) -> i32 {
        self.worths[cell.index()]
    }

    /// The best empty cells. [`ALL`] gives those of any worth, and one more to stand for the rest.
    pub fn best(&self, board: &Board, count: usize) -> Ranked<Cell> {
        let cells = self.worths.iter().copied().zip((0..).map(Cell));
        let is_empty = |cell: Cell| !board.taken()[cell.index()];
        if count == ALL {
            let mut idle = 0..1;
            let empty = cells.filter(|&(_, cell)| is_empty(cell));
            let mut all = empty.filter(|&(worth, _)| worth != 0 || idle.next().is_some()).collect();
            sort(&mut all);
            return all;
        }
        let mut best = Best::new(count);
        for (worth, cell) in cells {
            if worth > best.floor && is_empty(cell) {
                best.offer(worth, cell);
            }
        }
        best.ranked
    }
}

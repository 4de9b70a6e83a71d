//! The empty cells, in order of promise.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::board::{Board, Values};
use super::windows::Cell;

/// Things with their worths.
pub type Ranked<T> = SmallVec<[(i32, T); 64]>;

/// Every cell that matters.
pub const ALL: usize = usize::MAX;

/// Best first, and each thing once, at its highest worth.
pub fn sort<T: Copy + Ord>(ranked: &mut Ranked<T>) {
    ranked.sort_unstable_by_key(|&(worth, thing)| (thing, Reverse(worth)));
    ranked.dedup_by_key(|&mut (_, thing)| thing);
    ranked.sort_unstable_by_key(|&(worth, thing)| (Reverse(worth), thing));
}

#[derive(Default)]
pub struct Ranker {
    worths: Vec<i32>,
}

impl Ranker {
    /// The best empty cells by the values of their windows, with a bonus for some. [`ALL`] gives
    /// those that lie in a window of any value, and one more to stand for the rest.
    pub fn best(
        &mut self,
        board: &Board,
        values: &Values,
        (favoured, bonus): (&[Cell], i32),
        count: usize,
    ) -> Ranked<Cell> {
        self.worths.clear();
        self.worths.resize(board.taken().len(), 0);
        for (class, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0) {
            board.each_window(class, |empties| {
                empties.for_each(|cell| self.worths[cell.index()] += value);
            });
        }
        favoured.iter().for_each(|cell| self.worths[cell.index()] += bonus);
        let cells = (0..).map(Cell).zip(self.worths.iter().zip(board.taken()));
        let empty =
            cells.filter(|(_, (_, taken))| !**taken).map(|(cell, (&worth, _))| (worth, cell));
        if count != ALL {
            return best_few(empty, count);
        }
        let mut idle = 0..1;
        let mut all = empty.filter(|&(worth, _)| worth != 0 || idle.next().is_some()).collect();
        sort(&mut all);
        all
    }
}

fn best_few(cells: impl Iterator<Item = (i32, Cell)>, count: usize) -> Ranked<Cell> {
    let mut best = Ranked::new();
    let mut floor = i32::MIN;
    for (worth, cell) in cells {
        if worth > floor {
            best.insert(best.partition_point(|&(other, _)| other >= worth), (worth, cell));
            best.truncate(count);
            if best.len() == count {
                floor = best.last().map_or(i32::MAX, |&(least, _)| least);
            }
        }
    }
    best
}

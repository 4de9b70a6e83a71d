//! The features of a board's cells in floats, through a game.
//!
//! A move changes one window each of 32 cells, and nothing else is visited, backwards either. The
//! gradient of a row while it is in use is the difference of two running sums, so it takes one
//! subtraction when the row comes and one addition when it goes. In the same way, a cell takes its
//! share of the totals' gradients only when it changes.

use super::row::Row;
use crate::engine::board::Cell;
use crate::engine::eval::network::FEATURE_ONE;
use crate::engine::eval::network::window::Window;
use crate::engine::eval::network::windows::{Version, Windows};
use crate::game::{Color, Grid, Size};

const MOST_FEATURE: f32 = i8::MAX as f32 / FEATURE_ONE as f32;

/// One colour's view of one cell.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// Of the four rows.
    sum: Row,
    /// The features' gradient since they last changed, less the totals' running one at that time.
    pub gradient: Row,
    /// The running gradient of the sum.
    earned: Row,
}

impl View {
    #[inline(always)]
    pub fn features(&self) -> Row {
        self.sum.clipped(0.0, MOST_FEATURE)
    }

    #[inline(always)]
    fn settle(&mut self, running: Row) {
        self.earned += (self.gradient + running).through(self.sum, MOST_FEATURE);
        self.gradient = Row::ZERO - running;
    }
}

/// Pairs are Black's view and then White's. Gradients are empty in validation.
pub struct Cells<'a> {
    lines: &'a [Row],
    rows: &'static [[u16; 2]],
    windows: Windows,
    /// How many versions there were before each move.
    path: Vec<usize>,
    width: usize,
    views: Vec<[View; 2]>,
    /// Less those of the empty board.
    pub totals: [Row; 2],
    /// The running gradient of the totals.
    pub running: [Row; 2],
}

impl<'a> Cells<'a> {
    #[inline(always)]
    pub fn new(lines: &'a [Row], size: Size) -> Self {
        let mut cells = Self {
            lines,
            rows: Window::views(),
            windows: Windows::empty(&Grid::new(size)),
            path: Vec::new(),
            width: size.width() as usize,
            views: vec![Default::default(); size.area()],
            totals: [Row::ZERO; 2],
            running: [Row::ZERO; 2],
        };
        for place in 0..size.area() {
            let first = cells.windows.versions()[place];
            for side in 0..2 {
                cells.views(first.cell)[side].sum = cells.sum(first, side);
            }
        }
        cells
    }

    #[inline(always)]
    pub fn views(&mut self, cell: Cell) -> &mut [View; 2] {
        &mut self.views[cell.row() * self.width + cell.column()]
    }

    #[inline(always)]
    pub fn place(&mut self, stone: Cell, color: Color, gradients: &mut [Row]) {
        let old_len = self.windows.versions().len();
        self.windows.place(stone, color);
        self.path.push(old_len);
        self.change(old_len, false, gradients);
    }

    #[inline(always)]
    pub fn take_back(&mut self, gradients: &mut [Row]) {
        let old_len = self.path.pop().expect("a stone was placed");
        self.change(old_len, true, gradients);
        self.windows.truncate(old_len);
    }

    /// Moves the cells on to the versions from `first` on, or back from them.
    #[inline(always)]
    fn change(&mut self, first: usize, is_undo: bool, gradients: &mut [Row]) {
        let added = first..self.windows.versions().len();
        // The rows are seldom in the cache, so all are prefetched at once.
        for place in added.clone() {
            for (_, [black, white]) in self.changes(place) {
                for rows in [self.lines, gradients].into_iter().filter(|rows| !rows.is_empty()) {
                    rows[black].prefetch();
                    rows[white].prefetch();
                }
            }
        }
        for place in added {
            let (cell, lines, running) =
                (self.windows.versions()[place].cell, self.lines, self.running);
            for (old, new) in self.changes(place) {
                let (old, new) = if is_undo { (new, old) } else { (old, new) };
                for side in 0..2 {
                    let view = &mut self.views(cell)[side];
                    if !gradients.is_empty() {
                        view.settle(running[side]);
                        gradients[old[side]] += view.earned;
                        gradients[new[side]] += Row::ZERO - view.earned;
                    }
                    let before = view.features();
                    view.sum += lines[new[side]] - lines[old[side]];
                    let after = view.features();
                    self.totals[side] += after - before;
                }
            }
        }
    }

    /// Adds the gradients of the rows still in use, and of the empty board's, which totals omit.
    #[inline(always)]
    pub fn finish(mut self, gradients: &mut [Row]) {
        for place in 0..self.views.len() {
            let first = self.windows.versions()[place];
            let last = self.windows.versions()[self.windows.latest(first.cell)];
            for side in 0..2 {
                let running = self.running[side];
                let view = &mut self.views(first.cell)[side];
                view.settle(running);
                let (earned, owed) = (view.earned, view.gradient);
                let owed = owed.through(self.sum(first, side), MOST_FEATURE);
                for (last, first) in last.windows().into_iter().zip(first.windows()) {
                    gradients[usize::from(self.rows[last][side])] += earned;
                    gradients[usize::from(self.rows[first][side])] += owed;
                }
            }
        }
    }

    /// The rows that a version gave up, each with those that took their place.
    #[inline(always)]
    fn changes(&self, place: usize) -> impl Iterator<Item = ([usize; 2], [usize; 2])> + use<> {
        let (new, rows) = (self.windows.versions()[place], self.rows);
        let old = self.windows.versions()[usize::from(new.replaces)];
        let rows = |window: usize| [usize::from(rows[window][0]), usize::from(rows[window][1])];
        let pairs = old.windows().into_iter().zip(new.windows());
        pairs.filter(|(old, new)| old != new).map(move |(old, new)| (rows(old), rows(new)))
    }

    #[inline(always)]
    fn sum(&self, version: Version, side: usize) -> Row {
        let mut sum = Row::ZERO;
        for window in version.windows() {
            sum += self.lines[usize::from(self.rows[window][side])];
        }
        sum
    }
}

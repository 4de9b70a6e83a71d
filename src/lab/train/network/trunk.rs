//! The cells and the strips of a board in floats, through a game: the plain twin of the accumulator.
//!
//! Only the cells that have changed since the last position are visited, backwards too. The gradient
//! of a row while it is in use is the difference of two running sums, so it takes one subtraction
//! when the row comes and one addition when it goes. In the same way, a cell or a strip takes its
//! share of the gradients above it only when it changes.

use super::head::Views;
use super::layout::{self, THRESHOLDS};
use super::row::Row;
use crate::engine::board::Cell;
use crate::engine::eval::network::FEATURE_ONE;
use crate::engine::eval::network::strips::{self, STRIP_ONE, Strips};
use crate::engine::eval::network::window::Window;
use crate::engine::eval::network::windows::Windows;
use crate::game::{Color, Grid, Size};

const MOST_FEATURE: f32 = i8::MAX as f32 / FEATURE_ONE as f32;
const MOST_SHARE: f32 = strips::MOST_SHARE as f32 / STRIP_ONE as f32;
const MOST_OUTPUT: f32 = strips::MOST_OUTPUT as f32 / STRIP_ONE as f32;

/// Sums that are clipped to between zero and some most.
#[derive(Clone, Copy, Default)]
struct Units {
    sum: Row,
    /// The outputs' gradient since they last changed, less the running one above them at that time.
    gradient: Row,
    /// The running gradient of the sum.
    earned: Row,
}

impl Units {
    #[inline(always)]
    fn outputs(&self, most: f32) -> Row {
        self.sum.clipped(0.0, most)
    }

    /// Brings `earned` up to date, as must be done before the sum changes.
    #[inline(always)]
    fn settle(&mut self, running: Row, most: f32) {
        self.earned += (self.gradient + running).through(self.sum, most);
        self.gradient = Row::ZERO - running;
    }
}

/// A cell's four windows, or none before the game and after it.
type CellWindows = Option<[usize; 4]>;

#[derive(Clone, Copy, Default)]
struct CellState {
    windows: CellWindows,
    views: [Units; 2],
    shares: [Units; 4],
}

/// Black's view comes before White's. Gradients are empty in validation.
pub struct Trunk<'a> {
    weights: &'a [Row],
    rows: &'static [[u16; 2]],
    windows: Windows,
    pub strips: Strips,
    /// How many versions there were before each move.
    path: Vec<usize>,
    width: usize,
    cells: Vec<CellState>,
    /// For each strip.
    sums: Vec<Units>,
    /// The cells that are being brought up to date, with their new windows.
    changes: Vec<(Cell, CellWindows)>,
    /// Less those of the empty board.
    pub totals: Views,
    /// The running gradient of the totals.
    pub running: Views,
}

impl<'a> Trunk<'a> {
    #[inline(always)]
    pub fn new(weights: &'a [Row], size: Size) -> Self {
        let (strips, [thresholds, _]) =
            (Strips::new(size), Row::regrouped([weights[THRESHOLDS]; 2]));
        let mut trunk = Self {
            weights,
            rows: Window::views(),
            windows: Windows::empty(&Grid::new(size)),
            path: Vec::new(),
            width: size.width() as usize,
            cells: vec![CellState::default(); size.area()],
            sums: vec![Units { sum: Row::ZERO - thresholds, ..Units::default() }; strips.count()],
            strips,
            changes: Vec::new(),
            totals: Views::default(),
            running: Views::default(),
        };
        trunk.catch_up(&mut []);
        Self { totals: Views::default(), ..trunk }
    }

    pub fn place(&mut self, stone: Cell, color: Color) {
        self.path.push(self.windows.versions().len());
        self.windows.place(stone, color, |_| {});
    }

    pub fn take_back(&mut self) {
        self.windows.truncate(self.path.pop().expect("a stone was placed"));
    }

    #[inline(always)]
    pub fn output(&self, strip: usize) -> Row {
        self.sums[strip].outputs(MOST_OUTPUT)
    }

    /// The sum of the outputs of the four strips through a cell.
    #[inline(always)]
    pub fn crossing(&self, cell: Cell) -> Row {
        let [a, b, c, d] = self.strips.through(cell);
        self.output(a) + self.output(b) + self.output(c) + self.output(d)
    }

    /// The features of a cell, and its crossing.
    #[inline(always)]
    pub fn site(&self, cell: Cell) -> Views {
        let [black, white] = &self.cells[self.index(cell)].views;
        [black.outputs(MOST_FEATURE), white.outputs(MOST_FEATURE), self.crossing(cell)]
    }

    #[inline(always)]
    pub fn add_strip_gradient(&mut self, strip: usize, gradient: Row) {
        self.sums[strip].gradient += gradient;
    }

    /// Adds a multiple of these to the gradients of [`Self::site`].
    #[inline(always)]
    pub fn add_gradients(&mut self, cell: Cell, gradients: &Views, factor: f32) {
        let index = self.index(cell);
        for (view, &gradient) in self.cells[index].views.iter_mut().zip(gradients) {
            view.gradient += gradient * factor;
        }
        for strip in self.strips.through(cell) {
            self.add_strip_gradient(strip, gradients[2] * factor);
        }
    }

    /// Follows the stones that were placed and taken back.
    #[inline(always)]
    pub fn catch_up(&mut self, gradients: &mut [Row]) {
        let versions = self.windows.versions();
        for first in &versions[..self.cells.len()] {
            let windows = Some(versions[self.windows.latest(first.cell)].windows());
            if windows != self.cells[self.index(first.cell)].windows {
                self.changes.push((first.cell, windows));
            }
        }
        self.apply_changes(gradients);
    }

    /// Adds the gradients of the rows still in use, and of the empty board's, which totals omit.
    #[inline(always)]
    pub fn finish(mut self, gradients: &mut [Row]) {
        self.windows.truncate(self.cells.len());
        self.catch_up(gradients);
        self.running = Views::default();
        self.changes.extend(self.windows.versions().iter().map(|it| (it.cell, None)));
        self.apply_changes(gradients);
        for strip in &self.sums {
            let [black, white] = Row::regrouped([strip.earned, Row::ZERO]);
            gradients[THRESHOLDS] -= black + white;
        }
    }

    #[inline(always)]
    fn apply_changes(&mut self, gradients: &mut [Row]) {
        let mut is_changed = [false; Strips::MOST];
        for &(cell, windows) in &self.changes {
            self.strips.through(cell).into_iter().for_each(|strip| is_changed[strip] = true);
            // The rows are seldom in the cache, so all are prefetched at once.
            let old = self.cells[self.index(cell)].windows.unwrap_or_default();
            for (old, new) in old.into_iter().zip(windows.unwrap_or(old)) {
                for row in if old == new { &[][..] } else { &self.rows[new] } {
                    for rows in [self.weights, gradients].into_iter().filter(|it| !it.is_empty()) {
                        rows[layout::line(*row)].prefetch();
                        rows[layout::strip(*row)].prefetch();
                    }
                }
            }
        }
        for (strip, _) in self.sums.iter_mut().zip(is_changed).filter(|it| it.1) {
            strip.settle(self.running[2], MOST_OUTPUT);
            self.totals[2] -= strip.outputs(MOST_OUTPUT);
        }
        while let Some((cell, windows)) = self.changes.pop() {
            self.change(cell, windows, gradients);
        }
        for (strip, _) in self.sums.iter().zip(is_changed).filter(|it| it.1) {
            self.totals[2] += strip.outputs(MOST_OUTPUT);
        }
    }

    /// Gives a cell new windows. Its strips have been settled.
    #[inline(always)]
    fn change(&mut self, cell: Cell, new: CellWindows, gradients: &mut [Row]) {
        let (index, strips) = (self.index(cell), self.strips.through(cell));
        let state = &mut self.cells[index];
        for (side, view) in state.views.iter_mut().enumerate() {
            view.settle(self.running[side], MOST_FEATURE);
            self.totals[side] -= view.outputs(MOST_FEATURE);
        }
        for (share, strip) in state.shares.iter_mut().zip(strips) {
            share.settle(self.sums[strip].earned, MOST_SHARE);
            self.sums[strip].sum -= share.outputs(MOST_SHARE);
        }
        let old = std::mem::replace(&mut state.windows, new);
        for line in (0..4).filter(|&line| old.map(|it| it[line]) != new.map(|it| it[line])) {
            for (windows, sign) in [(old, -1.0), (new, 1.0)] {
                if let Some(windows) = windows {
                    state.add(line, self.rows[windows[line]], sign, self.weights, gradients);
                }
            }
        }
        for (side, view) in state.views.iter().enumerate() {
            self.totals[side] += view.outputs(MOST_FEATURE);
        }
        for (share, strip) in state.shares.iter().zip(strips) {
            self.sums[strip].sum += share.outputs(MOST_SHARE);
        }
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        cell.row() * self.width + cell.column()
    }
}

impl CellState {
    /// Adds the rows of a window on one line, or with a `sign` of -1 takes them away.
    #[inline(always)]
    fn add(
        &mut self,
        line: usize,
        rows: [u16; 2],
        sign: f32,
        weights: &[Row],
        gradients: &mut [Row],
    ) {
        let (lines, strips) = (rows.map(layout::line), rows.map(layout::strip));
        let [along, across] = Row::regrouped([weights[strips[0]], weights[strips[1]]]);
        let mut earned = [Row::ZERO; 2];
        for (other, share) in self.shares.iter_mut().enumerate() {
            if other == line {
                share.sum += along * sign;
                earned[0] = share.earned;
            } else {
                share.sum += across * sign;
                earned[1] += share.earned;
            }
        }
        let earned = Row::regrouped(earned);
        for (side, view) in self.views.iter_mut().enumerate() {
            view.sum += weights[lines[side]] * sign;
            if !gradients.is_empty() {
                gradients[lines[side]] -= view.earned * sign;
                gradients[strips[side]] -= earned[side] * sign;
            }
        }
    }
}

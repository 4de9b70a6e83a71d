//! The cells and the strips of a board in floats, through a game: the plain twin of the accumulator.
//!
//! Only the cells that have changed since the last position are visited, backwards too. The gradient
//! of a row while it is in use is the difference of two running sums, so it takes one subtraction
//! when the row comes and one addition when it goes. In the same way, a cell or a strip takes its
//! share of the gradients above it only when it changes.

use super::head::Views;
use super::layout::{self, THRESHOLDS};
use super::row::Row;
use crate::engine::board::{Board, Cell};
use crate::engine::eval::network::FEATURE_ONE;
use crate::engine::eval::network::shares::{self, STRIP_ONE};
use crate::engine::eval::network::strips::{StripId, Strips, Through};
use crate::engine::eval::network::sums;
use crate::engine::eval::network::window::Window;
use crate::engine::eval::network::windows::{Version, Windows};
use crate::game::{Color, Grid, Size};

const MOST_FEATURE: f32 = i8::MAX as f32 / FEATURE_ONE as f32;
const MOST_SHARE: f32 = shares::MOST_SHARE as f32 / STRIP_ONE as f32;
const MOST_OUTPUT: f32 = sums::MOST_OUTPUT as f32 / STRIP_ONE as f32;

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
    strips: Through,
    views: [Units; 2],
    shares: [Units; 4],
}

/// Black's view comes before White's. Gradients are empty in validation.
pub struct Trunk<'a> {
    weights: &'a [Row],
    rows: &'static [[u16; 2]],
    windows: Windows,
    pub strips: Strips,
    /// Each move, and how many versions there were before it.
    path: Vec<(Cell, Color, usize)>,
    width: usize,
    cells: Vec<CellState>,
    /// For each number, Black's strip in the first half and White's in the second.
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
        let grid = Grid::new(size);
        let mut trunk = Self {
            weights,
            rows: Window::views(),
            windows: Windows::empty(&grid),
            strips: Strips::empty(&grid),
            path: Vec::new(),
            width: size.width() as usize,
            cells: vec![CellState::default(); size.area()],
            sums: Vec::new(),
            changes: Vec::new(),
            totals: Views::default(),
            running: Views::default(),
        };
        trunk.catch_up(&mut []);
        Self { totals: Views::default(), ..trunk }
    }

    pub fn place(&mut self, stone: Cell, color: Color) {
        self.path.push((stone, color, self.windows.versions().len()));
        self.windows.place(stone, color, |_| {});
        self.strips.place(stone, color);
    }

    pub fn take_back(&mut self) {
        let (stone, color, versions) = self.path.pop().expect("a stone was placed");
        self.windows.truncate(versions);
        self.strips.take_back(stone, color);
    }

    #[inline(always)]
    pub fn output(&self, strip: usize) -> Row {
        self.sums[strip].outputs(MOST_OUTPUT)
    }

    /// For each colour, the sum of the outputs of its strips through a cell.
    #[inline(always)]
    pub fn crossing(&self, board: &Board, cell: Cell) -> Row {
        let mut crossing = Row::ZERO;
        for strips in self.strips.live(board, cell) {
            crossing += halves(&self.sums, strips, |strip| strip.sum).clipped(0.0, MOST_OUTPUT);
        }
        crossing
    }

    /// The features of a cell, and its crossing.
    #[inline(always)]
    pub fn site(&self, board: &Board, cell: Cell) -> Views {
        let [black, white] = &self.cells[self.index(cell)].views;
        [black.outputs(MOST_FEATURE), white.outputs(MOST_FEATURE), self.crossing(board, cell)]
    }

    #[inline(always)]
    pub fn add_strip_gradient(&mut self, strip: usize, gradient: Row) {
        self.sums[strip].gradient += gradient;
    }

    #[inline(always)]
    pub fn add_crossing_gradient(&mut self, board: &Board, cell: Cell, gradient: Row) {
        for strips in self.strips.live(board, cell) {
            add_halves(&mut self.sums, strips, gradient, |strip| &mut strip.gradient);
        }
    }

    /// Adds a multiple of these to the gradients of [`Self::site`].
    #[inline(always)]
    pub fn add_gradients(&mut self, board: &Board, cell: Cell, gradients: &Views, factor: f32) {
        let index = self.index(cell);
        for (view, &gradient) in self.cells[index].views.iter_mut().zip(gradients) {
            view.gradient += gradient * factor;
        }
        self.add_crossing_gradient(board, cell, gradients[2] * factor);
    }

    /// Follows the stones that were placed and taken back.
    #[inline(always)]
    pub fn catch_up(&mut self, gradients: &mut [Row]) {
        let [thresholds, _] = Row::regrouped([self.weights[THRESHOLDS]; 2]);
        let empty = Units { sum: Row::ZERO - thresholds, ..Units::default() };
        self.sums.resize(self.sums.len().max(self.strips.count()), empty);
        let versions = self.windows.versions();
        for &Version { cell, .. } in &versions[..self.cells.len()] {
            let windows = Some(versions[self.windows.latest(cell)].windows());
            let state = &self.cells[self.index(cell)];
            if windows != state.windows || *self.strips.through(cell) != state.strips {
                self.changes.push((cell, windows));
            }
        }
        self.apply_changes(gradients);
    }

    /// Adds the gradients of the rows still in use, and of the empty board's, which totals omit.
    #[inline(always)]
    pub fn finish(mut self, gradients: &mut [Row]) {
        while !self.path.is_empty() {
            self.take_back();
        }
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
            let state = &self.cells[self.index(cell)];
            for &strip in [state.strips, *self.strips.through(cell)].as_flattened().as_flattened() {
                is_changed[strip.number()] = true;
            }
            // The rows are seldom in the cache, so all are prefetched at once.
            let old = state.windows.unwrap_or_default();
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

    /// Gives a cell new windows and strips. The old strips and the new have been settled.
    #[inline(always)]
    fn change(&mut self, cell: Cell, new: CellWindows, gradients: &mut [Row]) {
        let (index, strips) = (self.index(cell), *self.strips.through(cell));
        let state = &mut self.cells[index];
        for (side, view) in state.views.iter_mut().enumerate() {
            view.settle(self.running[side], MOST_FEATURE);
            self.totals[side] -= view.outputs(MOST_FEATURE);
        }
        for (share, strips) in state.shares.iter_mut().zip(state.strips) {
            share.settle(halves(&self.sums, strips, |strip| strip.earned), MOST_SHARE);
            add_halves(&mut self.sums, strips, share.outputs(MOST_SHARE) * -1.0, |it| &mut it.sum);
        }
        state.strips = strips;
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
        for (share, strips) in state.shares.iter_mut().zip(strips) {
            share.gradient = Row::ZERO - halves(&self.sums, strips, |strip| strip.earned);
            add_halves(&mut self.sums, strips, share.outputs(MOST_SHARE), |it| &mut it.sum);
        }
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        cell.row() * self.width + cell.column()
    }
}

/// Black's half of one strip's row, with White's half of another's.
#[inline(always)]
fn halves(sums: &[Units], [black, white]: [StripId; 2], row: impl Fn(&Units) -> Row) -> Row {
    row(&sums[black.number()]).with_second_half_of(row(&sums[white.number()]))
}

#[inline(always)]
fn add_halves(
    sums: &mut [Units],
    strips: [StripId; 2],
    more: Row,
    row: impl Fn(&mut Units) -> &mut Row,
) {
    for (half, strip) in strips.into_iter().enumerate() {
        row(&mut sums[strip.number()]).add_half(half, more);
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

//! A window is a stretch of a line that is just long enough for a winning run. Windows and their
//! cells are made when a stone first comes near, so a board needs no edge, and the distance between
//! stones costs nothing.

use std::collections::HashMap;

use smallvec::SmallVec;

use crate::engine::board::scramble;
use crate::game::Point;
use crate::game::referee::LINES;
use crate::game::sister::Rules;

pub const LONGEST_RUN: usize = 6;

/// A point, numbered in the order in which it became known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u32);

impl Cell {
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A cell's place in a window.
#[derive(Clone, Copy)]
pub struct Link {
    pub window: u32,
    pub place: u32,
}

pub struct Site {
    pub point: Point,
    pub key: u64,
    pub links: SmallVec<[Link; LINES.len() * LONGEST_RUN]>,
    /// Whether all the windows through the cell have been made.
    complete: bool,
}

pub fn point_key(point: Point) -> u64 {
    let packed = (point.column() as u64) << 32 | u64::from(point.row() as u32);
    // Or -1,-1 would be the one number that scrambles to zero.
    scramble(packed ^ 1 << 63)
}

pub struct Windows {
    rules: Rules,
    known: HashMap<Point, Cell>,
    pub sites: Vec<Site>,
    /// Each window's cells, in order along its line.
    pub cells: Vec<[Cell; LONGEST_RUN]>,
}

impl Windows {
    /// Cells are numbered from the centre out, which settles ties between moves in its favour.
    pub fn new(rules: Rules) -> Self {
        let centre = rules.centre();
        let mut points = rules.size().map_or(vec![centre], |size| size.points().collect());
        points.sort_by_key(|at| {
            (at.column() - centre.column()).pow(2) + (at.row() - centre.row()).pow(2)
        });
        let mut windows = Self { rules, known: HashMap::new(), sites: vec![], cells: vec![] };
        for point in points {
            windows.cell(point);
        }
        windows
    }

    pub fn cell(&mut self, point: Point) -> Cell {
        *self.known.entry(point).or_insert_with(|| {
            let key = point_key(point);
            self.sites.push(Site { point, key, links: SmallVec::new(), complete: false });
            Cell(self.sites.len() as u32 - 1)
        })
    }

    #[inline]
    pub fn is_complete(&self, cell: Cell) -> bool {
        self.sites[cell.index()].complete
    }

    /// Makes the missing windows through the cell. A complete cell has all of its own, so the new
    /// ones are those that hold no such cell.
    #[cold]
    pub fn complete(&mut self, cell: Cell) {
        let (point, run) = (self.sites[cell.index()].point, self.rules.game().run());
        for line in LINES {
            let mut stretch = SmallVec::<[Cell; 2 * LONGEST_RUN]>::new();
            for steps in 1 - run as i32..run as i32 {
                if self.rules.contains(point.step(line, steps)) {
                    stretch.push(self.cell(point.step(line, steps)));
                }
            }
            for cells in stretch.windows(run) {
                if !cells.iter().any(|&other| self.is_complete(other)) {
                    self.add(cells);
                }
            }
        }
        self.sites[cell.index()].complete = true;
    }

    fn add(&mut self, cells: &[Cell]) {
        let window = self.cells.len() as u32;
        self.cells.push(std::array::from_fn(|place| cells.get(place).copied().unwrap_or_default()));
        for (place, cell) in (0..).zip(cells) {
            self.sites[cell.index()].links.push(Link { window, place });
        }
    }
}

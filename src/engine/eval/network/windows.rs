//! The windows of every cell of a board, as stones come and go.

use super::window::{Digit, EMPTY_DIAGONAL, REACH, Ray, Window};
use crate::engine::board::{ByCell, Cell};
use crate::game::{Color, Grid, referee};

/// The middle of an empty cell's window on each line.
const EMPTY: [Digit; 4] = [0, 0, EMPTY_DIAGONAL, EMPTY_DIAGONAL];

/// A cell as it was from one stone nearby until the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version {
    /// The number of the window on each line, at 16 bits each, so that one addition changes any.
    windows: u64,
    pub cell: Cell,
    /// The place of the cell's version before this one. The first is its own.
    pub replaces: u16,
}

impl Version {
    #[inline(always)]
    pub fn windows(self) -> [usize; 4] {
        [self.window(0), self.window(1), self.window(2), self.window(3)]
    }

    #[inline(always)]
    fn window(self, line: usize) -> usize {
        usize::from((self.windows >> (16 * line)) as u16)
    }
}

/// A stone adds new versions of the cells that see it, and taking it back only drops them.
pub struct Windows {
    /// Only the first `len` are in use; the rest are kept to be written over.
    versions: Vec<Version>,
    len: usize,
    /// The place of each cell's latest version.
    latest: ByCell<u16>,
    /// How many cells each one sees before a wall: ahead on the four lines, and then behind.
    sight: ByCell<[u8; 8]>,
}

impl Windows {
    /// The most cells that see one stone, its own included.
    pub const STAR: usize = 1 + 8 * REACH;
    /// There is room from the start for a path of this length.
    pub const USUAL_PLIES: usize = 32;

    /// The board without its stones. Dead stones stay, as walls.
    pub fn empty(grid: &Grid) -> Self {
        let versions = Vec::with_capacity(grid.size().area() + Self::USUAL_PLIES * Self::STAR);
        let mut all = Self { versions, len: 0, latest: <_>::default(), sight: <_>::default() };
        for point in grid.points_in_play() {
            let (cell, replaces) = (Cell::of(point), all.versions.len() as u16);
            let mut windows = 0;
            for (line, way) in referee::LINES.into_iter().enumerate() {
                let [ahead, behind] = [1, -1].map(|sign| {
                    (1..=REACH as i32)
                        .take_while(|it| grid.is_in_play(point.step(way, sign * it)))
                        .count()
                });
                (all.sight[cell][line], all.sight[cell][line + 4]) = (ahead as u8, behind as u8);
                let (ahead, behind) = (Ray::empty(ahead), Ray::empty(behind));
                windows |= u64::from(Window { middle: EMPTY[line], ahead, behind }.number())
                    << (16 * line);
            }
            all.latest[cell] = replaces;
            all.versions.push(Version { windows, cell, replaces });
        }
        Self { len: all.versions.len(), ..all }
    }

    /// Oldest first.
    #[inline(always)]
    pub fn versions(&self) -> &[Version] {
        &self.versions[..self.len]
    }

    #[inline(always)]
    pub fn latest(&self, cell: Cell) -> usize {
        self.latest[cell].into()
    }

    /// Adds a stone that will not be taken back, and so needs no new versions.
    pub fn set_up(&mut self, stone: Cell, color: Color) {
        for_each_change(stone, self.sight[stone], color, |cell, _, change| {
            let windows = &mut self.versions[usize::from(self.latest[cell])].windows;
            *windows = windows.wrapping_add(change);
        });
    }

    /// Shows `visit` a changed window of each cell, in time for its weights to be prefetched.
    #[inline(always)]
    pub fn place(&mut self, stone: Cell, color: Color, visit: impl Fn(usize)) {
        let mut len = self.len;
        if self.versions.len() < len + Self::STAR {
            self.versions.resize(len + Self::STAR, Version::default());
        }
        let (versions, latest) = (&mut self.versions[..], &mut self.latest);
        for_each_change(
            stone,
            self.sight[stone],
            color,
            #[inline(always)]
            |cell, line, change| {
                let replaces = std::mem::replace(&mut latest[cell], len as u16);
                let windows = versions[usize::from(replaces)].windows.wrapping_add(change);
                versions[len] = Version { windows, cell, replaces };
                visit(versions[len].window(line));
                len += 1;
            },
        );
        self.len = len;
    }

    /// Goes back to when there were that many versions.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        for version in self.versions[len..self.len].iter().rev() {
            self.latest[version.cell] = version.replaces;
        }
        self.len = len;
    }
}

/// Visits each cell that sees a stone, with the line that they share and what the stone adds to its
/// windows.
#[inline(always)]
fn for_each_change(
    stone: Cell,
    sight: [u8; 8],
    color: Color,
    mut visit: impl FnMut(Cell, usize, u64),
) {
    let digit = u64::from(color as Digit + 1);
    let empty = EMPTY.into_iter().rev().fold(0, |all, middle| all << 16 | u64::from(middle));
    let middles = (digit * 0x0001_0001_0001_0001).wrapping_sub(empty);
    visit(stone, 0, middles.wrapping_mul(Window::PER_MIDDLE.into()));
    for (line, (right, up)) in referee::LINES.into_iter().enumerate() {
        let (step, unit) = (right + up * Cell::ROW as i32, digit << (16 * line));
        let (ahead, behind) = (usize::from(sight[line]), usize::from(sight[line + 4]));
        // One loop for both rays, as the end of each is hard to predict.
        for &(steps, change) in &NEIGHBOURS[REACH - behind..REACH + ahead] {
            let cell = Cell::from_bits((stone.index() as i32 + steps * step) as u32);
            visit(cell, line, unit * u64::from(change));
        }
    }
}

/// The cells of a line that see a stone: how far ahead of it each lies, and what a digit of one
/// there adds to its window.
const NEIGHBOURS: [(i32, u16); 2 * REACH] = {
    let (mut all, mut place) = ([(0, 0); _], 0);
    while place < REACH {
        let (steps, change) = (place as i32 + 1, 3_u16.pow(place as u32));
        all[REACH + place] = (steps, change);
        all[REACH - 1 - place] = (-steps, change * Window::PER_AHEAD);
        place += 1;
    }
    all
};

/// The plain twin: one cell's windows, read off the board.
#[cfg(test)]
pub fn read(grid: &Grid, point: crate::game::Point) -> [usize; 4] {
    let digit = |point| {
        let stone = Color::BOTH.into_iter().find(|&color| grid.holds(point, color));
        stone.map(|color| color as Digit + 1).or(grid.is_empty(point).then_some(0))
    };
    referee::LINES.map(|way| {
        let empty = if way.0 != 0 && way.1 != 0 { EMPTY_DIAGONAL } else { 0 };
        let middle = if grid.is_empty(point) { empty } else { digit(point).unwrap() };
        let ray = |sign: i32| Ray::new((1..=4).map_while(|it| digit(point.step(way, sign * it))));
        Window { middle, ahead: ray(1), behind: ray(-1) }.number().into()
    })
}

//! The windows of every cell of a board, as stones come and go.

use super::window::{Digit, REACH, Ray, Window};
use crate::engine::board::{ByCell, Cell};
use crate::game::{Color, Grid, Stone, referee};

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
        let window = |line: u32| usize::from((self.windows >> (16 * line)) as u16);
        [window(0), window(1), window(2), window(3)]
    }
}

/// A stone adds new versions of the cells that see it, and taking it back only drops them.
pub struct Windows {
    versions: Vec<Version>,
    /// The place of each cell's latest version.
    latest: ByCell<u16>,
    /// How many cells each one sees before a wall: ahead on the four lines, and then behind.
    sight: ByCell<[u8; 8]>,
}

impl Windows {
    /// The most cells that see one stone, its own included.
    pub const STAR: usize = 1 + 8 * REACH;

    /// The board without its stones. Dead stones stay, as walls.
    pub fn empty(grid: &Grid) -> Self {
        let in_play = |point| grid.size().contains(point) && grid.get(point) != Some(Stone::Dead);
        let mut all = Self { versions: Vec::new(), latest: <_>::default(), sight: <_>::default() };
        for point in grid.size().points().filter(|&point| in_play(point)) {
            let (cell, replaces) = (Cell::of(point), all.versions.len() as u16);
            let mut windows = 0;
            for (line, way) in referee::LINES.into_iter().enumerate() {
                let [ahead, behind] = [1, -1].map(|sign| {
                    (1..=REACH as i32).take_while(|it| in_play(point.step(way, sign * it))).count()
                });
                (all.sight[cell][line], all.sight[cell][line + 4]) = (ahead as u8, behind as u8);
                let (ahead, behind) = (Ray::empty(ahead), Ray::empty(behind));
                windows |= u64::from(Window { middle: 0, ahead, behind }.number()) << (16 * line);
            }
            all.latest[cell] = replaces;
            all.versions.push(Version { windows, cell, replaces });
        }
        all
    }

    /// Oldest first.
    #[inline(always)]
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    #[inline(always)]
    pub fn latest(&self, cell: Cell) -> usize {
        self.latest[cell].into()
    }

    /// Adds a stone that will not be taken back, and so needs no new versions.
    pub fn set_up(&mut self, stone: Cell, color: Color) {
        for_each_change(stone, self.sight[stone], color, |cell, change| {
            self.versions[usize::from(self.latest[cell])].windows += change;
        });
    }

    #[inline(always)]
    pub fn place(&mut self, stone: Cell, color: Color) {
        let mut len = self.versions.len();
        self.versions.extend_from_slice(&[Version::default(); Self::STAR]);
        let (versions, latest) = (&mut self.versions[..], &mut self.latest);
        for_each_change(
            stone,
            self.sight[stone],
            color,
            #[inline(always)]
            |cell, change| {
                let replaces = std::mem::replace(&mut latest[cell], len as u16);
                let windows = versions[usize::from(replaces)].windows + change;
                versions[len] = Version { windows, cell, replaces };
                len += 1;
            },
        );
        self.versions.truncate(len);
    }

    /// Goes back to when there were that many versions.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        for version in self.versions[len..].iter().rev() {
            self.latest[version.cell] = version.replaces;
        }
        self.versions.truncate(len);
    }
}

/// Visits each cell that sees a stone, with what the stone adds to its windows.
#[inline(always)]
fn for_each_change(stone: Cell, sight: [u8; 8], color: Color, mut visit: impl FnMut(Cell, u64)) {
    let digit = u64::from(color as Digit + 1);
    visit(stone, digit * u64::from(Window::PER_MIDDLE) * 0x0001_0001_0001_0001);
    for (heading, seen) in sight.into_iter().enumerate() {
        let (right, up) = referee::LINES[heading % 4];
        // The cells ahead of the stone have it behind them.
        let (sign, unit) = if heading < 4 { (1, 1) } else { (-1, Window::PER_AHEAD) };
        let step = sign * (right + up * Cell::ROW as i32);
        let (mut index, mut change) =
            (stone.index() as i32, (digit * u64::from(unit)) << (16 * (heading % 4)));
        for place in 0..REACH as u8 {
            if place < seen {
                index += step;
                visit(Cell::from_bits(index as u32), change);
                change *= 3;
            }
        }
    }
}

/// The plain twin: one cell's windows, read off the board.
#[cfg(test)]
pub fn read(grid: &Grid, point: crate::game::Point) -> [usize; 4] {
    let digit = |point| {
        let stone = Color::BOTH.into_iter().find(|&color| grid.holds(point, color));
        stone.map(|color| color as Digit + 1).or(grid.is_empty(point).then_some(0))
    };
    referee::LINES.map(|way| {
        let ray = |sign: i32| Ray::new((1..=4).map_while(|it| digit(point.step(way, sign * it))));
        Window { middle: digit(point).unwrap(), ahead: ray(1), behind: ray(-1) }.number().into()
    })
}

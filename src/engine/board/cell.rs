use std::fmt;
use std::ops::{Index, IndexMut};

use crate::game::Point;

/// A point as an index: 32 cells to a row, whatever the size of the board.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    pub const BITS: u32 = 10;
    pub const COUNT: usize = 1 << Self::BITS;
    pub const ROW: i16 = 32;

    /// The cell in the low ten bits.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self((bits % Self::COUNT as u32) as u16)
    }

    /// The cell of a point that lies on the board.
    pub const fn of(point: Point) -> Self {
        Self::from_bits((point.row() * Self::ROW as i32 + point.column()) as u32)
    }

    pub const fn point(self) -> Point {
        Point::new(self.column() as i32, self.row() as i32)
    }

    /// The remainder changes nothing, but shows the compiler that no bounds check is needed.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Self::COUNT
    }

    #[inline]
    pub const fn column(self) -> usize {
        self.index() % Self::ROW as usize
    }

    #[inline]
    pub const fn row(self) -> usize {
        self.index() / Self::ROW as usize
    }

    /// Another cell by the difference of their indices. Stepping off the board gives a cell that
    /// is on no board, as long as the step is of six cells at most.
    #[inline]
    pub const fn offset(self, offset: i16) -> Self {
        Self(self.0.wrapping_add_signed(offset) % Self::COUNT as u16)
    }

    /// Columns to the right and rows up, from this cell to another.
    #[inline]
    pub const fn way_to(self, other: Self) -> (i32, i32) {
        (other.column() as i32 - self.column() as i32, other.row() as i32 - self.row() as i32)
    }

    /// Whether one five could hold both cells.
    #[inline]
    pub const fn shares_a_five_with(self, other: Self) -> bool {
        let (right, up) = self.way_to(other);
        let (right, up) = (right.abs(), up.abs());
        (right == 0 || up == 0 || right == up) && right < 5 && up < 5
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}

/// One of the four lines through a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
    Rising,
    Falling,
}

impl Axis {
    pub const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// The difference in index of one step ahead.
    #[inline]
    pub const fn step(self) -> i16 {
        [1, Cell::ROW, 1 + Cell::ROW, 1 - Cell::ROW][self as usize]
    }

    /// How many steps ahead on this line `to` lies from `from`, if it lies on it.
    pub fn steps(self, from: Cell, to: Cell) -> Option<i32> {
        let (right, up) = from.way_to(to);
        match self {
            Self::Row => (up == 0).then_some(right),
            Self::Column => (right == 0).then_some(up),
            Self::Rising => (up == right).then_some(right),
            Self::Falling => (up == -right).then_some(right),
        }
    }
}

/// One value for each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByCell<T>([T; Cell::COUNT]);

impl<T: Copy + Default> Default for ByCell<T> {
    fn default() -> Self {
        Self([T::default(); Cell::COUNT])
    }
}

impl<T> Index<Cell> for ByCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for ByCell<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

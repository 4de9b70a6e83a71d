use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign};

use super::Cell;
use crate::engine::simd;
use crate::game::Size;

/// A bitboard: a word for each row, a bit for each column.
#[derive(Clone, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct CellSet {
    pub(super) rows: [u32; 32],
}

impl CellSet {
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.rows[cell.row()] >> cell.column() & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.rows[cell.row()] |= 1 << cell.column();
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, member: bool) {
        let row = &mut self.rows[cell.row()];
        *row = *row & !(1 << cell.column()) | u32::from(member) << cell.column();
    }

    #[inline]
    pub fn toggle(&mut self, cell: Cell) {
        self.rows[cell.row()] ^= 1 << cell.column();
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        simd::nonzero_lanes(&self.rows) == 0
    }

    /// As the iterator's, in loops that compile tighter for a large set.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Cell)) {
        for (pair, rows) in
            self.rows[..Size::MAX_SIDE as usize].as_chunks::<2>().0.iter().enumerate()
        {
            let mut bits = u64::from(rows[0]) | u64::from(rows[1]) << 32;
            while bits != 0 {
                visit(Cell::from_bits(64 * pair as u32 + bits.trailing_zeros()));
                bits &= bits - 1;
            }
        }
    }

    #[inline]
    pub fn iter(&self) -> Cells<'_> {
        Cells { rows: &self.rows, rows_left: simd::nonzero_lanes(&self.rows), bits: 0, first: 0 }
    }
}

/// The cells of a set, from the bottom row up.
pub struct Cells<'a> {
    rows: &'a [u32; 32],
    rows_left: u32,
    /// What is left of two rows. Taking them in pairs halves the mispredicted branches.
    bits: u64,
    first: u32,
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.bits == 0 {
            if self.rows_left == 0 {
                return None;
            }
            let row = (self.rows_left.trailing_zeros() & 30) as usize;
            self.rows_left &= !(3 << row);
            self.bits = u64::from(self.rows[row]) | u64::from(self.rows[row + 1]) << 32;
            self.first = row as u32 * 32;
        }
        let cell = Cell::from_bits(self.first + self.bits.trailing_zeros());
        self.bits &= self.bits - 1;
        Some(cell)
    }
}

impl BitOrAssign<&Self> for CellSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.rows.iter_mut().zip(&other.rows).for_each(|(row, other)| *row |= other);
    }
}

impl BitAndAssign<&Self> for CellSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.rows.iter_mut().zip(&other.rows).for_each(|(row, other)| *row &= other);
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        set.extend(cells);
        set
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

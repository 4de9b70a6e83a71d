//! Both players' patterns on every cell, and their incremental update.

use super::cell::Axis;
use super::tally::Tally;
use super::{Cell, CellSet, Pattern, PatternTable, Shape};
use crate::engine::simd::{Flips, Slot, Sums};
use crate::game::{ByColor, Color};

/// The index distance to the farthest cell of a star. With this much room around the board, a star
/// is updated whole; its cells that are off the board or taken are flipped by nothing.
const MARGIN: usize = 5 * Axis::Rising.step() as usize;

/// The cells around a stone, which is at [`MARGIN`].
type Star = [[Slot; 2]; 2 * MARGIN + 1];

/// The way from a stone to the cell at a place, from 0, along a heading.
#[inline(always)]
pub const fn offset(heading: usize, place: usize) -> i16 {
    let steps = place as i16 + 1;
    Axis::ALL[heading % 4].step() * if heading < 4 { steps } else { -steps }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Patterns {
    cells: [[Slot; 2]; Cell::COUNT + 2 * MARGIN],
    pub tallies: ByColor<Tally>,
    /// The cells with a four, a five or an overline on some line.
    pub fours: ByColor<CellSet>,
}

/// What a stone changed, so that taking it back looks nothing up.
#[derive(Clone, Default)]
pub struct Journal {
    pub flips: Flips,
    tallies: ByColor<Tally>,
    under_stone: [Slot; 2],
}

impl Patterns {
    pub fn new() -> Self {
        Self {
            cells: [Default::default(); _],
            tallies: ByColor::default(),
            fours: ByColor::default(),
        }
    }

    #[inline]
    pub fn get(&self, color: Color, cell: Cell) -> Pattern {
        Pattern(self.cells[MARGIN + cell.index()][color as usize].index())
    }

    /// Gives its pattern to a cell that had none.
    pub fn add(&mut self, color: Color, cell: Cell, pattern: Pattern, table: &PatternTable) {
        let slot = Slot::new(pattern.0);
        self.cells[MARGIN + cell.index()][color as usize] = slot;
        self.tallies[color].0 += slot.of(table.tallies(color));
        self.check_four(color, cell);
    }

    /// Brings one cell of `fours` up to date.
    #[inline(always)]
    pub fn check_four(&mut self, color: Color, cell: Cell) {
        let has_four = self.get(color, cell).reaches(Shape::Four);
        self.fours[color].set(cell, has_four);
    }

    /// Follows a stone whose flips are in the journal. Visiting all 32 cells of its star in straight
    /// code is quicker than picking out those that change.
    #[inline(always)]
    pub fn apply(&mut self, stone: Cell, table: &PatternTable, journal: &mut Journal) {
        let tables = [table.tallies(Color::Black), table.tallies(Color::White)];
        let mut sums = [self.tallies.0[0].0, self.tallies.0[1].0];
        journal.tallies = self.tallies;
        let (star, flips) = (self.star(stone), &journal.flips);
        journal.under_stone = std::mem::take(&mut star[MARGIN]);
        sums[0] -= journal.under_stone[0].of(tables[0]);
        sums[1] -= journal.under_stone[1].of(tables[1]);
        for_each_heading!(|heading| flip_ray(apart(star), heading, flips, tables, &mut sums));
        self.tallies = ByColor([Tally(sums[0]), Tally(sums[1])]);
        self.fours.0.iter_mut().for_each(|fours| fours.set(stone, false));
    }

    /// Flips one colour's fifth cells, and with `SUM` its totals too.
    #[inline(always)]
    pub fn flip_fifths<const SUM: bool>(
        &mut self,
        color: Color,
        stone: Cell,
        table: &PatternTable,
        journal: &Journal,
    ) {
        let (table, mut sum) = (table.tallies(color), self.tallies[color].0);
        let star = self.star(stone);
        for (heading, &flip) in journal.flips.fifth[color as usize].iter().enumerate() {
            let slot =
                &mut star[MARGIN.wrapping_add_signed(offset(heading, 4).into())][color as usize];
            sum -= slot.of(table);
            *slot ^= flip;
            sum += slot.of(table);
        }
        if SUM {
            self.tallies[color].0 = sum;
        }
    }

    #[inline(always)]
    pub fn revert(&mut self, stone: Cell, journal: &Journal) {
        let star = self.star(stone);
        for_each_heading!(|heading| unflip_ray(apart(star), heading, &journal.flips));
        star[MARGIN] = journal.under_stone;
        self.tallies = journal.tallies;
        self.check_four(Color::Black, stone);
        self.check_four(Color::White, stone);
    }

    #[inline(always)]
    fn star(&mut self, stone: Cell) -> &mut Star {
        self.cells[stone.index()..].first_chunk_mut().expect("the margins leave room")
    }
}

/// Gives a ray an address register of its own. Four rows are 1 KB, and AMD's processors stall on a
/// load from the same register as a recent store, if their offsets differ by a multiple of that.
#[inline(always)]
fn apart(star: &mut Star) -> &mut Star {
    std::hint::black_box(star)
}

/// Spelled out, so that every offset is a constant whatever the compiler thinks of the loop.
macro_rules! for_each_heading {
    (|$heading:ident| $body:expr) => { for_each_heading!($heading, $body, 0 1 2 3 4 5 6 7) };
    ($heading:ident, $body:expr, $($value:literal)*) => {{ $({ let $heading = $value; $body; })* }};
}
use for_each_heading;

#[inline(always)]
fn flip_ray(
    star: &mut Star,
    heading: usize,
    flips: &Flips,
    tables: [&[Sums; Pattern::COUNT]; 2],
    sums: &mut [Sums; 2],
) {
    for place in 0..4 {
        let slots = &mut star[MARGIN.wrapping_add_signed(offset(heading, place).into())];
        let old = *slots;
        Slot::flip_pair(slots, flips.near[heading][place]);
        for color in 0..2 {
            sums[color] -= old[color].of(tables[color]);
            sums[color] += slots[color].of(tables[color]);
        }
    }
}

#[inline(always)]
fn unflip_ray(star: &mut Star, heading: usize, flips: &Flips) {
    for place in 0..4 {
        let slots = &mut star[MARGIN.wrapping_add_signed(offset(heading, place).into())];
        Slot::flip_pair(slots, flips.near[heading][place]);
    }
}

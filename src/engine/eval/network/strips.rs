//! The strips of a board. A player's strip is a stretch of a line with room for a five: it ends at a
//! wall or at a stone of the opponent. Only cells of one strip can work together on that line.

use crate::engine::board::{Axis, Board, ByCell, Cell, Lines};
use crate::engine::simd::STRIP_FEATURES;
use crate::game::{Color, Grid};

/// The least cells of a strip.
const FIVE: i32 = 5;

/// One of a colour's strips. It holds the offset of its sum in bytes, which spares the accumulator
/// a shift and a bounds check at each use. The default stands for no strip, and has the number 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StripId(u16);

impl StripId {
    #[inline(always)]
    fn new(number: usize) -> Self {
        Self((number * STRIP_FEATURES) as u16)
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.offset() / STRIP_FEATURES
    }

    #[inline(always)]
    pub fn offset(self) -> usize {
        self.0.into()
    }
}

/// For each line through a cell, Black's strip and White's.
pub type Through = [[StripId; 2]; 4];

/// The cells that a stone has cut off one strip, and made another of.
#[derive(Clone, Copy)]
pub struct Split {
    pub from: StripId,
    pub to: StripId,
    pub line: usize,
    stone: Cell,
    step: i16,
    len: i16,
}

impl Split {
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..self.len + 1).map(move |steps| self.stone.offset(steps * self.step))
    }
}

/// Each colour numbers its strips by itself. The numbers depend on the order of the moves.
pub struct Strips {
    lines: Lines,
    /// A cell that has lost its room on a line keeps its old strip there, and gives it nothing.
    through: ByCell<Through>,
    /// For each colour, the next number to give out.
    counts: [usize; 2],
    splits: Vec<Split>,
}

impl Strips {
    /// More numbers than the largest board can use.
    pub const MOST: usize = 512;

    /// The board without its stones. Dead stones stay, as walls.
    pub fn empty(grid: &Grid) -> Self {
        let lines = Lines::new(grid.points_in_play().map(Cell::of));
        let (mut through, mut count) = (ByCell::<Through>::default(), 1);
        for cell in grid.points_in_play().map(Cell::of) {
            for (line, axis) in Axis::ALL.into_iter().enumerate() {
                let [ahead, behind] = lines.room(cell, axis, Color::Black);
                if behind == 0 && ahead + 1 >= FIVE {
                    for steps in 0..=ahead as i16 {
                        through[cell.offset(steps * axis.step())][line] = [StripId::new(count); 2];
                    }
                    count += 1;
                }
            }
        }
        Self { lines, through, counts: [count; 2], splits: Vec::new() }
    }

    /// Every strip has a lower number.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.counts[0].max(self.counts[1])
    }

    /// Where a cell's shares go.
    #[inline(always)]
    pub fn through(&self, cell: Cell) -> &Through {
        &self.through[cell]
    }

    /// The strips in which a stone on an empty cell could be part of a five.
    #[inline(always)]
    pub fn live(&self, board: &Board, cell: Cell) -> Through {
        let patterns = [board.pattern(Color::Black, cell), board.pattern(Color::White, cell)];
        let mut live = self.through[cell];
        for (lane, strip) in live.as_flattened_mut().iter_mut().enumerate() {
            strip.0 &= if patterns[lane % 2].is_dead(Axis::ALL[lane / 2]) { 0 } else { u16::MAX };
        }
        live
    }

    /// Splits each of the opponent's strips that has room on both sides of a new stone.
    #[inline(always)]
    pub fn place(&mut self, stone: Cell, color: Color) -> &[Split] {
        let (view, start) = (color.opponent() as usize, self.splits.len());
        let (mut rooms, mut lines) = ([[0; 2]; 4], 0_u32);
        for (line, axis) in Axis::ALL.into_iter().enumerate() {
            rooms[line] = self.lines.room(stone, axis, color);
            lines |= u32::from(rooms[line][0].min(rooms[line][1]) >= FIVE) << line;
        }
        while lines != 0 {
            let line = lines.trailing_zeros() as usize % 4;
            lines &= lines - 1;
            let ([ahead, behind], step) = (rooms[line], Axis::ALL[line].step());
            let (from, to) = (self.through[stone][line][view], StripId::new(self.counts[view]));
            let (step, len) = (if ahead < behind { step } else { -step }, ahead.min(behind) as i16);
            let split = Split { from, to, line, stone, step, len };
            split.cells().for_each(|cell| self.through[cell][line][view] = to);
            self.counts[view] += 1;
            self.splits.push(split);
        }
        self.lines.toggle(stone, color);
        &self.splits[start..]
    }

    /// Takes back the last stone.
    #[inline(always)]
    pub fn take_back(&mut self, stone: Cell, color: Color) {
        let view = color.opponent() as usize;
        while let Some(split) = self.splits.pop_if(|split| split.stone == stone) {
            split.cells().for_each(|cell| self.through[cell][split.line % 4][view] = split.from);
            self.counts[view] -= 1;
        }
        self.lines.toggle(stone, color);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::engine::board::tests::games::{SIZES, random_game, table};
    use crate::game::referee::LINES;
    use crate::game::{Point, Position, Rule, Size};

    /// The plain twin: the first point of a colour's strip through an empty point, if it has one.
    fn first_point(grid: &Grid, point: Point, line: usize, color: Color) -> Option<Point> {
        let is_room = |point: &Point| grid.is_empty(*point) || grid.holds(*point, color);
        let room =
            |sign| (1..).map(move |it| point.step(LINES[line], sign * it)).take_while(is_room);
        let len = 1 + room(1).count() + room(-1).count();
        (len >= FIVE as usize).then(|| room(-1).last().unwrap_or(point))
    }

    fn assert_agrees(strips: &Strips, position: &Position, board: &Board) {
        let (mut by_strip, mut by_first) = (HashMap::new(), HashMap::new());
        for point in position.grid().empty_points() {
            for (line, both) in strips.live(board, Cell::of(point)).into_iter().enumerate() {
                for (view, (color, strip)) in Color::BOTH.into_iter().zip(both).enumerate() {
                    let first =
                        first_point(position.grid(), point, line, color).map(|it| (it, line));
                    assert_eq!(first.is_none(), strip == StripId::default(), "{point} {line}");
                    assert_eq!(*by_strip.entry((view, strip.number())).or_insert(first), first);
                    assert_eq!(*by_first.entry((view, first)).or_insert(strip), strip);
                    assert!(strip.number() < strips.count());
                }
            }
        }
    }

    #[test]
    fn two_cells_share_a_strip_just_if_nothing_stands_between_them_and_a_five_fits() {
        let table = table(Rule::Freestyle);
        for ((width, height), seed) in SIZES.into_iter().zip([1, 4].into_iter().cycle()) {
            let game = random_game(Rule::Freestyle, Size::new(width, height).unwrap(), seed);
            let (mut strips, mut stones) = (Strips::empty(game[0].grid()), Vec::new());
            for position in &game {
                let stone = Cell::of(position.moves().last().unwrap().point().unwrap());
                stones.push((stone, position.to_move().opponent()));
                strips.place(stone, position.to_move().opponent());
            }
            for (ply, (position, (stone, color))) in game.iter().zip(stones).enumerate().rev() {
                if ply % 7 == 0 {
                    assert_agrees(&strips, position, &Board::new(position, &table));
                }
                strips.take_back(stone, color);
            }
        }
    }

    #[test]
    fn the_largest_board_has_numbers_for_all_the_strips_that_fit_on_it() {
        let size = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).unwrap();
        let lines = Strips::empty(&Grid::new(size));
        let mut lens = [0; Strips::MOST];
        for strips in size.points().flat_map(|point| *lines.through(Cell::of(point))) {
            lens[strips[0].number()] += 1;
        }
        let most: i32 = lens[1..].iter().map(|len| (len + 1) / (FIVE + 1)).sum();
        assert!((400..Strips::MOST as i32).contains(&most), "{most}");
    }
}

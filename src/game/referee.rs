//! The plain referee: fives and fouls, written straight from the rules with no thought of speed.
//! Each function judges a stone that is already on the grid.

use std::fmt;

use super::{Color, Grid, Point, Rule};

/// One step along a line: columns to the right, and rows up.
pub type Step = (i32, i32);

pub const LINES: [Step; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Why a point is forbidden to Black in renju. Where several apply, the first here is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, on one line or two.
    DoubleFour,
    /// Two threes at once, each of which could legally become an open four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

/// The unbroken stretch of one colour through a stone.
struct Run {
    length: usize,
    /// The two points just past it, which may be off the board.
    ends: [Point; 2],
}

impl Run {
    fn through(grid: &Grid, stone: Point, color: Color, line: Step) -> Self {
        let reach = |way: i32| {
            (1..).take_while(|steps| grid.holds(stone.step(line, way * steps), color)).count()
        };
        let (back, ahead) = (reach(-1), reach(1));
        let ends = [stone.step(line, -1 - back as i32), stone.step(line, 1 + ahead as i32)];
        Self { length: back + 1 + ahead, ends }
    }

    fn wins(&self, grid: &Grid, rule: Rule, color: Color) -> bool {
        let boxed = self.ends.iter().all(|&end| grid.holds(end, color.opponent()));
        rule.run_wins(color, self.length, boxed)
    }
}

/// Whether the stone is part of a winning run.
pub fn is_five(grid: &Grid, rule: Rule, stone: Point, color: Color) -> bool {
    LINES.iter().any(|&line| Run::through(grid, stone, color, line).wins(grid, rule, color))
}

/// The stones of every winning run through the stone; none if it is part of no five.
pub fn five_stones(grid: &Grid, rule: Rule, stone: Point, color: Color) -> Vec<Point> {
    let mut stones = Vec::new();
    for line in LINES {
        let run = Run::through(grid, stone, color, line);
        if run.wins(grid, rule, color) {
            stones.extend((1..=run.length as i32).map(|steps| run.ends[0].step(line, steps)));
        }
    }
    stones.sort();
    stones.dedup();
    stones
}

/// The renju foul that a black stone commits. The grid is left as it was found.
pub fn foul(grid: &mut Grid, stone: Point) -> Option<Foul> {
    if is_five(grid, Rule::Renju, stone, Color::Black) {
        None
    } else if LINES.iter().any(|&line| black_run(grid, stone, line).length > 5) {
        Some(Foul::Overline)
    } else if LINES.iter().map(|&line| count_fours(grid, stone, line)).sum::<usize>() >= 2 {
        Some(Foul::DoubleFour)
    } else if is_double_three(grid, stone) {
        Some(Foul::DoubleThree)
    } else {
        None
    }
}

fn black_run(grid: &Grid, stone: Point, line: Step) -> Run {
    Run::through(grid, stone, Color::Black, line)
}

/// The empty points that would lengthen the stone's run to an exact five.
fn five_points(grid: &mut Grid, stone: Point, line: Step) -> usize {
    let ends = black_run(grid, stone, line).ends;
    let completes = |&end: &Point| {
        grid.is_empty(end)
            && grid.trying(end, Color::Black, |grid| black_run(grid, stone, line).length == 5)
    };
    ends.into_iter().filter(completes).count()
}

fn is_open_four(grid: &mut Grid, stone: Point, line: Step) -> bool {
    black_run(grid, stone, line).length == 4 && five_points(grid, stone, line) == 2
}

/// An open four has two five points but is one four.
fn count_fours(grid: &mut Grid, stone: Point, line: Step) -> usize {
    if is_open_four(grid, stone, line) { 1 } else { five_points(grid, stone, line) }
}

/// The points that would make an open four of the stone's run, legal or not.
fn open_four_points(grid: &mut Grid, stone: Point, line: Step) -> Vec<Point> {
    let ends = black_run(grid, stone, line).ends;
    let opens = |&end: &Point| {
        grid.is_empty(end) && grid.trying(end, Color::Black, |grid| is_open_four(grid, stone, line))
    };
    ends.into_iter().filter(opens).collect()
}

fn is_double_three(grid: &mut Grid, stone: Point) -> bool {
    let threes = LINES.map(|line| open_four_points(grid, stone, line));
    // With one three at most there is nothing to look into, which keeps the recursion short.
    if threes.iter().filter(|points| !points.is_empty()).count() < 2 {
        return false;
    }
    let mut makes_it_real = |&point: &Point| {
        grid.trying(point, Color::Black, |grid| {
            !is_five(grid, Rule::Renju, point, Color::Black) && foul(grid, point).is_none()
        })
    };
    threes.iter().filter(|points| points.iter().any(&mut makes_it_real)).count() >= 2
}

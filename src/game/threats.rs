//! The fours and threes that stand on a board, found by asking the referee what would be five.

use super::referee::{self, LINES, Step};
use super::{Color, Grid, Point, Position, Rule};

/// The farthest that a stone bears on a five through another.
const REACH: i32 = 5;

/// Stones on one line that threaten to become five, or an open four.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    /// The stones that make the threat.
    pub stones: Vec<Point>,
    /// Where one more stone carries out the threat.
    pub points: Vec<Point>,
}

/// One player's threats. A game that is over has none.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Threats {
    /// Stones that one more turns into a five.
    pub fours: Vec<Threat>,
    /// Only those that a legal move turns into a four which no one stone stops.
    pub threes: Vec<Threat>,
}

impl Threats {
    /// That player's threats, whoever is to move.
    pub fn of(position: &Position, color: Color) -> Self {
        let mut threats = Self::default();
        if position.outcome().is_some() {
            return threats;
        }
        let mut grid = position.grid().clone();
        let empty: Vec<_> = grid.empty_points().collect();
        for step in LINES {
            let line = Line { rule: position.rule(), color, step };
            let fours = line.fours(&mut grid, empty.iter().copied());
            let mut threes = Vec::new();
            for &point in &empty {
                let Some(stones) = line.three_opened_by(&mut grid, point) else { continue };
                let is_legal = !line.rule.has_fouls(color) || position.foul_at(point).is_none();
                if is_legal && !fours.iter().any(|four| is_within(&stones, &four.stones)) {
                    add(&mut threes, stones, point);
                }
            }
            threats.fours.extend(fours);
            threats.threes.extend(threes);
        }
        threats
    }
}

/// One direction of the board, as one player sees it.
#[derive(Clone, Copy)]
struct Line {
    rule: Rule,
    color: Color,
    step: Step,
}

impl Line {
    fn around(self, point: Point) -> impl Iterator<Item = Point> {
        (-REACH..=REACH).map(move |steps| point.step(self.step, steps))
    }

    /// The stones with which an empty point would make five.
    fn four_of(self, grid: &mut Grid, point: Point) -> Option<Vec<Point>> {
        let fives = |grid: &mut Grid| referee::five_stones(grid, self.rule, point, self.color);
        let mut stones = grid.is_empty(point).then(|| grid.trying(point, self.color, fives))?;
        stones.retain(|&stone| stone != point && self.around(point).any(|near| near == stone));
        (!stones.is_empty()).then_some(stones)
    }

    fn fours(self, grid: &mut Grid, points: impl Iterator<Item = Point>) -> Vec<Threat> {
        let mut fours = Vec::new();
        for point in points {
            if let Some(stones) = self.four_of(grid, point) {
                add(&mut fours, stones, point);
            }
        }
        fours
    }

    /// Under caro a block at one end may box in the five at the other.
    fn is_open(self, grid: &mut Grid, four: &Threat) -> bool {
        four.points.iter().all(|&block| {
            grid.trying(block, self.color.opponent(), |grid| {
                four.points.iter().any(|&point| self.four_of(grid, point).is_some())
            })
        })
    }

    /// The stones with which an empty point would make an open four.
    fn three_opened_by(self, grid: &mut Grid, point: Point) -> Option<Vec<Point>> {
        grid.trying(point, self.color, |grid| {
            let mut fours = self.fours(grid, self.around(point)).into_iter();
            let four = fours.find(|it| it.stones.contains(&point) && self.is_open(grid, it))?;
            Some(four.stones.into_iter().filter(|&stone| stone != point).collect())
        })
    }
}

fn is_within(some: &[Point], all: &[Point]) -> bool {
    some.iter().all(|stone| all.contains(stone))
}

/// Where long runs win, one threat may be carried out with more stones at one end than the other.
fn add(threats: &mut Vec<Threat>, stones: Vec<Point>, point: Point) {
    let is_same =
        |it: &&mut Threat| is_within(&it.stones, &stones) || is_within(&stones, &it.stones);
    match threats.iter_mut().find(is_same) {
        Some(threat) => {
            threat.stones.retain(|stone| stones.contains(stone));
            threat.points.push(point);
        }
        None => threats.push(Threat { stones, points: vec![point] }),
    }
}

//! Stones and their runs, stored in the plainest way that needs no edge.

use std::collections::BTreeMap;

use super::{Color, Rules};
use crate::game::Point;
use crate::game::referee::{LINES, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stones {
    pub rules: Rules,
    pub colors: BTreeMap<Point, Color>,
}

impl Stones {
    pub fn get(&self, point: Point) -> Option<Color> {
        self.colors.get(&point).copied()
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.rules.contains(point) && self.get(point).is_none()
    }

    pub fn is_full(&self) -> bool {
        self.rules.size().is_some_and(|size| self.colors.len() == size.area())
    }

    pub fn of(&self, color: Color) -> impl Iterator<Item = Point> {
        self.colors.iter().filter(move |(_, held)| **held == color).map(|(&point, _)| point)
    }

    /// Whether a stone of that colour on the point is, or would be, part of a winning run.
    pub fn wins(&self, point: Point, color: Color) -> bool {
        let length =
            |line| 1 + self.reach(point, color, line, -1) + self.reach(point, color, line, 1);
        LINES.into_iter().any(|line| length(line) as usize >= self.rules.game().run())
    }

    /// The empty points where one stone would win.
    pub fn winning_points(&self, color: Color) -> Vec<Point> {
        self.winning_ends(self.of(color), color)
    }

    /// The winning points that lie just past a run through one of those stones.
    pub fn winning_ends(
        &self,
        stones: impl IntoIterator<Item = Point>,
        color: Color,
    ) -> Vec<Point> {
        let ways = || LINES.into_iter().flat_map(|line| [(line, -1), (line, 1)]);
        let ends = |stone: Point| {
            ways().map(move |(line, way)| {
                stone.step(line, way * (1 + self.reach(stone, color, line, way)))
            })
        };
        let mut points: Vec<_> = stones.into_iter().flat_map(ends).collect();
        points.sort();
        points.dedup();
        points.retain(|&end| self.is_empty(end) && self.wins(end, color));
        points
    }

    /// How many stones of the colour follow the point, one way along a line.
    fn reach(&self, point: Point, color: Color, line: Step, way: i32) -> i32 {
        let holds = |steps: &i32| self.get(point.step(line, way * steps)) == Some(color);
        (1..).take_while(holds).count() as i32
    }
}

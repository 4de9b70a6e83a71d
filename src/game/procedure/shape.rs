//! The symmetries of a position, by which two points are one and the same move.

use crate::game::Symmetry;
use crate::game::{Color, Point, Position};

/// A king's steps from one point to the other.
pub fn distance(one: Point, other: Point) -> i32 {
    let apart = |part: fn(Point) -> i32| part(one).saturating_sub(part(other)).saturating_abs();
    apart(Point::column).max(apart(Point::row))
}

/// The rotations and reflections, each with a shift, that leave every stone on one of its colour.
pub struct Mirrors(Vec<(Symmetry, (i32, i32))>);

impl Mirrors {
    /// Those that also keep the board in its place. The rules forbid offers that these pair.
    pub fn of_board(position: &Position) -> Self {
        let mut mirrors = Self::of_shape(position);
        mirrors.0.retain(|&(_, shift)| shift == (0, 0));
        mirrors
    }

    /// Those about the stones' own centre, which a strict referee may go by.
    pub fn of_shape(position: &Position) -> Self {
        let stones = Color::BOTH.map(|color| position.stones(color).collect::<Vec<_>>());
        let mirror = |symmetry: Symmetry| {
            let image = stones.iter().flatten().map(|&stone| symmetry.apply(stone)).min();
            let shift = match (stones.iter().flatten().min(), image) {
                (Some(to), Some(from)) => (to.column() - from.column(), to.row() - from.row()),
                _ => (0, 0),
            };
            let is_kept = |own: &Vec<Point>| {
                own.iter().all(|&stone| own.contains(&symmetry.apply(stone).step(shift, 1)))
            };
            stones.iter().all(is_kept).then_some((symmetry, shift))
        };
        Self(Symmetry::all(position.size()).filter_map(mirror).collect())
    }

    /// Whether the points are one move. Each point is paired with itself.
    pub fn pair(&self, one: Point, other: Point) -> bool {
        self.0.iter().any(|&(symmetry, shift)| symmetry.apply(one).step(shift, 1) == other)
    }

    /// The first of each family of paired items.
    pub fn distinct<T>(
        &self,
        items: impl IntoIterator<Item = T>,
        point: impl Fn(&T) -> Point,
    ) -> Vec<T> {
        let mut kept = Vec::new();
        for item in items {
            if !kept.iter().any(|earlier| self.pair(point(earlier), point(&item))) {
                kept.push(item);
            }
        }
        kept
    }

    /// The most points that one family can have.
    pub fn order(&self) -> usize {
        self.0.len()
    }
}

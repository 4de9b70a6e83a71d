//! Moves as numbers. The action of a point is `row * width + column`, from 0 at `a1`, and the one
//! after the last point is the pass.

use crate::game::{Move, Point, Size};

/// How many actions a board has.
pub const fn count(size: Size) -> usize {
    size.area() + 1
}

pub const fn pass(size: Size) -> usize {
    size.area()
}

/// The action of a move, unless that is off the board.
pub fn of_move(size: Size, played: Move) -> Option<usize> {
    match played.point() {
        Some(point) => size.contains(point).then(|| of_point(size, point)),
        None => Some(pass(size)),
    }
}

/// The move of an action, unless the board has no such action.
pub fn to_move(size: Size, action: usize) -> Option<Move> {
    match action.cmp(&pass(size)) {
        std::cmp::Ordering::Less => Some(point(size, action).into()),
        std::cmp::Ordering::Equal => Some(Move::Pass),
        std::cmp::Ordering::Greater => None,
    }
}

#[inline]
pub(super) const fn of_point(size: Size, point: Point) -> usize {
    (point.row() * size.width() + point.column()) as usize
}

#[inline]
pub(super) const fn point(size: Size, action: usize) -> Point {
    Point::new(action as i32 % size.width(), action as i32 / size.width())
}

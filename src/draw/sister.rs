//! The positions of the sister games as figures.

use std::ops::Range;

use super::{Figure, Frame, StoneColor};
use crate::game::Point;
use crate::game::sister::{Color, Position};

/// The view of the unbounded board has this many lines at least and at most, and where it can,
/// leaves this many round the stones.
const VIEW_LINES: (i32, i32) = (15, 25);
const VIEW_MARGIN: i32 = 3;

impl From<Color> for StoneColor {
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
            Color::Red => Self::Red,
        }
    }
}

impl From<&Position> for Figure {
    fn from(position: &Position) -> Self {
        let mut figure = Self::empty(frame(position));
        let seen = position.stones().filter(|&(point, _)| figure.frame.contains(point));
        figure.stones = seen.map(|(point, color)| (point, color.into())).collect();
        figure.last.extend(position.turns().last().into_iter().flat_map(|turn| turn.points()));
        figure.five = position.winning_stones();
        figure
    }
}

/// The board, or a view of the last stone and those that can be seen with it.
pub(super) fn frame(position: &Position) -> Frame {
    if let Some(size) = position.rules().size() {
        return size.into();
    }
    let last = position.turns().last().map(|turn| turn.stone);
    let focus = last.or(position.stones().next().map(|(point, _)| point));
    let focus = focus.unwrap_or(position.rules().centre());
    let apart = |point: Point| {
        (point.column() - focus.column()).abs().max((point.row() - focus.row()).abs())
    };
    let near =
        || position.stones().map(|(at, _)| at).filter(|&at| apart(at) < VIEW_LINES.1 - VIEW_MARGIN);
    let lines = |axis: fn(Point) -> i32| {
        let ends = near().map(axis).min().zip(near().map(axis).max());
        view(axis(focus), ends.unwrap_or((axis(focus), axis(focus))))
    };
    Frame { columns: lines(Point::column), rows: lines(Point::row), unbounded: true }
}

/// The lines that are centred on the stones, as far as the focus allows.
fn view(focus: i32, (low, high): (i32, i32)) -> Range<i32> {
    let count = (high - low + 1 + 2 * VIEW_MARGIN).clamp(VIEW_LINES.0, VIEW_LINES.1);
    let start = low.midpoint(high) - count / 2;
    let start = start.clamp(focus + VIEW_MARGIN + 1 - count, focus - VIEW_MARGIN);
    start..start + count
}

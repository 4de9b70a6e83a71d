//! What a diagram shows, apart from how it is drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::game::{Color, Move, Outcome, Point, Position, Size, referee};

/// The colour of a drawn stone. Red belongs to the sister games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Black,
    White,
    Red,
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

/// The part of the plane that is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    /// A window on a board with no edge, whose points are pairs of signed numbers.
    pub unbounded: bool,
}

impl From<Size> for Frame {
    fn from(size: Size) -> Self {
        Self { columns: 0..size.width(), rows: 0..size.height(), unbounded: false }
    }
}

impl Frame {
    pub fn contains(&self, point: Point) -> bool {
        self.columns.contains(&point.column()) && self.rows.contains(&point.row())
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.columns.clone().flat_map(|x| self.rows.clone().map(move |y| Point::new(x, y)))
    }

    pub fn column_name(&self, column: i32) -> String {
        let letter = ('a'..='z').nth(column as usize).filter(|_| !self.unbounded);
        letter.map_or_else(|| column.to_string(), String::from)
    }

    pub fn row_name(&self, row: i32) -> String {
        (row + i32::from(!self.unbounded)).to_string()
    }

    /// The marks that guide the eye: the middle, and on a large board the corners' fourth lines.
    pub fn is_star(&self, point: Point) -> bool {
        if self.unbounded {
            return point == Point::new(0, 0);
        }
        let axes = [(point.column(), self.columns.end), (point.row(), self.rows.end)];
        axes.iter().all(|&(at, side)| 2 * at + 1 == side)
            || axes.iter().all(|&(at, side)| side >= 13 && (at == 3 || at == side - 4))
    }
}

/// Stones and marks on a frame.
#[derive(Clone, Debug)]
pub struct Figure {
    pub frame: Frame,
    pub stones: BTreeMap<Point, Paint>,
    /// A few characters on a stone, or on an empty point.
    pub labels: BTreeMap<Point, String>,
    /// The stones of the last turn.
    pub last: Vec<Point>,
    /// The stones that won.
    pub five: Vec<Point>,
    pub fouls: Vec<Point>,
}

impl Figure {
    pub fn empty(frame: Frame) -> Self {
        let (stones, labels) = (BTreeMap::new(), BTreeMap::new());
        Self { frame, stones, labels, last: Vec::new(), five: Vec::new(), fouls: Vec::new() }
    }

    /// A position with its last move, and its fouls or its five.
    pub fn new(position: &Position) -> Self {
        let stones_of = |color| position.stones(color).map(move |point| (point, color.into()));
        let mut figure = Self::empty(position.size().into());
        figure.stones.extend(Color::BOTH.into_iter().flat_map(stones_of));
        figure.last.extend(position.moves().last().and_then(|played| played.point()));
        figure.five = five(position);
        if position.outcome().is_none() {
            figure.fouls.extend(position.fouls().map(|(point, _)| point));
        }
        figure
    }

    /// The position at the end of a line, whose stones are numbered from 1.
    /// The line is cut short at a move that cannot be played.
    pub fn after_line(position: &Position, line: &[impl Into<Move> + Copy]) -> Self {
        let mut end = position.clone();
        let played = line.iter().take_while(|&&played| end.play(played).is_ok()).count();
        let line = &end.moves()[end.moves().len() - played..];
        Self { last: Vec::new(), ..Self::new(&end) }.numbered(line, 1)
    }

    /// Numbers the stones of these moves, counting from `first`. A pass takes a number too.
    #[must_use]
    pub fn numbered(self, moves: &[Move], first: usize) -> Self {
        let numbers = moves.iter().zip(first..);
        self.marked(numbers.filter_map(|(played, number)| Some((played.point()?, number))))
    }

    /// Puts short ASCII labels on points.
    #[must_use]
    pub fn marked(mut self, marks: impl IntoIterator<Item = (Point, impl ToString)>) -> Self {
        self.labels.extend(marks.into_iter().map(|(point, label)| (point, label.to_string())));
        self
    }
}

/// The stones that won the game, if a five did.
pub fn five(position: &Position) -> Vec<Point> {
    let Some(Outcome::Five(winner)) = position.outcome() else { return Vec::new() };
    let wins = |&stone: &Point| referee::is_five(position.grid(), position.rule(), stone, winner);
    position.stones(winner).filter(wins).collect()
}

//! What a diagram shows, apart from how it is drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::formats::sgf;
use crate::game::{Color, Move, NodeId, Point, Position, Record, Size};

/// The colour of a drawn stone. Red belongs to the sister games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoneColor {
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// A red stone.
    Red,
}

impl From<Color> for StoneColor {
    fn from(color: Color) -> Self {
        if color == Color::Black { Self::Black } else { Self::White }
    }
}

/// A shape on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Mark {
    /// SGF's `TR`.
    Triangle,
    /// SGF's `SQ`.
    Square,
    /// SGF's `CR`, and a move that RenLib marks.
    Circle,
    /// SGF's `MA`.
    Cross,
}

impl Mark {
    const PROPERTIES: [(&str, Self); 4] =
        [("TR", Self::Triangle), ("SQ", Self::Square), ("CR", Self::Circle), ("MA", Self::Cross)];

    /// The shape's name, in lower case.
    pub const fn name(self) -> &'static str {
        ["triangle", "square", "circle", "cross"][self as usize]
    }
}

/// The part of the plane that is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// From left to right.
    pub columns: Range<i32>,
    /// From bottom to top.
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
    /// Whether the point is drawn.
    pub fn contains(&self, point: Point) -> bool {
        self.columns.contains(&point.column()) && self.rows.contains(&point.row())
    }

    /// Every point that is drawn.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.columns.clone().flat_map(|x| self.rows.clone().map(move |y| Point::new(x, y)))
    }

    /// A letter, or a number on the unbounded board.
    #[doc(hidden)]
    pub fn column_name(&self, column: i32) -> String {
        let letter = ('a'..='z').nth(column as usize).filter(|_| !self.unbounded);
        letter.map_or_else(|| column.to_string(), String::from)
    }

    /// The row's number, as a point's name has it.
    #[doc(hidden)]
    pub fn row_name(&self, row: i32) -> String {
        (row + i32::from(!self.unbounded)).to_string()
    }

    /// The marks that guide the eye: the middle, and on a large board the corners' fourth lines.
    pub(crate) fn is_star(&self, point: Point) -> bool {
        if self.unbounded {
            return point == Point::new(0, 0);
        }
        let axes = [(point.column(), self.columns.end), (point.row(), self.rows.end)];
        axes.iter().all(|&(at, side)| 2 * at + 1 == side)
            || axes.iter().all(|&(at, side)| side >= 13 && (at == 3 || at == side - 4))
    }
}

/// Stones and marks on a frame, for [`svg`](super::svg) or [`png`](super::png).
///
/// ```
/// use nacre::draw::{self, Figure, PictureStyle};
/// use nacre::{Point, Position, Rule, Size};
///
/// let mut position = Position::new(Rule::Renju, Size::default());
/// position.play("h8".parse::<Point>()?)?;
/// let figure = Figure::new(&position).marked([("i9".parse()?, "A")]);
/// assert!(draw::svg(&figure, PictureStyle::Print).contains(">A</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// The board, or a window on the unbounded one.
    pub frame: Frame,
    /// The part of the frame that a picture is cut down to. Text shows the whole frame.
    pub(super) crop: Option<Frame>,
    /// The stones by their points.
    pub stones: BTreeMap<Point, StoneColor>,
    /// A few characters on a stone, or on an empty point.
    pub labels: BTreeMap<Point, String>,
    /// Shapes on stones or on empty points. Only pictures show them.
    pub marks: BTreeMap<Point, Mark>,
    /// The stones of the last turn.
    pub last: Vec<Point>,
    /// The stones that won.
    pub five: Vec<Point>,
    /// The points forbidden to Black.
    pub fouls: Vec<Point>,
}

impl Figure {
    /// A board with nothing on it.
    pub fn empty(frame: Frame) -> Self {
        let (stones, labels, marks, last, five, fouls) = Default::default();
        Self { frame, crop: None, stones, labels, marks, last, five, fouls }
    }

    /// A position with its last move, and its fouls or its five.
    pub fn new(position: &Position) -> Self {
        let stones_of = |color| position.stones(color).map(move |point| (point, color.into()));
        let mut figure = Self::empty(position.size().into());
        figure.stones.extend(Color::BOTH.into_iter().flat_map(stones_of));
        figure.last.extend(position.moves().last().and_then(|played| played.point()));
        figure.five = position.five();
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

    /// Adds the labels and marks that a record has at a node.
    #[must_use]
    pub fn annotated(mut self, record: &Record, node: NodeId) -> Self {
        let notes = record.notes(node);
        let moves = record.children(node).chain([node]);
        let hot = moves.filter(|&it| record.notes(it).get("HO").is_some());
        self.marks.extend(hot.filter_map(|it| Some((record.played(it).point()?, Mark::Circle))));
        for (property, mark) in Mark::PROPERTIES {
            let points = notes.values(property).flat_map(|it| sgf::parse_points(it, record.size));
            self.marks.extend(points.flatten().map(|point| (point, mark)));
        }
        self.marks.retain(|&point, _| record.size.contains(point));
        let labels = notes.labels.iter().map(|(at, text)| (*at, printable(text)));
        self.marked(labels.filter(|(_, text)| !text.trim().is_empty()))
    }

    /// Numbers the stones of these moves, counting from `first`. A pass takes a number too, and a
    /// stone with a label or a mark keeps that instead.
    #[must_use]
    pub fn numbered(mut self, moves: &[Move], first: usize) -> Self {
        for (played, number) in moves.iter().zip(first..) {
            if let Some(point) = played.point().filter(|point| !self.marks.contains_key(point)) {
                self.labels.entry(point).or_insert_with(|| number.to_string());
            }
        }
        self
    }

    /// Cuts a picture down to the rectangle between two corners, as far as it lies in the frame.
    #[must_use]
    pub fn cropped(mut self, corner: Point, opposite: Point) -> Self {
        let span = |lines: &Range<i32>, axis: fn(Point) -> i32| {
            let ends = [corner, opposite].map(|it| axis(it).clamp(lines.start, lines.end - 1));
            ends[0].min(ends[1])..ends[0].max(ends[1]) + 1
        };
        let Frame { columns, rows, unbounded } = &self.frame;
        let (columns, rows) = (span(columns, Point::column), span(rows, Point::row));
        self.crop = Some(Frame { columns, rows, unbounded: *unbounded });
        self
    }

    /// Cuts a picture down to all that stands on the board, with two lines around it.
    #[must_use]
    pub fn cropped_to_content(self) -> Self {
        const ROOM: i32 = 2;
        let Self { stones, labels, marks, fouls, .. } = &self;
        let points = || stones.keys().chain(labels.keys()).chain(marks.keys()).chain(fouls);
        let corner = |pick: fn(i32, i32) -> i32| {
            let column = points().map(|it| it.column()).reduce(pick)?;
            Some(Point::new(column, points().map(|it| it.row()).reduce(pick)?))
        };
        match corner(i32::min).zip(corner(i32::max)) {
            Some((low, high)) => self.cropped(low.step((1, 1), -ROOM), high.step((1, 1), ROOM)),
            None => self,
        }
    }

    /// Puts short labels on points. A character that cannot be printed becomes a space.
    #[must_use]
    pub fn marked(mut self, marks: impl IntoIterator<Item = (Point, impl ToString)>) -> Self {
        self.labels
            .extend(marks.into_iter().map(|(point, label)| (point, printable(&label.to_string()))));
        self
    }
}

/// XML has no way to write control characters, and a terminal would obey them.
fn printable(label: &str) -> String {
    label.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
}

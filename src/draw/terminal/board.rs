//! The board in a terminal.

use std::fmt;

use anstyle::{Ansi256Color, Style};

use crate::draw::{Figure, Frame, StoneColor};
use crate::game::{Point, Position};

// Fixed entries of the 256-colour palette, so that no terminal theme can swap the stones' colours.
/// The board's surface.
pub const WOOD: Style = Style::new().bg_color(shade(179));
/// The lines.
pub const GRID: Style = WOOD.fg_color(shade(94));
/// The coordinates.
pub const LABEL: Style = WOOD.fg_color(shade(236));
/// Fouls, and the last move's brackets.
pub const MARK: Style = WOOD.fg_color(shade(160)).bold();
const NOTE: Style = WOOD.fg_color(shade(19)).bold();
/// Behind the stones that won.
pub const FIVE_BACKGROUND: Option<anstyle::Color> = shade(167);

const fn shade(index: u8) -> Option<anstyle::Color> {
    Some(anstyle::Color::Ansi256(Ansi256Color(index)))
}

/// A stone's colour, and that of a number written on it.
pub fn shades(color: StoneColor) -> [Option<anstyle::Color>; 2] {
    match color {
        StoneColor::Black => [16, 231],
        StoneColor::White => [231, 16],
        StoneColor::Red => [124, 231],
    }
    .map(shade)
}

/// How a board is drawn in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// In ASCII, for files and for terminals without colour.
    Plain,
    /// Round stones on a wooden grid.
    Wood,
}

impl Look {
    /// The symbol of a stone.
    pub fn stone(self, color: impl Into<StoneColor>) -> char {
        match (self, color.into()) {
            (Self::Plain, StoneColor::Black) => 'X',
            (Self::Plain, StoneColor::White) => 'O',
            (Self::Plain, StoneColor::Red) => 'R',
            (Self::Wood, _) => '●',
        }
    }

    pub(super) fn foul(self) -> char {
        if self == Self::Plain { '*' } else { '×' }
    }
}

/// A figure in text, with its last move in brackets. Points widen to hold the longest label.
/// The text has terminal styles, which `anstream` removes where they are not wanted.
///
/// ```
/// use nacre::draw::terminal::{Diagram, Look};
/// use nacre::{Position, Rule, Size};
///
/// let position = Position::new(Rule::Renju, Size::default());
/// assert!(Diagram::new(&position, Look::Plain).to_string().contains("a b c d e"));
/// ```
pub struct Diagram {
    figure: Figure,
    look: Look,
    point_width: usize,
    margin: usize,
}

impl Diagram {
    /// A position with its last move, and its fouls or its five.
    pub fn new(position: &Position, look: Look) -> Self {
        Self::of(Figure::new(position), look)
    }

    /// Any figure.
    pub fn of(figure: Figure, look: Look) -> Self {
        let frame = figure.frame.clone();
        let margin = frame.rows.clone().map(|row| frame.row_name(row).len()).fold(3, usize::max);
        let diagram = Self { figure, look, point_width: 1, margin };
        let labels = diagram.figure.labels.keys().map(|&point| diagram.crossing(point).0);
        let names = frame.columns.clone().map(|column| frame.column_name(column));
        let point_width = labels.chain(names).map(|text| text.chars().count()).fold(1, usize::max);
        Self { point_width, ..diagram }
    }

    fn write_columns(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frame = &self.figure.frame;
        let mut names = " ".repeat(self.margin);
        for name in frame.columns.clone().map(|column| frame.column_name(column)) {
            let (before, after) = self.padding(&name);
            names += &format!(" {:before$}{name}{:after$}", "", "");
        }
        match self.look {
            Look::Plain => writeln!(f, "{}", names.trim_end()),
            Look::Wood => writeln!(f, "{LABEL}{names} {:1$}{LABEL:#}", "", self.margin),
        }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: i32) -> fmt::Result {
        let (frame, margin) = (&self.figure.frame, self.margin);
        let name = frame.row_name(row);
        write!(f, "{LABEL}{name:>margin$}{LABEL:#}")?;
        for point in frame.columns.clone().map(|column| Point::new(column, row)) {
            self.write_gap_before(f, point)?;
            self.write_point(f, point)?;
        }
        self.write_gap_before(f, Point::new(frame.columns.end, row))?;
        let margin = if self.look == Look::Wood { margin } else { 0 };
        writeln!(f, "{LABEL}{name:<margin$}{LABEL:#}")
    }

    fn write_gap_before(&self, f: &mut fmt::Formatter<'_>, point: Point) -> fmt::Result {
        let is_last = |point| self.figure.last.contains(&point);
        let (symbol, style) = match (is_last(point.step((1, 0), -1)), is_last(point)) {
            (true, true) => ('|', MARK),
            (true, false) => (']', MARK),
            (false, true) => ('[', MARK),
            (false, false) => (self.line_before(point), GRID),
        };
        write!(f, "{style}{symbol}{style:#}")
    }

    fn write_point(&self, f: &mut fmt::Formatter<'_>, point: Point) -> fmt::Result {
        let (text, style) = self.crossing(point);
        let (before, after) = self.padding(&text);
        if self.figure.labels.contains_key(&point) {
            return write!(f, "{style}{:before$}{text}{:after$}{style:#}", "", "");
        }
        let line = |point, length| self.line_before(point).to_string().repeat(length);
        let (left, right) = (line(point, before), line(point.step((1, 0), 1), after));
        write!(f, "{GRID}{left}{GRID:#}{style}{text}{style:#}{GRID}{right}{GRID:#}")
    }

    /// The room on either side of a text that stands on a point.
    fn padding(&self, text: &str) -> (usize, usize) {
        let room = self.point_width - text.chars().count();
        (room.div_ceil(2), room / 2)
    }

    fn line_before(&self, point: Point) -> char {
        let frame = &self.figure.frame;
        let inside = frame.contains(point) && frame.contains(point.step((1, 0), -1));
        if self.look == Look::Wood && inside { '─' } else { ' ' }
    }

    /// What stands on a point, and its style.
    pub fn crossing(&self, point: Point) -> (String, Style) {
        let Figure { frame, stones, labels, fouls, .. } = &self.figure;
        match (stones.get(&point), labels.get(&point)) {
            (Some(&color), label) => self.stone(point, color, label),
            (None, Some(label)) => (label.clone(), NOTE),
            (None, None) if fouls.contains(&point) => (self.look.foul().into(), MARK),
            (None, None) => {
                let symbol = match (self.look, frame.is_star(point)) {
                    (Look::Plain, true) => '+',
                    (Look::Plain, false) => '.',
                    (Look::Wood, true) => '╋',
                    (Look::Wood, false) => grid_lines(frame, point),
                };
                (symbol.into(), GRID)
            }
        }
    }

    fn stone(&self, point: Point, color: StoneColor, label: Option<&String>) -> (String, Style) {
        let (symbol, [body, ink]) = (self.look.stone(color), shades(color));
        let in_five = self.figure.five.contains(&point);
        match (self.look, label) {
            (Look::Plain, Some(label)) => (format!("{symbol}{label}"), WOOD),
            (Look::Wood, Some(label)) => {
                let style = Style::new().bg_color(body).fg_color(ink);
                (format!("{label:>2}"), if in_five { style.bold().underline() } else { style })
            }
            (_, None) if in_five => (symbol.into(), WOOD.fg_color(body).bg_color(FIVE_BACKGROUND)),
            (_, None) => (symbol.into(), WOOD.fg_color(body)),
        }
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_columns(f)?;
        self.figure.frame.rows.clone().rev().try_for_each(|row| self.write_row(f, row))?;
        self.write_columns(f)
    }
}

/// The box-drawing character of an empty point.
pub fn grid_lines(frame: &Frame, point: Point) -> char {
    const FROM_BOTTOM_LEFT: [[char; 3]; 3] = [['└', '┴', '┘'], ['├', '┼', '┤'], ['┌', '┬', '┐']];
    if frame.unbounded {
        return '┼';
    }
    let third = |at: i32, side: i32| usize::from(at > 0) + usize::from(at == side - 1);
    FROM_BOTTOM_LEFT[third(point.row(), frame.rows.end)][third(point.column(), frame.columns.end)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    fn plain(figure: Figure) -> Vec<String> {
        let text = Diagram::of(figure, Look::Plain).to_string();
        anstream::adapter::strip_str(&text).to_string().lines().map(str::to_owned).collect()
    }

    #[test]
    fn points_widen_for_a_numbered_line_and_its_marks() {
        let mut position = Position::new(Rule::Freestyle, Size::new(5, 5).unwrap());
        position.play(Point::new(0, 0)).unwrap();
        let line = [Point::new(1, 0), Point::new(2, 0)];
        let rows = plain(Figure::after_line(&position, &line).marked([(Point::new(4, 0), 'A')]));
        assert_eq!(rows[5..], ["  1  X O1 X2  .  A 1", "     a  b  c  d  e"]);
    }

    #[test]
    fn a_window_on_the_unbounded_board_has_signed_coordinates() {
        let mut figure = Figure::empty(Frame { columns: -1..2, rows: -1..1, unbounded: true });
        figure.stones.insert(Point::new(-1, -1), StoneColor::Red);
        assert_eq!(plain(figure)[..3], ["    -1  0  1", "  0  .  +  . 0", " -1  R  .  . -1"]);
    }
}

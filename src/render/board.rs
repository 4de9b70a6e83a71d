use std::fmt;

use anstyle::{Ansi256Color, Style};

use crate::rules::{Color, Outcome, Point, Position, Size, Stone, referee};

// Fixed entries of the 256-colour palette, so that no terminal theme can swap the stones' colours.
const WOOD: Style = Style::new().bg_color(shade(179));
const GRID: Style = WOOD.fg_color(shade(94));
const LABEL: Style = WOOD.fg_color(shade(236));
const BLACK: Style = WOOD.fg_color(shade(16));
const WHITE: Style = WOOD.fg_color(shade(231));
const MARK: Style = WOOD.fg_color(shade(160)).bold();
const FIVE_BACKGROUND: Option<anstyle::Color> = shade(167);

const fn shade(index: u8) -> Option<anstyle::Color> {
    Some(anstyle::Color::Ansi256(Ansi256Color(index)))
}

/// How a board is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// In ASCII, for files and for terminals without colour.
    Plain,
    /// Round stones on a wooden grid.
    Wood,
}

impl Look {
    pub(super) fn stone(self, color: Color) -> char {
        match (self, color) {
            (Self::Plain, Color::Black) => 'X',
            (Self::Plain, Color::White) => 'O',
            (Self::Wood, _) => '●',
        }
    }

    pub(super) fn foul(self) -> char {
        if self == Self::Plain { '*' } else { '×' }
    }
}

/// A board with its last move in brackets, and its fouls or its five marked.
pub struct Diagram<'a> {
    position: &'a Position,
    look: Look,
    last: Option<Point>,
    five: Vec<Point>,
}

impl<'a> Diagram<'a> {
    pub fn new(position: &'a Position, look: Look) -> Self {
        let last = position.moves().last().and_then(|played| played.point());
        Self { position, look, last, five: five(position) }
    }

    fn write_letters(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = ('a'..='z').take(self.position.size().width() as usize);
        let letters: String = letters.flat_map(|letter| [' ', letter]).collect();
        match self.look {
            Look::Plain => writeln!(f, "   {letters}"),
            Look::Wood => writeln!(f, "{LABEL}   {letters}    {LABEL:#}"),
        }
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, row: i32) -> fmt::Result {
        let (width, number) = (self.position.size().width(), row + 1);
        write!(f, "{LABEL}{number:>3}{LABEL:#}")?;
        for column in 0..=width {
            let point = Point::new(column, row);
            let crossing = (column < width).then(|| self.crossing(point));
            for (symbol, style) in [self.gap_before(point)].into_iter().chain(crossing) {
                write!(f, "{style}{symbol}{style:#}")?;
            }
        }
        let margin = if self.look == Look::Wood { 3 } else { 0 };
        writeln!(f, "{LABEL}{number:<margin$}{LABEL:#}")
    }

    fn gap_before(&self, point: Point) -> (char, Style) {
        let left = point.step((1, 0), -1);
        let size = self.position.size();
        if self.last == Some(point) {
            ('[', MARK)
        } else if self.last == Some(left) {
            (']', MARK)
        } else if self.look == Look::Wood && size.contains(left) && size.contains(point) {
            ('─', GRID)
        } else {
            (' ', GRID)
        }
    }

    fn crossing(&self, point: Point) -> (char, Style) {
        let size = self.position.size();
        if let Some(Stone::Of(color)) = self.position.grid().get(point) {
            let style = if color == Color::Black { BLACK } else { WHITE };
            let in_five = self.five.contains(&point);
            (self.look.stone(color), if in_five { style.bg_color(FIVE_BACKGROUND) } else { style })
        } else if self.position.outcome().is_none() && self.position.foul_at(point).is_some() {
            (self.look.foul(), MARK)
        } else if self.look == Look::Plain {
            (if is_star(size, point) { '+' } else { '.' }, GRID)
        } else {
            (if is_star(size, point) { '╋' } else { grid_lines(size, point) }, GRID)
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_letters(f)?;
        (0..self.position.size().height()).rev().try_for_each(|row| self.write_row(f, row))?;
        self.write_letters(f)
    }
}

/// The stones that won the game, if a five did.
pub(super) fn five(position: &Position) -> Vec<Point> {
    let Some(Outcome::Five(winner)) = position.outcome() else { return Vec::new() };
    let wins = |&stone: &Point| referee::is_five(position.grid(), position.rule(), stone, winner);
    position.stones(winner).filter(wins).collect()
}

/// The marks that guide the eye: the middle point, and on a large board the corners' fourth lines.
fn is_star(size: Size, point: Point) -> bool {
    let axes = [(point.column(), size.width()), (point.row(), size.height())];
    axes.iter().all(|&(at, side)| 2 * at + 1 == side)
        || axes.iter().all(|&(at, side)| side >= 13 && (at == 3 || at == side - 4))
}

fn grid_lines(size: Size, point: Point) -> char {
    const FROM_BOTTOM_LEFT: [[char; 3]; 3] = [['└', '┴', '┘'], ['├', '┼', '┤'], ['┌', '┬', '┐']];
    let third = |at: i32, side: i32| usize::from(at > 0) + usize::from(at == side - 1);
    FROM_BOTTOM_LEFT[third(point.row(), size.height())][third(point.column(), size.width())]
}

//! The board on the screen: as much of it as there is room for, with a cursor.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

use nacre::draw::terminal::board::{GRID, LABEL, MARK};
use nacre::draw::terminal::{Diagram, Look};
use nacre::draw::{Figure, Frame};
use nacre::game::Point;

const CURSOR: Color = Color::Indexed(73);
const ZONE: Color = Color::Indexed(150);
/// The most of the unbounded board that is shown, each way.
const WINDOW: i32 = 25;
/// The view moves when play comes this close to its edge.
const MARGIN: i32 = 2;
/// Numbers are too wide to stand over every column.
const NUMBERED_COLUMNS: i32 = 5;

/// The points that are on the screen, and where.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    left: i32,
    bottom: i32,
    columns: i32,
    rows: i32,
    /// The room for a row's name on either side.
    gutter: u16,
    area: Rect,
}

impl View {
    /// Takes the size that fits in the room, and moves as little as will show the points, of which
    /// the last counts most.
    pub fn fit(&mut self, frame: &Frame, room: Size, follow: &[Point]) -> Size {
        let sides = if frame.unbounded { [WINDOW; 2] } else { [frame.columns.end, frame.rows.end] };
        let is_new = self.rows == 0;
        self.rows = sides[1].min(i32::from(room.height) - 2).max(1);
        for point in follow {
            self.bottom = shifted(self.bottom, self.rows, point.row(), is_new);
        }
        let name = |row| frame.row_name(row).len() as u16;
        let least = if frame.unbounded { 4 } else { 3 };
        self.gutter = name(self.bottom).max(name(self.bottom + self.rows - 1)).max(least);
        let width = i32::from(room.width) - 2 * i32::from(self.gutter) - 1;
        self.columns = sides[0].min(width / 2).max(1);
        for point in follow {
            self.left = shifted(self.left, self.columns, point.column(), is_new);
        }
        if !frame.unbounded {
            self.left = self.left.clamp(0, sides[0] - self.columns);
            self.bottom = self.bottom.clamp(0, sides[1] - self.rows);
        }
        Size::new(2 * (self.gutter + self.columns as u16) + 1, self.rows as u16 + 2)
    }

    /// The point under a place on the screen. The gap on its right counts as part of it.
    pub fn point_at(&self, place: Position) -> Option<Point> {
        let across = i32::from(place.x) - i32::from(self.area.x + self.gutter) - 1;
        let (column, down) = (across.max(0) / 2, i32::from(place.y) - i32::from(self.area.y) - 1);
        let is_shown = across >= -1 && column < self.columns && (0..self.rows).contains(&down);
        is_shown.then(|| Point::new(self.left + column, self.bottom + self.rows - 1 - down))
    }

    /// Draws in an area of the size that [`Self::fit`] gave.
    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, scene: &Scene<'_>) {
        self.area = area;
        let label = style(LABEL, scene.look);
        buffer.set_style(area, label);
        self.name_columns(buffer, scene);
        let diagram = Diagram::of(scene.figure.clone(), scene.look);
        for (y, row) in (area.y + 1..).zip((self.bottom..self.bottom + self.rows).rev()) {
            let (name, gutter) = (scene.figure.frame.row_name(row), usize::from(self.gutter));
            let label = if row == scene.cursor.row() { label.bold() } else { label };
            buffer.set_string(area.x, y, format!("{name:>gutter$}"), label);
            buffer.set_string(area.right() - self.gutter, y, name, label);
            for column in self.left..=self.left + self.columns {
                let (x, point) = (self.x_of(column), Point::new(column, row));
                let is_inside = column > self.left && column < self.left + self.columns;
                let (symbol, style) = scene.gap_before(point, is_inside);
                buffer[(x - 1, y)].set_char(symbol).set_style(style);
                if column < self.left + self.columns {
                    let (symbol, style) = scene.crossing(&diagram, point);
                    buffer[(x, y)].set_symbol(&symbol).set_style(style);
                }
            }
        }
    }

    fn name_columns(&self, buffer: &mut Buffer, scene: &Scene<'_>) {
        let (frame, mut free) = (&scene.figure.frame, self.area.x);
        for column in self.left..self.left + self.columns {
            let name = frame.column_name(column);
            let x = (self.x_of(column) + 1).saturating_sub(name.len() as u16);
            if x < free || (frame.unbounded && column % NUMBERED_COLUMNS != 0) {
                continue;
            }
            free = self.x_of(column) + 2;
            let style =
                if column == scene.cursor.column() { Style::new().bold() } else { Style::new() };
            buffer.set_string(x, self.area.top(), &name, style);
            buffer.set_string(x, self.area.bottom() - 1, &name, style);
        }
    }

    fn x_of(&self, column: i32) -> u16 {
        self.area.x + self.gutter + 1 + 2 * (column - self.left) as u16
    }
}

/// The start of a span that has `at` inside its margins. After a leap, `at` is in the middle.
fn shifted(start: i32, length: i32, at: i32, is_new: bool) -> i32 {
    let margin = MARGIN.min((length - 1) / 2);
    let nearest = start.clamp(at + margin + 1 - length, at - margin);
    if is_new || nearest.abs_diff(start) > length as u32 / 2 { at - length / 2 } else { nearest }
}

/// What there is to see.
pub struct Scene<'a> {
    pub figure: &'a Figure,
    pub zone: &'a [Point],
    pub cursor: Point,
    /// The cursor is shown only while a person may use it.
    pub has_cursor: bool,
    pub look: Look,
}

impl Scene<'_> {
    fn crossing(&self, diagram: &Diagram, point: Point) -> (String, Style) {
        let (symbol, own) = diagram.crossing(point);
        let own = style(own, self.look);
        let style = match self.shade(point) {
            Some(shade) => own.bg(shade),
            None if self.has_cursor && point == self.cursor => own.reversed(),
            None if self.zone.contains(&point) => own.underlined(),
            None => own,
        };
        (symbol, style)
    }

    /// No line runs out of the view, where it would pass for the minus sign of a row.
    fn gap_before(&self, point: Point, is_inside: bool) -> (char, Style) {
        let sides = [point.step((1, 0), -1), point];
        let (symbol, own) = match sides.map(|side| self.figure.last.contains(&side)) {
            [true, true] => ('|', MARK),
            [true, false] => (']', MARK),
            [false, true] => ('[', MARK),
            [false, false] if is_inside && self.look == Look::Wood => ('─', GRID),
            [false, false] => (' ', GRID),
        };
        let own = style(own, self.look);
        // Half a cell on either side makes a shaded point square.
        let is_free = matches!(symbol, '─' | ' ');
        match sides.map(|side| self.shade(side)) {
            [Some(left), Some(right)] if left == right || !is_free => (symbol, own.bg(ZONE)),
            [Some(left), Some(right)] => ('▌', own.fg(left).bg(right)),
            [Some(left), None] if is_free => ('▌', own.fg(left)),
            [None, Some(right)] if is_free => ('▐', own.fg(right)),
            _ => (symbol, own),
        }
    }

    /// The colour behind a point, if it is not wood.
    fn shade(&self, point: Point) -> Option<Color> {
        let cursor = (self.has_cursor && point == self.cursor).then_some(CURSOR);
        cursor.or(self.zone.contains(&point).then_some(ZONE)).filter(|_| self.look == Look::Wood)
    }
}

/// A style of the printed board, for the screen.
pub fn style(printed: anstyle::Style, look: Look) -> Style {
    let color = |color| match color {
        Some(anstyle::Color::Ansi256(shade)) if look == Look::Wood => Some(Color::Indexed(shade.0)),
        _ => None,
    };
    let is_bold = printed.get_effects().contains(anstyle::Effects::BOLD);
    Style {
        fg: color(printed.get_fg_color()),
        bg: color(printed.get_bg_color()),
        add_modifier: if is_bold { Modifier::BOLD } else { Modifier::empty() },
        ..Style::new()
    }
}

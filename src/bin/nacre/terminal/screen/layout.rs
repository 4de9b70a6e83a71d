//! Where everything stands on the screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::Screen;
use super::board::Scene;
use super::panel::{self, Panel};
use crate::terminal::command::HELP;
use nacre::draw::terminal::Look;

const LEAST: Size = Size::new(44, 12);
/// The panel's width, where the board leaves that much, and the least that it keeps.
const PANEL_WIDTH: (u16, u16) = (34, 22);
const PANEL_HEIGHT: u16 = 17;
const GAP: u16 = 2;
/// For the line that is typed and the row of commands.
const FOOT: u16 = 2;
const COMMANDS: [&str; 8] = ["undo", "hint", "pass", "draw", "resign", "save", "help", "quit"];

impl Screen<'_> {
    pub(super) fn draw(&mut self, frame: &mut Frame<'_>) {
        let whole = frame.area();
        self.is_cramped = whole.width < LEAST.width || whole.height < LEAST.height;
        if self.is_cramped {
            let text =
                format!("Nacre needs {LEAST} characters. Enlarge the window, or press Ctrl-C.");
            frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), whole);
            frame.set_cursor_position((0, 0));
            return self.buttons.clear();
        }
        let figure = self.session.figure();
        let wanted =
            if figure.frame.unbounded { PANEL_WIDTH.0.min(whole.width * 2 / 5) } else { 0 };
        let room = Size::new(whole.width - GAP - PANEL_WIDTH.1.max(wanted), whole.height - FOOT);
        let board = self.view.fit(&figure.frame, room, &std::mem::take(&mut self.follow));
        let width = whole.width.min(board.width + GAP + PANEL_WIDTH.0);
        let body = room.height.min(board.height.max(PANEL_HEIGHT));
        let height = whole.height.min(body + 1 + FOOT);
        let area = whole.centered(Constraint::Length(width), Constraint::Length(height));

        let arbiter = self.session.arbiter();
        let prompt = arbiter.prompt().filter(|prompt| arbiter.is_person(prompt.seat));
        let zone = prompt.as_ref().map_or(&[][..], |prompt| &prompt.zone);
        let (cursor, look, has_cursor) = (self.cursor, self.look, prompt.is_some());
        let scene = Scene { figure: &figure, zone, cursor, has_cursor, look };
        let place = Rect { width: board.width, height: board.height, ..area };
        self.view.draw(frame.buffer_mut(), place, &scene);

        let beside =
            Rect::new(place.right() + GAP, area.y, width.saturating_sub(board.width + GAP), body);
        let panel = Panel { session: self.session, notes: &self.notes, look };
        self.buttons = panel.draw(frame.buffer_mut(), beside);
        self.draw_foot(frame, Rect { y: area.bottom() - FOOT, height: FOOT, ..area }, has_cursor);
        if self.shows_help {
            draw_help(frame);
        }
    }

    fn draw_foot(&mut self, frame: &mut Frame<'_>, area: Rect, has_cursor: bool) {
        let mut line = Line::from(vec!["> ".bold(), self.typed.as_str().into()]);
        // The end of a long line stays in sight.
        let hidden = (line.width() as u16 + 1).saturating_sub(area.width);
        frame.set_cursor_position((area.x + line.width() as u16 - hidden, area.y));
        if self.typed.is_empty() && has_cursor {
            let point = self.session.arbiter().game().notation().write(self.cursor);
            line.push_span(format!("{point}   arrows and Enter, a click, or type a point").dim());
        }
        frame.render_widget(Paragraph::new(line).scroll((0, hidden)), Rect { height: 1, ..area });

        let style = match self.look {
            Look::Wood => Style::new().fg(Color::Indexed(252)).bg(Color::Indexed(238)),
            Look::Plain => Style::new().reversed(),
        };
        let row = Rect::new(area.x, area.y + 1, frame.area().right() - area.x, 1);
        let words = COMMANDS.map(String::from);
        self.buttons.extend(panel::buttons(frame.buffer_mut(), row, &words, style));
    }
}

fn draw_help(frame: &mut Frame<'_>) {
    const KEYS: [(&str, &str); 4] = [
        ("arrows", "move the cursor; with Shift, by five"),
        ("Enter", "play what is typed, or the cursor's point"),
        ("Tab", "type the word of the next button"),
        ("Ctrl", "with Z to undo, S to save, C to quit"),
    ];
    let row = |(word, meaning): (&str, &'static str)| {
        Line::from(vec![format!("{word:<11}").bold(), meaning.into()])
    };
    let mut rows = Vec::from(KEYS.map(row));
    rows.push(Line::default());
    rows.extend(HELP.map(row));
    let (width, height) = (rows.iter().map(Line::width).max().unwrap_or(0) + 4, rows.len() + 2);
    let (mut size, room) = (Size::new(width as u16, height as u16), frame.area());
    let mut text = Paragraph::new(rows);
    if size.width > room.width || size.height > room.height {
        let words = HELP.map(|(word, _)| word).join(", ");
        let brief = format!(
            "Play with the arrows and Enter, or type a point or one of these: {words}. \
             A window of {size} has room for their meanings."
        );
        (size, text) = (LEAST, Paragraph::new(brief).wrap(Wrap { trim: true }));
    }
    let area = room.centered(Constraint::Length(size.width), Constraint::Length(size.height));
    let border = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    frame.render_widget(Clear, area);
    frame.render_widget(text.block(border.title(" Help ")), area);
}

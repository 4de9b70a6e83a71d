//! Keys and clicks, which become the same lines that line mode reads.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::Screen;
use crate::terminal::command::Command;
use nacre::game::Point;

const MAX_TYPED: usize = 1024;
/// Shift and an arrow move the cursor this far.
const STRIDE: i32 = 5;

impl Screen<'_> {
    pub(super) fn handle(&mut self, event: &Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) if !self.is_cramped => self.point(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: &KeyEvent) {
        // Windows reports AltGr, which types letters, as Ctrl and Alt.
        let control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let control = control == KeyModifiers::CONTROL;
        let steps = if key.modifiers.contains(KeyModifiers::SHIFT) { STRIDE } else { 1 };
        let closes_help = std::mem::take(&mut self.shows_help);
        match key.code {
            KeyCode::Char('c' | 'd') if control => self.is_done = true,
            _ if self.is_cramped => {}
            KeyCode::Enter | KeyCode::Esc | KeyCode::Char(' ' | '?') if closes_help => {}
            KeyCode::Char('z') if control => self.submit("undo"),
            KeyCode::Char('s') if control => self.submit("save"),
            KeyCode::Char('h') if control => self.edit(|typed| _ = typed.pop()),
            KeyCode::Char('u') if control => self.typed.clear(),
            KeyCode::Char('j') if control => self.enter(),
            KeyCode::Char(_) if control => {}
            KeyCode::Left => self.step((-1, 0), steps),
            KeyCode::Right => self.step((1, 0), steps),
            KeyCode::Up => self.step((0, 1), steps),
            KeyCode::Down => self.step((0, -1), steps),
            KeyCode::Enter => self.enter(),
            KeyCode::Char(' ') if self.typed.is_empty() => self.enter(),
            KeyCode::Char('?') if self.typed.is_empty() => self.shows_help = true,
            KeyCode::F(1) => self.shows_help = !closes_help,
            KeyCode::Tab => self.cycle(1),
            KeyCode::BackTab => self.cycle(-1),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Backspace => self.edit(|typed| _ = typed.pop()),
            KeyCode::Char(letter) if !letter.is_control() && self.typed.len() < MAX_TYPED => {
                self.edit(|typed| typed.push(letter));
            }
            _ => {}
        }
    }

    fn point(&mut self, mouse: &MouseEvent) {
        let place = Position::new(mouse.column, mouse.row);
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        if self.shows_help {
            self.shows_help = !is_click;
        } else if let Some(point) = self.view.point_at(place) {
            // The view stays, or the board would slide from under the mouse.
            self.cursor = point;
            if is_click {
                self.typed.clear();
                self.enter();
            }
        } else if let Some((_, word)) =
            self.buttons.iter().find(|it| is_click && it.0.contains(place))
        {
            self.submit(&word.clone());
        }
    }

    fn step(&mut self, way: (i32, i32), steps: i32) {
        self.typed.clear();
        for _ in 0..steps {
            self.move_cursor(self.cursor.step(way, 1));
        }
    }

    fn move_cursor(&mut self, point: Point) {
        let frame = self.session.arbiter().game().figure().frame;
        if frame.unbounded || frame.contains(point) {
            self.cursor = point;
            self.follow.push(point);
        }
    }

    /// The cursor shows a point as it is typed.
    fn edit(&mut self, change: impl FnOnce(&mut String)) {
        change(&mut self.typed);
        if let Ok(point) = self.session.arbiter().game().notation().parse(&self.typed) {
            self.move_cursor(point);
        }
    }

    /// Types the word of the next button.
    fn cycle(&mut self, way: isize) {
        let words: Vec<_> = self.buttons.iter().map(|(_, word)| word).collect();
        let next = match words.iter().position(|word| **word == self.typed) {
            Some(place) => (place as isize + way).rem_euclid(words.len() as isize) as usize,
            None => {
                words.iter().position(|word| word.starts_with(&self.typed)).unwrap_or(usize::MAX)
            }
        };
        if let Some(word) = words.get(next) {
            self.typed.clone_from(word);
        }
    }

    /// Submits what is typed, or else the point under the cursor.
    fn enter(&mut self) {
        let line = match std::mem::take(&mut self.typed) {
            typed if typed.is_empty() => {
                self.session.arbiter().game().notation().write(self.cursor)
            }
            typed => typed,
        };
        self.submit(&line);
    }

    fn submit(&mut self, line: &str) {
        self.notes.clear();
        match self.session.read(line) {
            Some(Command::Quit) => self.is_done = true,
            Some(Command::Help) => self.shows_help = true,
            Some(Command::Board) => self.follow.extend(&self.followed),
            _ => {}
        }
    }
}

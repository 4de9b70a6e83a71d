//! The full screen: a board with a cursor, a panel beside it, and a line to type on.

mod board;
mod input;
mod layout;
mod panel;
mod terminal;

use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::{Note, Session, TICK};
use board::View;
use nacre::draw::terminal::Look;
use nacre::engine::Control;
use nacre::game::Point;
use panel::Button;
use terminal::Terminal;

/// A reply that appears with one's own stone is hard to notice. With clocks, no time is wasted.
const PACE: Duration = Duration::from_millis(300);

/// Whether there is a terminal that can hold a screen.
pub fn is_available() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        && ratatui::crossterm::terminal::size().is_ok_and(|(width, height)| width > 0 && height > 0)
}

/// Plays until the player leaves, or a signal ends the program.
pub fn run(session: &mut Session, look: Look, control: &Control) -> io::Result<()> {
    let mut terminal = Terminal::borrow()?;
    let pace = if session.arbiter().is_timed() { Duration::ZERO } else { PACE };
    session.begin();
    let mut screen = Screen::new(session, look);
    let mut is_stale = true;
    while !screen.is_done && !control.is_stopped() {
        screen.session.watch_clock();
        screen.session.poll(pace);
        if screen.catch_up() || is_stale || screen.session.arbiter().is_timed() {
            terminal.canvas.draw(|frame| screen.draw(frame))?;
        }
        is_stale = match terminal.events.recv_timeout(TICK) {
            Ok(event) => {
                screen.handle(&event);
                true
            }
            Err(RecvTimeoutError::Timeout) => false,
            Err(RecvTimeoutError::Disconnected) => break,
        };
    }
    Ok(())
}

struct Screen<'a> {
    session: &'a mut Session,
    look: Look,
    view: View,
    cursor: Point,
    /// Points that the view should move to show.
    follow: Vec<Point>,
    /// The last turn's stones and the hint, as they were when the view last followed them.
    followed: Vec<Point>,
    typed: String,
    /// What has been said since a person last did something.
    notes: Vec<Note>,
    buttons: Vec<Button>,
    shows_help: bool,
    /// The window is too small for the board, and a move would be made blind.
    is_cramped: bool,
    is_done: bool,
}

impl<'a> Screen<'a> {
    /// More would crowd out the moves.
    const MAX_NOTES: usize = 3;

    fn new(session: &'a mut Session, look: Look) -> Self {
        let figure = session.figure();
        let middle = |range: std::ops::Range<i32>| range.start.midpoint(range.end - 1);
        let centre = Point::new(middle(figure.frame.columns), middle(figure.frame.rows));
        let cursor = figure.last.last().copied().unwrap_or(centre);
        Self {
            session,
            look,
            view: View::default(),
            cursor,
            follow: vec![cursor],
            followed: Vec::new(),
            typed: String::new(),
            notes: Vec::new(),
            buttons: Vec::new(),
            shows_help: false,
            is_cramped: false,
            is_done: false,
        }
    }

    /// Takes in what the session has to say, and says whether there was anything.
    fn catch_up(&mut self) -> bool {
        let notes = self.session.take_notes();
        if notes.is_empty() {
            return false;
        }
        self.notes.extend(notes);
        self.notes.drain(..self.notes.len().saturating_sub(Self::MAX_NOTES));
        let mut latest = self.session.figure().last;
        latest.extend(self.session.hint());
        if latest != self.followed {
            self.follow.extend(&latest);
            self.followed = latest;
        }
        if let Some(&hinted) = self.session.hint().first() {
            self.cursor = hinted;
        }
        true
    }
}

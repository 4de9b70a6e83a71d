//! Borrowing the terminal, and giving it back however the program ends.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::{panic, thread};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};

pub struct Terminal {
    pub canvas: ratatui::Terminal<CrosstermBackend<Stdout>>,
    pub events: Receiver<Event>,
}

/// Whether the terminal is ours. It is given back once only.
static BORROWED: AtomicBool = AtomicBool::new(false);

impl Terminal {
    pub fn borrow() -> io::Result<Self> {
        // Before the message, which would vanish with the screen. A search thread's panic leaves
        // the game going, so it leaves the screen too.
        let (report, owner) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == owner {
                give_back();
            }
            report(panic);
        }));

        let canvas = ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let (sender, events) = mpsc::channel();
        let borrowed = Self { canvas, events };
        BORROWED.store(true, Relaxed);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // On its own thread, since reading never returns from a terminal that has hung up.
        thread::spawn(move || while event::read().is_ok_and(|it| sender.send(it).is_ok()) {});
        Ok(borrowed)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if BORROWED.swap(false, Relaxed) {
        // If the terminal has gone, there is nothing to restore and nobody to tell.
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

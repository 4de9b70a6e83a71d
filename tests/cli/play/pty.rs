//! A terminal for the program to run in, and what it shows.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::run::PATIENCE;

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    display: vt100::Parser,
    /// The line discipline before the program began.
    modes: String,
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

fn side(length: u16) -> NonZeroU16 {
    NonZeroU16::new(length).unwrap()
}

impl Terminal {
    /// Starts `nacre play` on 80x24, and waits for its screen.
    pub fn play(flags: &str) -> Self {
        Self::with(flags, &[])
    }

    pub fn with(flags: &str, variables: &[(&str, &str)]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(size(80, 24)).unwrap();
        let modes = modes(&*pair.master);
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_nacre"));
        command.args(["play"].into_iter().chain(flags.split_whitespace()));
        command.env_clear();
        for (name, value) in [("TERM", "xterm-256color")].iter().chain(variables) {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let display = vt100::Parser::new(side(24), side(80), 0);
        let mut terminal = Self { master: pair.master, child, keyboard, output, display, modes };
        terminal.expect(" quit ");
        terminal
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.display.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks a cell, counted from zero.
    pub fn click(&mut self, (row, column): (u16, u16)) -> &mut Self {
        let (x, y) = (column + 1, row + 1);
        self.press(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.display.screen_mut().set_size(side(rows), side(columns));
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits until the screen shows that text.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.find(text).is_some())
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.display.process(&bytes),
                Err(_) => panic!("no {what:?} on\n{}", self.screen().contents()),
            }
        }
        self
    }

    /// The row and column where a text last begins.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let rows = (0..).zip(self.screen().rows(0, self.screen().size().1.get()));
        rows.filter_map(|(row, line)| Some((row, line[..line.find(text)?].chars().count() as u16)))
            .last()
    }

    /// The cell of a point, found from the board's own labels.
    pub fn place_of(&self, point: &str) -> (u16, u16) {
        let (letter, number) = point.split_at(1);
        let (bottom, first) = self.find("a b c d e").unwrap();
        (
            bottom - number.parse::<u16>().unwrap(),
            first + 2 * u16::from(letter.as_bytes()[0] - b'a'),
        )
    }

    pub fn cell(&self, point: &str) -> &vt100::Cell {
        let (row, column) = self.place_of(point);
        self.screen().cell(row, column).unwrap()
    }

    /// Waits for the program to end well, and to leave the terminal as it found it.
    #[track_caller]
    pub fn expect_restored(&mut self) -> &mut Self {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.display.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    panic!("it goes on:\n{}", self.screen().contents())
                }
            }
        }
        assert!(self.child.wait().unwrap().success(), "{}", self.screen().contents());
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.master), self.modes);
        self
    }

    pub fn is_raw(&self) -> bool {
        modes(&*self.master) != self.modes
    }
}

fn modes(master: &dyn MasterPty) -> String {
    let modes = master.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

//! Line mode, for pipes, scripts and screen readers: a move or a command on each line.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::command::{Command, HELP};
use super::signals::{Signals, TICK};
use super::{Note, Session};
use nacre::draw::{Diagram, Look};

/// Room for any file name.
const MAX_LINE_BYTES: u64 = 8192;
/// How often to look for the engine's answer. A script should hardly notice the wait.
const GLANCE: Duration = Duration::from_millis(1);

/// Where line mode writes.
pub struct Console {
    pub look: Look,
    /// Whether to draw the board before each of a person's turns, and not only on request.
    pub draws: bool,
    pub print: fn(String) -> io::Result<()>,
    pub warn: fn(String),
    pub complain: fn(String),
}

/// Plays until `quit`, a signal or the end of the input. A line is read only when the engine has answered,
/// so a script need not wait for it.
pub fn run(session: &mut Session, console: &Console) -> io::Result<()> {
    let (signals, lines) = (Signals::catch()?, read_lines());
    (console.print)(heading(session))?;
    session.begin();
    let (mut number, mut has_news) = (0, true);
    while !signals.have_come() {
        has_news |= console.pass_on(session, None)?;
        if session.is_thinking() {
            thread::sleep(GLANCE);
            session.poll(Duration::ZERO);
            continue;
        }
        if session.table().people().next().is_none() {
            return Ok(());
        }
        if std::mem::take(&mut has_news) {
            console.prompt(session, console.draws)?;
        }
        let line = match lines.recv_timeout(TICK) {
            Ok(line) => line,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {
                session.watch_clock();
                continue;
            }
        };
        number += 1;
        match line.map(|line| session.read(&line)) {
            Ok(Some(Command::Quit)) => return Ok(()),
            Ok(Some(Command::Board)) => console.prompt(session, true)?,
            Ok(Some(Command::Help)) => (console.print)(help())?,
            Ok(_) => {}
            Err(cause) => {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    format!("line {number} {cause}"),
                ));
            }
        }
        has_news |= console.pass_on(session, Some(number))?;
    }
    Ok(())
}

/// What stays in the terminal after a sitting: enough to take the game up again.
pub fn farewell(session: &Session, look: Look) -> String {
    let moves = session.table().game().moves();
    let earlier = session.unsaved_games().iter().map(|moves| format!("Earlier game: {moves}\n"));
    let mut text: String = earlier.collect();
    text += &Diagram::of(session.table().game().figure(), look).to_string();
    if !moves.is_empty() {
        text += &format!("Moves: {}\n", moves.join(" "));
    }
    text += &format!("{}\n", session.table().status());
    if let Some(path) = session.keeper().saved_in() {
        text += &format!("Saved in {}\n", Note::tame(&path.display().to_string()));
    }
    text
}

impl Console {
    /// Prints the session's notes, and says whether any was news.
    fn pass_on(&self, session: &mut Session, line: Option<usize>) -> io::Result<bool> {
        let mut has_news = false;
        for note in session.take_notes() {
            match (note, line) {
                (Note::News(text), _) => {
                    (self.print)(text + "\n")?;
                    has_news = true;
                }
                (Note::Warning(text), _) => (self.warn)(text),
                (Note::Refusal(text), Some(line)) => {
                    (self.complain)(format!("line {line}: {text}"))
                }
                (Note::Refusal(text), None) => (self.complain)(text),
            }
        }
        Ok(has_news)
    }

    fn prompt(&self, session: &Session, with_board: bool) -> io::Result<()> {
        let (table, choices) = (session.table(), session.choices());
        let mut text = String::new();
        if with_board {
            text += &Diagram::of(session.figure(), self.look).to_string();
        }
        text += &session.status();
        if let Some(time) = table.allowance() {
            text += &format!(", with {} left", reading(time));
        }
        if !choices.is_empty() {
            text += &format!(" [{}]", choices.join(", "));
        }
        (self.print)(text + "\n")
    }
}

/// A time as a clock shows it: `1:05:00`, `4:32`, or near the end `0:07.3`.
pub(super) fn reading(time: Duration) -> String {
    // Rounded up, so that a clock shows zero only when it has run out.
    let tenths = time.as_millis().div_ceil(100);
    match tenths.div_ceil(10) {
        _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

fn heading(session: &Session) -> String {
    let table = session.table();
    let seat = |seat| match table.full_name(seat) {
        name if table.is_person(seat) => name,
        name => format!("{name} at level {}", table.terms().level),
    };
    let seats: Vec<_> = table.seats().map(seat).collect();
    format!("{}: {}\n", table.game().title(), seats.join(", "))
}

fn help() -> String {
    let rows = HELP.map(|(word, meaning)| format!("  {word:<10} {meaning}\n"));
    format!("Type a point to play it, or:\n{}", rows.concat())
}

/// Reads on a thread of its own, so that a clock can run out while nothing is typed. An error
/// ends the input, and completes the words "line N".
fn read_lines() -> Receiver<Result<String, String>> {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let mut bytes = Vec::new();
            let read = match (&mut input).take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes) {
                Ok(0) => return,
                Ok(length) if length as u64 > MAX_LINE_BYTES => {
                    vec![Err(format!("is longer than {MAX_LINE_BYTES} bytes"))]
                }
                // A carriage return alone ends a line too.
                Ok(_) => {
                    decode(&bytes).trim_end().split('\r').map(|it| Ok(it.to_owned())).collect()
                }
                Err(cause) => vec![Err(format!("cannot be read: {cause}"))],
            };
            if read.into_iter().any(|line| sender.send(line).is_err()) {
                return;
            }
        }
    });
    lines
}

/// Moves and commands are ASCII, so UTF-16 reads as well once its mark and its zeros are gone.
fn decode(bytes: &[u8]) -> String {
    let marks: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
    let bytes = marks.iter().find_map(|mark| bytes.strip_prefix(*mark)).unwrap_or(bytes);
    String::from_utf8_lossy(bytes).replace('\0', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_zero_only_when_it_has_run_out() {
        let millis = [0, 1, 7_300, 9_950, 59_001, 272_000, 3_900_000];
        assert_eq!(
            millis.map(|millis| reading(Duration::from_millis(millis))),
            ["0:00.0", "0:00.1", "0:07.3", "0:10", "1:00", "4:32", "1:05:00"]
        );
    }
}

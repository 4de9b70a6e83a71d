//! Line mode, for pipes, scripts and screen readers: a move or a command on each line.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::command::{Command, HELP};
use super::{Note, Session, TICK};
use crate::output;
use nacre::draw::terminal::{Diagram, Look};
use nacre::engine::Control;

/// Room for any file name.
const MAX_LINE_BYTES: u64 = 8192;
/// How often to look for the engine's answer. A script should hardly notice the wait.
const GLANCE: Duration = Duration::from_millis(1);

/// How line mode prints.
pub struct Console {
    pub look: Look,
    /// Whether to draw the board before each of a person's turns, and not only on request.
    pub draws: bool,
}

/// Plays until `quit`, a signal or the end of the input. A line is read only when the engine has answered,
/// so a script need not wait for it.
pub fn run(session: &mut Session, console: &Console, control: &Control) -> io::Result<()> {
    let lines = read_lines();
    output::print(heading(session))?;
    session.begin();
    let (mut number, mut has_news) = (0, true);
    while !control.is_stopped() {
        has_news |= print_notes(session, None)?;
        if session.is_thinking() {
            thread::sleep(GLANCE);
            session.poll(Duration::ZERO);
            continue;
        }
        if session.arbiter().people().next().is_none() {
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
            Ok(Some(Command::Help)) => output::print(help())?,
            Ok(_) => {}
            Err(cause) => {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    format!("line {number} {cause}"),
                ));
            }
        }
        has_news |= print_notes(session, Some(number))?;
    }
    Ok(())
}

/// What stays in the terminal after a session: enough to take the game up again.
pub fn final_report(session: &Session, look: Look) -> String {
    let moves = session.arbiter().game().moves();
    let earlier = session.unsaved_games().iter().map(|moves| format!("Earlier game: {moves}\n"));
    let mut text: String = earlier.collect();
    text += &Diagram::of(session.arbiter().game().figure(), look).to_string();
    if !moves.is_empty() {
        text += &format!("Moves: {}\n", moves.join(" "));
    }
    text += &format!("{}\n", session.arbiter().status());
    if let Some(path) = session.autosave().saved_in() {
        text += &format!("Saved in {}\n", Note::printable(&path.display().to_string()));
    }
    text
}

/// Prints the session's notes, and says whether any was news.
fn print_notes(session: &mut Session, line: Option<usize>) -> io::Result<bool> {
    let mut has_news = false;
    for note in session.take_notes() {
        match (note, line) {
            (Note::News(text), _) => {
                output::print(text + "\n")?;
                has_news = true;
            }
            (Note::Warning(text), _) => output::warning(text),
            (Note::Refusal(text), Some(line)) => output::error(format!("line {line}: {text}")),
            (Note::Refusal(text), None) => output::error(text),
        }
    }
    Ok(has_news)
}

impl Console {
    fn prompt(&self, session: &Session, with_board: bool) -> io::Result<()> {
        let (arbiter, choices) = (session.arbiter(), session.choices());
        let mut text = String::new();
        if with_board {
            text += &Diagram::of(session.figure(), self.look).to_string();
        }
        text += &session.status();
        if let Some(time) = arbiter.allowance() {
            text += &format!(", with {} left", reading(time));
        }
        if !choices.is_empty() {
            text += &format!(" [{}]", choices.join(", "));
        }
        output::print(text + "\n")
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
    let arbiter = session.arbiter();
    let seat = |seat| match arbiter.full_name(seat) {
        name if arbiter.is_person(seat) => name,
        name => format!("{name} at level {}", arbiter.terms().level),
    };
    let seats: Vec<_> = arbiter.seats().map(seat).collect();
    format!("{}: {}\n", arbiter.game().title(), seats.join(", "))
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

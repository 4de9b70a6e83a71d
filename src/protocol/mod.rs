//! The Gomocup protocol and its Yixin extension, on standard input and output.
//!
//! Two threads meet at the `inbox`. The reader turns lines into commands and never waits for a
//! search. The session obeys the commands one by one, searches included, so replies keep the order
//! of requests. All that a command can do ahead of its turn is to stop or re-time the search.

mod bars;
mod command;
#[cfg(feature = "cli")]
pub mod connect6;
mod database;
mod dialogue;
mod frame;
mod game;
mod inbox;
mod lines;
mod log;
mod output;
mod parse;
mod report;
mod session;
mod settings;
mod table_file;
mod timing;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use command::Command;
use inbox::Inbox;
use lines::Lines;
use log::Log;
use output::Output;
use session::Session;

/// The session searches on its own thread, and Windows gives the main one too little stack.
const SESSION_STACK: usize = 16 << 20;

/// How long searches may go on once input has ended: enough for a short script piped in, and
/// soon over if the manager has died.
const GRACE: Duration = Duration::from_secs(1);

/// Serves one manager until it sends `END` or closes its pipe.
pub fn run() -> ExitCode {
    let launched = Instant::now();
    let (log, complaint) = match Log::from_environment(launched) {
        Ok(log) => (log, None),
        Err(complaint) => (Log::default(), Some(complaint)),
    };
    let log = Arc::new(log);
    // Managers read standard error as a reply, or never drain it.
    let panic_log = Arc::clone(&log);
    panic::set_hook(Box::new(move |panic| panic_log.note(&panic.to_string())));

    let inbox = Arc::new(Inbox::default());
    let mut session = Session::new(Arc::clone(&inbox), Output::new(Arc::clone(&log)), launched);
    if let Some(complaint) = complaint {
        session.hold(complaint);
    }
    let served = thread::Builder::new()
        .spawn(move || read(&inbox, &log))
        .and_then(|_| thread::Builder::new().stack_size(SESSION_STACK).spawn(|| session.serve()));
    match served.map(thread::JoinHandle::join) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

fn read(inbox: &Inbox, log: &Log) {
    let lines = Lines::new(io::stdin().lock()).inspect(|line| log.received(&line.text));
    parse::commands(lines, |command| inbox.post(command));
    inbox.post(Command::EndOfInput);
    thread::sleep(GRACE);
    inbox.post(Command::End);
}

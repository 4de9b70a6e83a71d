//! Writes replies.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use super::log::Log;

pub struct Output {
    log: Arc<Log>,
}

impl Output {
    pub fn new(log: Arc<Log>) -> Self {
        Self { log }
    }

    /// Sends whole lines in one write, since some managers do not join partial reads.
    pub fn send(&self, lines: impl Display) {
        let text = format!("{lines}\n");
        // The log comes first: a manager may freeze or kill the process once it has a move.
        self.log.sent(&text);
        let mut stdout = io::stdout().lock();
        // If the manager has gone, the end of input is about to say so.
        let _ = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    }

    /// Text for the user. It must not begin with a word that Yixin-Board acts on: `REALTIME`,
    /// `DATABASE`, `INFO`, `SWAP2` or `SOOSORV`.
    pub fn message(&self, text: impl Display) {
        self.send(format_args!("MESSAGE {text}"));
    }

    pub fn error(&self, cause: impl Display) {
        self.send(format_args!("ERROR {cause}"));
    }
}

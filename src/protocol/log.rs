//! The record of a dialogue that `NACRE_LOG` asks for.

use std::fs::File;
use std::io::Write;
use std::time::{Instant, SystemTime};
use std::{env, process};

use crate::store::save;

/// Longer lines are cut, so that a flood of bad input does not fill the disk as fast.
const MAX_CHARS: usize = 2000;

/// Does nothing by default.
#[derive(Default)]
pub struct Log(Option<(File, Instant)>);

impl Log {
    pub fn from_environment(launched: Instant) -> Result<Self, String> {
        let Some(path) = env::var_os("NACRE_LOG").filter(|path| !path.is_empty()) else {
            return Ok(Self::default());
        };
        let file = save::open_log(path.as_ref());
        let file = file.map_err(|error| format!("cannot write the log {path:?}: {error}"))?;
        let log = Self(Some((file, launched)));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        log.note(&format!("Nacre {} launched at Unix time {now}", env!("CARGO_PKG_VERSION")));
        Ok(log)
    }

    pub fn received(&self, text: &str) {
        self.record('<', text);
    }

    pub fn sent(&self, text: &str) {
        self.record('>', text);
    }

    pub fn note(&self, text: &str) {
        self.record('#', text);
    }

    /// Both players of a match may share the file, hence the process id and one write a line.
    fn record(&self, mark: char, text: &str) {
        let Some((file, launched)) = &self.0 else { return };
        let (id, seconds) = (process::id(), launched.elapsed().as_secs_f64());
        for line in text.lines() {
            let entry = format!("{id} {seconds:9.3} {mark} {line:.MAX_CHARS$}\n");
            // A full disk must not cost the game.
            let _ = (&mut &*file).write_all(entry.as_bytes());
        }
    }
}

//! Requests to end the program, held over so that the game is saved and shown first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;

/// How often the clocks, the signals and the engine are looked at.
pub const TICK: Duration = Duration::from_millis(50);

pub struct Signals(Arc<AtomicBool>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&caught))?;
        }
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&caught))?;
        Ok(Self(caught))
    }

    pub fn have_come(&self) -> bool {
        self.0.load(Relaxed)
    }
}

//! What the games of one run share: the request to stop, warnings, and the watchdog that ends the
//! engines' processes.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::watchdog::Watchdog;
use crate::engine::Control;

/// Once it is dropped, no process that a game started is left.
pub struct Supervisor {
    pub(super) control: Control,
    /// Started with the first engine process.
    watchdog: Mutex<Option<Watchdog>>,
    warnings: Mutex<Warnings>,
}

#[derive(Default)]
struct Warnings {
    seen: BTreeSet<String>,
    new: Vec<String>,
}

impl Supervisor {
    pub(super) fn new(control: Control) -> Self {
        Self { control, watchdog: Mutex::default(), warnings: Mutex::default() }
    }

    pub(super) fn with_watchdog<T>(&self, job: impl FnOnce(&mut Watchdog) -> T) -> io::Result<T> {
        Ok(job(match &mut *lock(&self.watchdog) {
            Some(watchdog) => watchdog,
            none => none.insert(Watchdog::start()?),
        }))
    }

    /// Every game would give the same warning, so a repeat is dropped.
    pub(super) fn warn(&self, text: String) {
        let mut warnings = lock(&self.warnings);
        if warnings.seen.insert(text.clone()) {
            warnings.new.push(text);
        }
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings).new)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

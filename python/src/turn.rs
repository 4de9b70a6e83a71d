//! One call at a time for each book or archive. Opening an SQLite file that is already open would
//! drop this process's locks on it, and let another program damage it.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use pyo3::prelude::*;

/// With the process's id, since a forked process must not wait for its parent's threads.
type Holder = (u32, PathBuf);

/// The right to open a file, until this is dropped.
pub struct Turn(Holder);

impl Turn {
    /// Waits for the other threads, or for Ctrl-C.
    pub fn take(py: Python<'_>, path: &Path) -> PyResult<Self> {
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let real = path.canonicalize().ok().or_else(in_real_folder);
        let holder = (process::id(), real.unwrap_or_else(|| path.to_owned()));
        loop {
            let mut holders = holders();
            if !holders.contains(&holder) {
                holders.push(holder.clone());
                return Ok(Self(holder));
            }
            drop(holders);
            py.detach(|| thread::sleep(Duration::from_millis(1)));
            py.check_signals()?;
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        holders().retain(|holder| *holder != self.0);
    }
}

fn holders() -> MutexGuard<'static, Vec<Holder>> {
    static HOLDERS: Mutex<Vec<Holder>> = Mutex::new(Vec::new());
    HOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

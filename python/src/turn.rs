//! One call at a time for each book or archive. Opening an SQLite file that is already open would
//! drop this process's locks on it, and let another program damage it. Any input may be such a
//! file by mistake, so the calls that read other files take a turn too.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::ThreadId;
use std::time::Duration;
use std::{process, thread};

use nacre::Control;
use pyo3::prelude::*;

use crate::errors::{self, StoreError};

/// With the process's id, since a forked process must not wait for its parent's threads.
type Key = (u32, PathBuf);
type Holder = (Key, ThreadId);

/// The right to open a file, until this is dropped.
pub struct Turn(Key);

impl Turn {
    /// Waits for the other threads, or for Ctrl-C.
    pub fn take(py: Python<'_>, path: &Path) -> PyResult<Self> {
        let turn = Self::take_unless_stopped(py, path, &Control::new())?;
        Ok(turn.expect("no one else has the control"))
    }

    /// As [`Self::take`], but gives up the wait once the control is stopped.
    pub fn take_unless_stopped(
        py: Python<'_>,
        path: &Path,
        control: &Control,
    ) -> PyResult<Option<Self>> {
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let real = path.canonicalize().ok().or_else(in_real_folder);
        let key = (process::id(), real.unwrap_or_else(|| path.to_owned()));
        let caller = thread::current().id();
        loop {
            let mut holders = holders();
            let Some(&(_, holder)) = holders.iter().find(|(held, _)| *held == key) else {
                holders.push((key.clone(), caller));
                return Ok(Some(Self(key)));
            };
            drop(holders);
            if holder == caller {
                // A signal handler would wait for ever for the call that it has interrupted.
                let cause = "an unfinished call on this thread is using it";
                return Err(errors::in_file::<StoreError>(path, cause));
            } else if control.is_stopped() {
                return Ok(None);
            }
            py.detach(|| thread::sleep(Duration::from_millis(1)));
            py.check_signals()?;
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        holders().retain(|(held, _)| *held != self.0);
    }
}

fn holders() -> MutexGuard<'static, Vec<Holder>> {
    static HOLDERS: Mutex<Vec<Holder>> = Mutex::new(Vec::new());
    HOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

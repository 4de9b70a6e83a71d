//! Long jobs, which run without the interpreter's lock and stop on Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use nacre::Control;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

/// How often the caller's thread lets Python handle its signals.
const SIGNALS_EVERY: Duration = Duration::from_millis(20);
/// The search recurses deeply.
const STACK_BYTES: usize = 8 << 20;

/// The jobs that an object's `stop` reaches.
#[derive(Default)]
pub struct Running(Mutex<Vec<Weak<Control>>>);

impl Running {
    /// Adds a job, for as long as the result lives.
    #[must_use]
    pub fn add(&self, control: &Control) -> Arc<Control> {
        let (mut controls, control) = (self.controls(), Arc::new(control.clone()));
        controls.retain(|it| it.strong_count() > 0);
        controls.push(Arc::downgrade(&control));
        control
    }

    pub fn stop(&self) {
        self.controls().iter().filter_map(Weak::upgrade).for_each(|control| control.stop());
    }

    fn controls(&self) -> MutexGuard<'_, Vec<Weak<Control>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs a job on a thread of its own, while the caller's thread hears its news. An exception, from
/// `hear` or from a signal handler, stops the control, and is raised once the job has ended.
pub fn with_news<T: Send, News: Send>(
    py: Python<'_>,
    control: &Control,
    job: impl FnOnce(Sender<News>) -> T + Send,
    mut hear: impl FnMut(News) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        // A sender is kept to the end of the job, so that the channel closes just then.
        let worker = builder.spawn_scoped(scope, move || job(sender.clone()))?;
        let heard = loop {
            let receiver = &mut receiver;
            let news = match py.detach(move || receiver.recv_timeout(SIGNALS_EVERY)) {
                Err(RecvTimeoutError::Disconnected) => break Ok(()),
                news => news.ok(),
            };
            if let Err(error) = py.check_signals().and_then(|()| news.map_or(Ok(()), &mut hear)) {
                control.stop();
                break Err(error);
            }
        };
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        heard.map(|()| result)
    })
}

pub fn run<T: Send>(
    py: Python<'_>,
    control: &Control,
    job: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    with_news(py, control, |_| job(), |()| Ok(()))
}

/// As [`run`], for a job with parallel parts. Rayon's global pool would hang in a forked process.
pub fn on_threads<T: Send>(
    py: Python<'_>,
    control: &Control,
    threads: usize,
    job: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let pool =
        pool.map_err(|cause| PyOSError::new_err(format!("cannot start threads: {cause}")))?;
    run(py, control, || pool.install(job))
}

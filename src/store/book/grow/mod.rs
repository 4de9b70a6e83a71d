//! Extending the book. `frontier` chooses what to search and backs the values up, `probe` does one
//! search, and here the threads take turns at them. Each result is saved before it is reported.

mod frontier;
mod probe;

use std::panic::resume_unwind;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Book, Result};
use crate::engine::search::{Analysis, Control, Request, Score};
use crate::game::Position;
use frontier::Frontier;
use probe::Prober;

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

pub struct Plan {
    /// The limits of each search, and what stops them all.
    pub request: Request,
    pub time: Option<Duration>,
    pub searches: Option<u64>,
}

/// What is safely on the disk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub searches: u64,
    pub new_positions: u64,
    /// Of the position that is grown from.
    pub score: Option<Score>,
    /// Nothing is left to search.
    pub is_settled: bool,
}

struct Work<R> {
    book: Book,
    frontier: Frontier,
    progress: Progress,
    begun: u64,
    report: R,
}

struct Crew<'a, R> {
    work: Mutex<Work<R>>,
    changed: Condvar,
    plan: &'a Plan,
    started: Instant,
}

/// Grows the book from a position, with a thread for each searcher.
pub fn grow(
    book: Book,
    position: &Position,
    plan: &Plan,
    searchers: Vec<impl FnMut(&Position, &Request) -> Analysis + Send>,
    report: impl FnMut(Progress) + Send,
) -> Result<(Book, Progress)> {
    book.edit(position, |_| {})?;
    let frontier = Frontier::new(&book, position)?;
    let work = Mutex::new(Work { book, frontier, progress: Progress::default(), begun: 0, report });
    let crew = Crew { work, changed: Condvar::new(), plan, started: Instant::now() };
    thread::scope(|scope| -> Result {
        let mut threads = Vec::new();
        for search in searchers {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let spawned = builder.spawn_scoped(scope, || crew.serve(Prober::new(search)));
            threads.push(spawned.inspect_err(|_| plan.request.control.stop())?);
        }
        threads
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    let Work { book, mut frontier, mut progress, .. } =
        crew.work.into_inner().unwrap_or_else(PoisonError::into_inner);
    progress.new_positions += frontier.save(&book)?;
    Ok((book, Progress { score: frontier.score(), is_settled: frontier.is_settled(), ..progress }))
}

/// Stops the other threads if its own fails, since they may be waiting for its result.
struct Alarm<'a>(Option<&'a Control>);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        self.0.inspect(|control| control.stop());
    }
}

impl<R: FnMut(Progress)> Crew<'_, R> {
    fn serve(&self, mut prober: Prober<impl FnMut(&Position, &Request) -> Analysis>) -> Result {
        let control = &self.plan.request.control;
        let mut alarm = Alarm(Some(control));
        while let Some(job) = self.next_job()? {
            let time = [self.plan.request.time, self.time_left()].into_iter().flatten().min();
            let found = prober.probe(&job, Request { time, ..self.plan.request.clone() });
            if control.is_stopped() {
                break;
            }
            let Work { book, frontier, progress, report, .. } = &mut *self.lock();
            progress.new_positions += frontier.finish(book, &job, found)?;
            progress.searches += 1;
            progress.score = frontier.score();
            report(*progress);
            self.changed.notify_all();
        }
        alarm.0 = None;
        Ok(())
    }

    /// Waits, if all that could be searched hangs on other threads' searches.
    fn next_job(&self) -> Result<Option<frontier::Job>> {
        /// A stop comes with no signal.
        const GLANCE: Duration = Duration::from_millis(50);
        let mut work = self.lock();
        loop {
            let Work { book, frontier, progress, begun, .. } = &mut *work;
            let is_first = *begun == 0;
            let is_over =
                || self.plan.request.control.is_stopped() || (!is_first && self.is_late());
            if is_over() || self.plan.searches.is_some_and(|most| *begun >= most) {
                return Ok(None);
            }
            if let Some(job) = frontier.next_job(book, is_over)? {
                *begun += 1;
                return Ok(Some(job));
            } else if *begun == progress.searches {
                return Ok(None);
            }
            work =
                self.changed.wait_timeout(work, GLANCE).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.plan.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// A search that is cut to a fraction would leave a shallow value among deep ones.
    fn is_late(&self) -> bool {
        self.time_left().is_some_and(|left| left <= self.plan.request.time.unwrap_or_default() / 2)
    }

    fn lock(&self) -> MutexGuard<'_, Work<R>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Extending the book. `frontier` chooses what to search and backs the values up, `search` does one
//! job, and here the threads take turns at them. Each result is saved before it is reported.

mod frontier;
mod search;

use std::panic::resume_unwind;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::error::Result;
use super::storage::Book;
use crate::engine::Engine;
use crate::engine::{Analysis, Control, Request, Score};
use crate::game::Position;
use frontier::Frontier;
use search::{Job, Searcher};

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// How long to grow a book. With no limit, it grows until it is stopped or the position is decided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GrowOptions {
    /// The limits of each search. Its control stops them all.
    pub request: Request,
    /// The time for the whole job.
    pub time: Option<Duration>,
    /// The number of searches.
    pub searches: Option<u64>,
}

impl GrowOptions {
    /// Searches of this request, with no limit on the whole job.
    pub fn new(request: Request) -> Self {
        Self { request, time: None, searches: None }
    }
}

/// What growing has saved so far.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GrowProgress {
    /// The searches that are finished.
    pub searches: u64,
    /// The positions that they added.
    pub new_positions: u64,
    /// The score of the position that is grown from.
    pub score: Option<Score>,
    /// Nothing is left to search.
    pub is_settled: bool,
}

struct Work<'a, R> {
    book: &'a mut Book,
    frontier: Frontier,
    progress: GrowProgress,
    begun: u64,
    report: R,
}

struct Pool<'a, R> {
    work: Mutex<Work<'a, R>>,
    changed: Condvar,
    options: &'a GrowOptions,
    started: Instant,
}

impl Book {
    /// Extends the book from a position, most useful line first, with a thread for each engine.
    /// Each search is saved before `report` hears of it, so growing can stop and go on at any time.
    ///
    /// ```
    /// use nacre::store::book::{Book, GrowOptions};
    /// use nacre::{Engine, Position, Request, Rule, Size};
    ///
    /// let mut book = Book::temporary()?;
    /// let position = Position::new(Rule::Renju, Size::default());
    /// let mut options = GrowOptions::new(Request::default().with_nodes(2_000));
    /// options.searches = Some(3);
    /// let progress = book.grow(&position, &options, &mut [Engine::new()], |_| {})?;
    /// assert_eq!(progress.searches, 3);
    /// assert!(book.query(&position)?.moves[0].score().is_some());
    /// # Ok::<(), nacre::store::book::BookError>(())
    /// ```
    pub fn grow(
        &mut self,
        position: &Position,
        options: &GrowOptions,
        engines: &mut [Engine],
        report: impl FnMut(GrowProgress) + Send,
    ) -> Result<GrowProgress> {
        let searches = engines.iter_mut().map(|engine| {
            |position: &Position, request: &Request| engine.think(position, request, |_| {})
        });
        self.grow_with(position, options, searches.collect(), report)
    }

    /// As [`Self::grow`], with any function for a search.
    pub(super) fn grow_with(
        &mut self,
        position: &Position,
        options: &GrowOptions,
        searches: Vec<impl FnMut(&Position, &Request) -> Analysis + Send>,
        report: impl FnMut(GrowProgress) + Send,
    ) -> Result<GrowProgress> {
        self.add_line(position)?;
        let (frontier, progress) = (Frontier::new(self, position)?, GrowProgress::default());
        let work = Mutex::new(Work { book: self, frontier, progress, begun: 0, report });
        let pool = Pool { work, changed: Condvar::new(), options, started: Instant::now() };
        thread::scope(|scope| -> Result {
            let mut threads = Vec::new();
            for search in searches {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let spawned = builder.spawn_scoped(scope, || pool.serve(Searcher::new(search)));
                threads.push(spawned.inspect_err(|_| options.request.control.stop())?);
            }
            threads
                .into_iter()
                .try_for_each(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })?;
        let Work { book, mut frontier, mut progress, .. } =
            pool.work.into_inner().unwrap_or_else(PoisonError::into_inner);
        progress.new_positions += frontier.save(book)?;
        Ok(GrowProgress { score: frontier.score(), is_settled: frontier.is_settled(), ..progress })
    }
}

/// Stops the other threads if its own fails, since they may be waiting for its result.
struct StopOnDrop<'a>(Option<&'a Control>);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.inspect(|control| control.stop());
    }
}

impl<'a, R: FnMut(GrowProgress)> Pool<'a, R> {
    fn serve(&self, mut searcher: Searcher<impl FnMut(&Position, &Request) -> Analysis>) -> Result {
        let control = &self.options.request.control;
        let mut guard = StopOnDrop(Some(control));
        while let Some(job) = self.next_job()? {
            let time = [self.options.request.time, self.time_left()].into_iter().flatten().min();
            let found = searcher.run(&job, Request { time, ..self.options.request.clone() });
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
        guard.0 = None;
        Ok(())
    }

    /// Waits, if all that could be searched hangs on other threads' searches.
    fn next_job(&self) -> Result<Option<Job>> {
        /// A stop wakes no one, so it is polled.
        const POLL: Duration = Duration::from_millis(50);
        let mut work = self.lock();
        loop {
            let Work { book, frontier, progress, begun, .. } = &mut *work;
            let is_first = *begun == 0;
            let is_over =
                || self.options.request.control.is_stopped() || (!is_first && self.is_late());
            if is_over() || self.options.searches.is_some_and(|most| *begun >= most) {
                return Ok(None);
            }
            if let Some(job) = frontier.next_job(book, is_over)? {
                *begun += 1;
                return Ok(Some(job));
            } else if *begun == progress.searches {
                return Ok(None);
            }
            work = self.changed.wait_timeout(work, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.options.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// A search that is cut to a fraction would leave a shallow value among deep ones.
    fn is_late(&self) -> bool {
        self.time_left()
            .is_some_and(|left| left <= self.options.request.time.unwrap_or_default() / 2)
    }

    fn lock(&self) -> MutexGuard<'_, Work<'a, R>> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

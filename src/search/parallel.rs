//! Lazy SMP: every thread searches the same root, and they help each other through the table.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::worker::{Memory, Shared, Worker};
use super::{Analysis, Event, Line, Params, Request, Score, Table};
use crate::eval::{Evaluator, Network};
use crate::rules::Position;

/// One search, as all its threads see it.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub position: &'a Position,
    pub request: &'a Request,
    pub evaluator: &'a Evaluator,
    /// None to play by the tables alone.
    pub network: Option<&'a Network>,
    pub params: &'a Params,
    pub table: &'a Table,
}

/// The threads of a search. The caller's own is the first; it alone reports and decides when to stop.
pub struct Team {
    helpers: Option<ThreadPool>,
    memories: Vec<Memory>,
}

impl Team {
    /// If the system refuses the threads, the caller's searches alone.
    pub fn new(threads: usize) -> Self {
        let pool =
            |count| ThreadPoolBuilder::new().num_threads(count).stack_size(8 << 20).build().ok();
        let helpers = (threads > 1).then(|| pool(threads - 1)).flatten();
        let threads = 1 + helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
        Self { helpers, memories: std::iter::repeat_with(Memory::default).take(threads).collect() }
    }

    pub fn forget(&mut self) {
        self.memories.fill_with(Memory::default);
    }

    /// Searches a game that is not over. A thread that panics costs only its own result.
    pub fn search(&mut self, job: Job<'_>, mut report: impl FnMut(Event<'_>)) -> Analysis {
        let shared = &Shared::default();
        let run = move |rank, memory: &mut Memory, report: &mut dyn FnMut(Event<'_>)| {
            catch_unwind(AssertUnwindSafe(|| Worker::new(job, shared, memory).deepen(rank, report)))
                .ok()
        };
        let mut last_reported = None;
        let mut lead = |memory| {
            let result = run(0, memory, &mut |event| {
                if let Event::Depth(analysis) = event {
                    last_reported = Some(analysis.clone());
                }
                report(event);
            });
            shared.done.store(true, Relaxed);
            result
        };
        let (own, others) = self.memories.split_first_mut().expect("a team has a thread");
        let mut results = vec![None; others.len()];
        let first = match &self.helpers {
            None => lead(own),
            Some(pool) => pool.in_place_scope(|scope| {
                for (index, (memory, result)) in others.iter_mut().zip(&mut results).enumerate() {
                    scope.spawn(move |_| *result = run(index + 1, memory, &mut |_| {}));
                }
                lead(own)
            }),
        };
        let first = first
            .or(last_reported)
            .filter(|it| !it.lines.is_empty())
            .unwrap_or_else(|| any_move(job));
        let time = first.time;
        let best = results.into_iter().flatten().fold(first, more_trusted);
        Analysis { nodes: shared.nodes.load(Relaxed), time, ..best }
    }
}

/// A forced win is a fact; otherwise the deeper search knows more.
fn more_trusted(first: Analysis, other: Analysis) -> Analysis {
    let rank = |analysis: &Analysis| {
        let win = analysis.lines.first().map(|line| line.score).filter(|score| score.is_win());
        (analysis.lines.len(), win, analysis.depth)
    };
    if rank(&other) > rank(&first) { other } else { first }
}

/// A move by the plain referee alone, for when the search gave none.
fn any_move(job: Job<'_>) -> Analysis {
    let points = job.position.legal_points().chain(job.position.grid().empty_points());
    let mut allowed = points.filter(|&point| job.request.allows(point));
    let line = allowed.next().map(|point| Line { score: Score::DRAW, moves: vec![point] });
    Analysis { lines: line.into_iter().collect(), ..Analysis::default() }
}

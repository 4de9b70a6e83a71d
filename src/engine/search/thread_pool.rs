//! Lazy SMP with ABDADA. Every thread searches the same root. They share out its tree through
//! claims, and their results through the transposition table.

use std::iter::repeat_with;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;

use rayon::ThreadPoolBuilder;

use super::iterative_deepening::ThreadResult;
use super::vct::Vct;
use super::worker::{Shared, ThreadData, Worker};
use super::{Analysis, EvalCache, Event, Job, Line, Replica, Score};
use crate::engine::board::Cell;
use crate::engine::solve::ProbeMemory;

/// The threads of a search. The caller's own is the first; it alone reports and decides when to
/// stop.
pub struct ThreadPool {
    helpers: Option<rayon::ThreadPool>,
    memories: Vec<ThreadData>,
    /// For the first few helpers.
    replicas: Vec<Replica>,
    solver: ProbeMemory,
}

impl ThreadPool {
    /// If the system refuses the threads, the caller's searches alone.
    pub fn new(threads: usize, replicas: usize, solver_bytes: usize) -> Self {
        let pool =
            |count| ThreadPoolBuilder::new().num_threads(count).stack_size(8 << 20).build().ok();
        let helpers = (threads > 1).then(|| pool(threads - 1)).flatten();
        let threads = 1 + helpers.as_ref().map_or(0, rayon::ThreadPool::current_num_threads);
        Self {
            helpers,
            memories: repeat_with(ThreadData::default).take(threads).collect(),
            replicas: repeat_with(Replica::default).take(replicas).collect(),
            solver: ProbeMemory::new(solver_bytes),
        }
    }

    pub fn forget(&mut self) {
        self.memories.fill_with(ThreadData::default);
        self.solver.clear();
    }

    /// Searches a game that is not over. A thread that panics costs only its own result.
    pub fn search(&mut self, job: Job<'_>, mut report: impl FnMut(Event<'_>)) -> Analysis {
        let cache_bytes = job.table.bytes() / EvalCache::TABLE_SHARE / self.memories.len();
        self.memories.iter_mut().for_each(|memory| memory.values.resize(cache_bytes));
        let shared = &Shared::default();
        let run = move |job: Job<'_>,
                        rank,
                        memory: &mut ThreadData,
                        solver: Option<&mut ProbeMemory>,
                        report: &mut dyn FnMut(Event<'_>)| {
            let search = || {
                let mut worker = Worker::new(job, rank, shared, memory);
                worker.vct = solver.map(Vct::new).unwrap_or_default();
                worker.deepen(report)
            };
            catch_unwind(AssertUnwindSafe(search)).ok()
        };
        let mut last_reported = None;
        let solver = job.request.uses_solver.then_some(&mut self.solver);
        let lead = |memory| {
            let result = run(job, 0, memory, solver, &mut |event| {
                if let Event::Depth(analysis) = event {
                    last_reported = Some(analysis.clone());
                }
                report(event);
            });
            shared.done.store(true, Relaxed);
            result
        };
        let (own, others) = self.memories.split_first_mut().expect("a pool has a thread");
        let mut results = vec![None; others.len()];
        let first = match &self.helpers {
            None => lead(own),
            Some(pool) => pool.in_place_scope(|scope| {
                let mut replicas = self.replicas.iter_mut();
                for (index, (memory, result)) in others.iter_mut().zip(&mut results).enumerate() {
                    // Copies are made on this thread, as an allocator may keep freed memory for
                    // each.
                    let job = replicas.next().map_or(job, |replica| replica.lend(job));
                    scope.spawn(move |_| *result = run(job, index + 1, memory, None, &mut |_| {}));
                }
                lead(own)
            }),
        };
        let mut first = first.unwrap_or_else(|| ThreadResult {
            analysis: last_reported.unwrap_or_default(),
            ..<_>::default()
        });
        if first.analysis.lines.is_empty() {
            first.analysis = any_move(job);
        }
        let time = first.analysis.time;
        let best = most_trusted(first, results.into_iter().flatten().collect());
        Analysis { nodes: shared.nodes.load(Relaxed), time, ..best }
    }
}

/// A forced win is a fact, and so is any thread's refutation of a move. Otherwise the deeper search
/// knows more.
fn most_trusted(first: ThreadResult, others: Vec<ThreadResult>) -> Analysis {
    let mut lost = first.lost;
    others.iter().for_each(|other| lost |= &other.lost);
    let rank = |analysis: &Analysis| {
        let best = analysis.lines.first();
        let win = best.map(|line| line.score).filter(|score| score.is_win());
        let is_unrefuted = best
            .is_some_and(|line| line.score.is_loss() || !lost.contains(Cell::of(line.moves[0])));
        (analysis.lines.len(), win, is_unrefuted, analysis.depth)
    };
    let better = |best, other| if rank(&other) > rank(&best) { other } else { best };
    others.into_iter().map(|other| other.analysis).fold(first.analysis, better)
}

/// A move by the plain referee alone, for when the search gave none.
fn any_move(job: Job<'_>) -> Analysis {
    let points = job.position.legal_points().chain(job.position.grid().empty_points());
    let mut allowed = points.filter(|&point| job.request.allows(point));
    let line = allowed.next().map(|point| Line { score: Score::DRAW, moves: vec![point] });
    Analysis { lines: line.into_iter().collect(), ..Analysis::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Point;

    /// A thread's best move, by its column, with the score, the depth and the moves it refuted.
    fn findings(column: i32, score: Score, depth: u32, lost: &[i32]) -> ThreadResult {
        let lines = vec![Line { score, moves: vec![Point::new(column, 0)] }];
        let lost = lost.iter().map(|&column| Cell::of(Point::new(column, 0))).collect();
        ThreadResult { analysis: Analysis { lines, depth, ..Analysis::default() }, lost }
    }

    #[test]
    fn what_any_thread_has_proved_counts_for_more_than_depth() {
        let deep = findings(0, Score(50), 9, &[]);
        for (shallow, chosen) in [
            (findings(1, Score(70), 8, &[2]), 0),
            (findings(1, Score(-70), 8, &[0]), 1),
            (findings(1, Score::loss_in(20), 8, &[0, 1]), 1),
            (findings(1, Score::win_in(21), 8, &[]), 1),
        ] {
            for (first, other) in [(&deep, &shallow), (&shallow, &deep)] {
                let best = most_trusted(first.clone(), vec![other.clone()]).best();
                assert_eq!(best, Some(Point::new(chosen, 0)), "{:?}", shallow.analysis);
            }
        }
    }
}

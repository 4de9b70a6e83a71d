//! The [`Engine`]: its settings, its transposition table and its threads.

use std::io::{self, Read, Write};
use std::sync::Arc;

use once_cell::sync::Lazy;

use super::memory::MemoryLimits;
use crate::engine::Instant;
use crate::engine::eval::{Eval, Evaluator, Model, Network, PatternEval, WeightsMismatch};
use crate::engine::search::{
    Analysis, Event, Job, Params, Pass, Request, Score, ThreadPool, TranspositionTable, Tunable,
};
use crate::game::{Move, ParseError, Position, Rule, Size};

/// A searcher, with what it has learned so far. With one thread and a depth or node limit, the
/// same calls give the same answers on every machine.
///
/// ```
/// use nacre::{Engine, Point, Position, Request, Rule, Size};
///
/// let mut position = Position::new(Rule::Renju, Size::default());
/// for point in ["h8", "a1", "i8", "c1", "j8", "e1"] {
///     position.play(point.parse::<Point>()?)?;
/// }
/// let mut request = Request::default();
/// request.depth = Some(6);
/// let analysis = Engine::new().think(&position, &request, |_| {});
/// assert_eq!(analysis.lines[0].score.mate(), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Engine {
    threads: usize,
    limits: MemoryLimits,
    /// None until one is asked for.
    eval: Option<Eval>,
    /// Margins that were set, in place of those that suit the evaluation.
    margins: Vec<(&'static Tunable, i32)>,
    /// Takes the place of the embedded weights for the rules that it has.
    model: Option<Arc<Model>>,
    /// Each of these two is kept with the size that was asked for, which it may not have got.
    table: Option<(usize, TranspositionTable)>,
    pool: Option<([usize; 3], ThreadPool)>,
}

impl Engine {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// The smallest memory limit, in bytes, that is sure to be kept.
    pub const LEAST_MEMORY: usize = MemoryLimits::LEAST;

    /// An engine of one thread. It allocates nothing until it first thinks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many threads search, from 1 to [`Self::usable_threads`].
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = if threads > 1 { threads.min(Self::usable_threads()) } else { 1 };
    }

    /// One thread for each core, up to [`Self::MAX_THREADS`]. More would search no deeper, and would
    /// keep the thread that watches the clock from running in time.
    pub fn usable_threads() -> usize {
        static CORES: Lazy<usize> =
            Lazy::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        (*CORES).min(Self::MAX_THREADS)
    }

    /// Sets the size of the transposition table in bytes. With `None`, the default, it suits the
    /// length of the search, up to 256 MB or the memory limit. A change of size empties it.
    pub fn set_hash_size(&mut self, bytes: Option<usize>) {
        self.limits.table = bytes;
    }

    /// Keeps the whole process within that many bytes, by capping the tables and the threads. It
    /// counts on an allocator that gives large blocks back to the system when they are freed.
    pub fn set_memory_limit(&mut self, bytes: Option<usize>) {
        self.limits.process = bytes;
    }

    /// Forgets all that earlier searches learned.
    pub fn clear(&mut self) {
        self.table = None;
        if let Some((_, pool)) = &mut self.pool {
            pool.forget();
        }
    }

    /// Searches until the request's first limit, telling `report` how it goes. It gives a move even
    /// if a thread panics.
    pub fn think(
        &mut self,
        position: &Position,
        request: &Request,
        report: impl FnMut(Event<'_>) + Send,
    ) -> Analysis {
        if position.outcome().is_some() {
            return Analysis::default();
        }
        let request = &Request {
            started: request.started.or_else(|| Some(Instant::now())),
            ..request.clone()
        };
        if request.only.is_empty() && position.must_pass() {
            return self.think_about_pass(position, request);
        }
        self.allocate(request);
        let (rule, model) = (position.rule(), self.model(position.rule()).clone());
        let (pattern_eval, network) = (&self.pattern_eval(rule), self.network(&model, rule));
        let mut params = Params::suiting(network.map_or(Eval::Tables, |_| Eval::Network));
        self.margins.iter().for_each(|(tunable, value)| tunable.set(&mut params, *value));
        let (Some((_, table)), Some((_, pool))) = (&mut self.table, &mut self.pool) else {
            unreachable!("both were just allocated")
        };
        table.begin_search();
        pool.search(
            Job { position, request, pattern_eval, network, params: &params, table },
            report,
        )
    }

    /// Values Black's pass by a search of White's reply. White may pass too, which is a draw.
    fn think_about_pass(&mut self, position: &Position, request: &Request) -> Analysis {
        let mut passed = position.clone();
        passed.play(Move::Pass).expect("the game is not over");
        let request = Request { lines: 1, exclude: Vec::new(), ..request.clone() };
        let mut analysis = self.think(&passed, &request, |_| {});
        let reply = analysis.lines.pop().filter(|line| line.score > Score::DRAW);
        let pass = reply.map_or(Pass { score: Score::DRAW, replies: Vec::new() }, |line| Pass {
            score: (-line.score).seen_after(-1),
            replies: line.moves,
        });
        Analysis { pass: Some(pass), ..analysis }
    }

    /// Does now the setting up that the first search would do.
    pub(crate) fn prepare(&mut self, rule: Rule, request: &Request) {
        self.pattern_eval(rule).board(&Position::new(rule, Size::default()));
        self.network(self.model(rule), rule);
        self.allocate(request);
    }

    /// Sets a search parameter to the nearest value in its range, and returns that.
    pub(crate) fn set_param(&mut self, name: &str, value: i32) -> Result<i32, ParseError> {
        let tunable = Tunable::named(name)?;
        self.set_margin(tunable, value);
        Ok(value.clamp(tunable.least, tunable.most))
    }

    pub(crate) fn set_margin(&mut self, tunable: &'static Tunable, value: i32) {
        self.margins.retain(|(other, _)| other.name != tunable.name);
        self.margins.push((tunable, value));
    }

    /// Weights that have no network play by their tables, whatever this says.
    pub(crate) fn set_eval(&mut self, eval: Eval) {
        if self.eval.replace(eval).unwrap_or_default() != eval {
            self.clear();
        }
    }

    /// Uses these weights from now on, under the rules that they have, or else the embedded ones.
    pub(crate) fn set_model(&mut self, model: Option<Arc<Model>>) {
        self.model = model;
        self.clear();
    }

    /// Whether the weights that were loaded would play under that rule, as they were asked to.
    pub(crate) fn check_weights(&self, rule: Rule) -> Result<(), WeightsMismatch> {
        self.model.as_ref().map_or(Ok(()), |model| model.check(Some(rule), self.eval))
    }

    /// What the evaluation makes of a position, for the side to move, calibrated as scores are.
    pub(crate) fn static_value(&self, position: &Position) -> i32 {
        let (rule, tables) = (position.rule(), self.pattern_eval(position.rule()));
        let (network, board) = (self.network(self.model(rule), rule), tables.board(position));
        let value = Evaluator::new(&tables, network, position).estimate(&board).value.into();
        network.map_or(value, |it| it.calibration.score(value, board.empty_count()))
    }

    /// Whether the embedded network evaluates positions under that rule.
    pub(crate) fn has_default_evaluation(&self, rule: Rule) -> bool {
        Arc::ptr_eq(self.model(rule), Model::embedded()) && self.eval != Some(Eval::Tables)
    }

    /// The fraction of the table that is in use.
    pub(crate) fn table_usage(&self) -> f64 {
        self.table.as_ref().map_or(0.0, |(_, table)| table.usage())
    }

    pub(crate) fn dump_table(&self, file: impl Write) -> io::Result<()> {
        match &self.table {
            Some((_, table)) => table.dump(file),
            None => TranspositionTable::new(0)?.dump(file),
        }
    }

    /// Replaces the table with a dump. A dump that is refused leaves the table as it was, unless
    /// the memory limit has no room for both.
    pub(crate) fn load_table(&mut self, file: impl Read) -> io::Result<()> {
        let threads = self.limits.threads(self.threads);
        let most = self.limits.most_table_bytes(threads);
        let room =
            MemoryLimits { table: Some(usize::MAX), ..self.limits }.most_table_bytes(threads);
        let table = TranspositionTable::load(file, most, |bytes| {
            self.table.take_if(|(_, old)| old.bytes() + bytes > room);
        })?;
        self.table = Some((most, table));
        Ok(())
    }

    /// The pattern tables that it uses under that rule.
    #[doc(hidden)]
    pub fn pattern_eval(&self, rule: Rule) -> Arc<PatternEval> {
        self.model(rule).pattern_eval(rule).expect("every rule is embedded").clone()
    }

    fn model(&self, rule: Rule) -> &Arc<Model> {
        let own = self.model.as_ref().filter(|model| model.get(rule).is_some());
        own.unwrap_or_else(|| Model::embedded())
    }

    fn network<'a>(&self, model: &'a Model, rule: Rule) -> Option<&'a Network> {
        (self.eval != Some(Eval::Tables)).then(|| model.network(rule)).flatten()
    }

    fn allocate(&mut self, request: &Request) {
        let threads = self.limits.threads(self.threads);
        self.limits.most_threads = self.limits.most_threads.max(threads);
        let wanted = self.limits.table_bytes(threads, request.longest_time(), request.nodes);
        let fitting = wanted..=self.limits.most_table_bytes(threads);
        let replicas = self.limits.replicas(threads);
        let solver_bytes = self.limits.solver_bytes();
        let size = [threads, replicas, solver_bytes];
        // The old go before the new come, or the peak would be their sum.
        self.pool.take_if(|(old, _)| *old != size);
        self.table.take_if(|(bytes, _)| !fitting.contains(bytes));
        self.table.get_or_insert_with(|| {
            let mut sizes =
                std::iter::successors(Some(wanted), |bytes| (*bytes > 0).then_some(bytes / 2));
            (
                wanted,
                sizes
                    .find_map(|bytes| TranspositionTable::new(bytes).ok())
                    .expect("64 KB of memory is free"),
            )
        });
        self.pool.get_or_insert_with(|| (size, ThreadPool::new(threads, replicas, solver_bytes)));
    }
}

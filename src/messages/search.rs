//! The messages that search: analysis, reviews and the bench.

use std::sync::Mutex;

use rayon::ThreadPoolBuilder;
use serde::Deserialize;
use serde_json::json;

use super::context::{Answer, Context, Result, json};
use super::game::Game;
use super::line::Line;
use crate::analysis::review::{self, Progress, Reviewer};
use crate::engine::{Engine, Event, bench};
use crate::game::{Record, SetUp};

#[derive(Deserialize)]
pub struct Analyse {
    line: Line,
    lines: u8,
    /// Without it, until the page stops it.
    time_ms: Option<u32>,
}

impl Analyse {
    pub fn answer(&self, engine: &mut Engine, context: &Context) -> Answer {
        let position = self.line.position()?;
        let request = context.request(self.time_ms).with_lines(self.lines.max(1).into());
        let analysis = engine.think(&position, &request, |event| {
            if let Event::Depth(analysis) = event {
                context.tell(&analysis.json(&position));
            }
        });
        json(&analysis.json(&position))
    }
}

#[derive(Deserialize)]
pub struct Review {
    game: Game,
    /// For each position.
    time_ms: u32,
}

impl Review {
    pub fn answer(&self, context: &Context) -> Answer {
        let record = self.game.record()?;
        let searches = Mutex::new((0, record.main_line().count() + 1));
        let report = |progress| {
            let (done, total) = &mut *searches.lock().expect("counting does not panic");
            match progress {
                Progress::Added(count) => *total += count,
                Progress::Searched => *done += 1,
            }
            context.tell(&json!({ "done": done, "total": total }));
        };
        json(&review(&record, None, self.time_ms, context, report)?)
    }
}

/// Reviews with the program's threads and its book.
fn review(
    record: &Record,
    opening: Option<usize>,
    time_ms: u32,
    context: &Context,
    report: impl Fn(Progress) + Send + Sync,
) -> Result<review::Review> {
    let reviewer = Reviewer::new(context.request(Some(time_ms)));
    #[cfg(feature = "book")]
    let reviewer = match context.options.book.clone().filter(|path| path.exists()) {
        Some(path) => reviewer.with_known_values(super::book::BookFile(path)),
        None => reviewer,
    };
    let job = || reviewer.review_with(record, opening, report);
    // WebAssembly cannot start a thread.
    if cfg!(target_family = "wasm") {
        return Ok(job()?);
    }
    let pool = ThreadPoolBuilder::new().num_threads(context.options.threads.max(1)).build()?;
    Ok(pool.install(job)?)
}

/// Reviews a line's last move alone, for a second try at a mistake.
#[derive(Deserialize)]
pub struct Judge {
    line: Line,
    time_ms: u32,
}

impl Judge {
    pub fn answer(&self, context: &Context) -> Answer {
        let mut position = self.line.position()?;
        let last = position.undo();
        let mut record = Record::from_moves(position.rule(), position.size(), last);
        record.set_up = SetUp::of(&position);
        json(&review(&record, Some(0), self.time_ms, context, |_| {})?)
    }
}

/// `nacre bench`, to compare one build with another. It cannot be stopped, so its depth is small.
#[derive(Deserialize)]
pub struct Bench {
    depth: Option<u32>,
}

impl Bench {
    const MAX_DEPTH: u32 = 16;

    pub fn answer(&self) -> Answer {
        if self.depth.is_some_and(|depth| depth > Self::MAX_DEPTH) {
            return Err(format!("the bench goes to depth {} at most", Self::MAX_DEPTH).into());
        }
        let mut engine = Engine::new();
        engine.set_hash_size(Some(bench::HASH_BYTES));
        let result = bench::run(&mut engine, self.depth, |_, _| {});
        json(
            &json!({ "nodes": result.nodes, "nps": result.nps, "moves_per_s": result.moves_per_s }),
        )
    }
}

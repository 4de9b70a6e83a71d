//! One search of one position, and an attempt to prove it won.

use crate::engine::solve::{Solver, Task};
use crate::engine::{Analysis, Request, Score};
use crate::game::{Outcome, Point, Position};
use crate::store::book::key::Key;
use crate::store::book::value::StoredValue;

/// How many moves a search adds.
const LINES: usize = 3;
const SOLVER_BYTES: usize = 32 << 20;
/// Where the search saw no win, the solver gets this fraction of its effort.
const SOLVER_SHARE: u32 = 4;

/// A search for the best moves that a position does not have yet.
pub struct Job {
    /// The position's place in the frontier.
    pub node: usize,
    pub position: Position,
    pub exclude: Vec<Point>,
}

pub struct Found {
    pub values: Vec<(Key, StoredValue)>,
    /// No other move that was searched is worth more.
    pub rest: Score,
    pub nodes: u64,
}

pub struct Searcher<S> {
    search: S,
    solver: Solver,
}

impl<S: FnMut(&Position, &Request) -> Analysis> Searcher<S> {
    pub fn new(search: S) -> Self {
        Self { search, solver: Solver::with_hash_size(SOLVER_BYTES) }
    }

    pub fn run(&mut self, job: &Job, request: Request) -> Found {
        let position = &job.position;
        let mut found = Found { values: Vec::new(), rest: Score::loss_in(0), nodes: 0 };
        if let Some(ending) = StoredValue::of_ending(position) {
            found.values.push((Key::of(position), ending));
            return found;
        }
        let request = Request { lines: LINES, exclude: job.exclude.clone(), ..request };
        let analysis = (self.search)(position, &request);
        found.nodes = analysis.nodes;
        found.rest = analysis.pass.as_ref().map_or(found.rest, |pass| pass.score);
        for line in &analysis.lines {
            found.rest = line.score;
            let mut next = position.clone();
            if next.play(line.moves[0]).is_ok() && !matches!(next.outcome(), Some(Outcome::Foul(_)))
            {
                let depth = analysis.depth.saturating_sub(1);
                let searched =
                    || StoredValue::found(-line.score.seen_after(1), depth, analysis.nodes);
                let value = StoredValue::of_ending(&next).unwrap_or_else(searched);
                found.values.push((Key::of(&next), value));
            }
        }
        let looks_won = analysis.lines.first().is_some_and(|line| line.score.is_win());
        found.values.extend(self.prove(position, &request, looks_won).into_iter().flatten());
        found
    }

    /// The positions along the main line of a proof that the plain referee accepts.
    fn prove(
        &mut self,
        position: &Position,
        request: &Request,
        looks_won: bool,
    ) -> Option<Vec<(Key, StoredValue)>> {
        let share = if looks_won { 1 } else { SOLVER_SHARE };
        let task = Task {
            time: request.time.map(|time| time / share),
            nodes: request.nodes.map(|nodes| nodes / u64::from(share)),
            proof: true,
            control: request.control.clone(),
            ..Task::default()
        };
        let solution = self.solver.solve(position, &task);
        solution.proof?.verify().ok()?;
        let (mut position, mut score) = (position.clone(), Score::win_in(solution.line.len()));
        let mut proved = vec![(Key::of(&position), StoredValue::proof(score))];
        for point in solution.line {
            position.play(point).ok()?;
            // The stones alone do not show that a foul was played, and it may have lapsed.
            if matches!(position.outcome(), Some(Outcome::Foul(_))) {
                break;
            }
            score = -score.seen_after(1);
            proved.push((Key::of(&position), StoredValue::proof(score)));
        }
        Some(proved)
    }
}

//! One search of one position, and an attempt to prove it won.

use super::frontier::Job;
use crate::engine::search::{Analysis, Request, Score};
use crate::engine::solve::{Solver, Task};
use crate::game::{Outcome, Position};
use crate::store::book::Opinion;
use crate::store::book::key::Key;

/// How many moves a search adds.
const LINES: usize = 3;
const SOLVER_BYTES: usize = 32 << 20;
/// Where the search saw no win, the solver gets this fraction of its effort.
const SOLVER_SHARE: u32 = 4;

pub struct Found {
    pub opinions: Vec<(Key, Opinion)>,
    /// No other move that was searched is worth more.
    pub rest: Score,
}

pub struct Prober<S> {
    search: S,
    solver: Solver,
}

impl<S: FnMut(&Position, &Request) -> Analysis> Prober<S> {
    pub fn new(search: S) -> Self {
        Self { search, solver: Solver::with_hash_size(SOLVER_BYTES) }
    }

    pub fn probe(&mut self, job: &Job, request: Request) -> Found {
        let position = &job.position;
        let mut found = Found { opinions: Vec::new(), rest: Score::loss_in(0) };
        if let Some(ending) = Opinion::of_ending(position) {
            found.opinions.push((Key::of(position), ending));
            return found;
        }
        let request = Request { lines: LINES, exclude: job.exclude.clone(), ..request };
        let analysis = (self.search)(position, &request);
        for line in &analysis.lines {
            found.rest = line.score;
            let mut next = position.clone();
            if next.play(line.moves[0]).is_ok() && !matches!(next.outcome(), Some(Outcome::Foul(_)))
            {
                let depth = analysis.depth.saturating_sub(1);
                let searched = || Opinion::found(-line.score.seen_after(1), depth);
                let opinion = Opinion::of_ending(&next).unwrap_or_else(searched);
                found.opinions.push((Key::of(&next), opinion));
            }
        }
        let looks_won = analysis.lines.first().is_some_and(|line| line.score.is_win());
        found.opinions.extend(self.prove(position, &request, looks_won).into_iter().flatten());
        found
    }

    /// The positions along the main line of a proof that the plain referee accepts.
    fn prove(
        &mut self,
        position: &Position,
        request: &Request,
        looks_won: bool,
    ) -> Option<Vec<(Key, Opinion)>> {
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
        let mut proved = vec![(Key::of(&position), Opinion::proof(score))];
        for point in solution.line {
            position.play(point).ok()?;
            // The stones alone do not show that a foul was played, and it may have lapsed.
            if matches!(position.outcome(), Some(Outcome::Foul(_))) {
                break;
            }
            score = -score.seen_after(1);
            proved.push((Key::of(&position), Opinion::proof(score)));
        }
        Some(proved)
    }
}

//! Finds the move, or the move and answer, that brings the score nearest to a target. Opening
//! rules with a swap call for such moves.
//!
//! A shallow search scores every candidate. Then, depth by depth, the nearest ones are searched
//! again. One that drifts away makes room for the next, so no candidate is dropped for good.

use super::{Analysis, Engine, Event, Line, Request};
use crate::engine::Instant;
use crate::game::{Point, Position};

const FIRST_DEPTH: u32 = 2;
const LAST_DEPTH: u32 = 64;
/// Scores swing between odd and even depths.
const DEPTH_STEP: u32 = 2;
/// A depth is complete when this many of the nearest candidates have been searched to it.
const FINALISTS: usize = 4;
/// What a score is taken to be off by, for each ply that it lags behind.
const DOUBT_PER_PLY: i64 = 1;

/// A request for the moves that bring the score nearest to a target.
#[derive(Clone, Copy)]
pub struct Balance {
    /// One or two.
    pub moves: usize,
    /// For the side to move now.
    pub target: i32,
}

impl Balance {
    /// As [`Engine::think`] without a clock. The one line begins with the moves that were asked for,
    /// or with one only if the game or the limits leave no room for a second.
    pub fn think(
        self,
        engine: &mut Engine,
        position: &Position,
        request: &Request,
        mut report: impl FnMut(Event<'_>),
    ) -> Analysis {
        let started = request.started.unwrap_or_else(Instant::now);
        let mut search = Search { engine, position, request, started, nodes: 0 };
        let last_depth = request.depth.unwrap_or(LAST_DEPTH).min(LAST_DEPTH);
        let mut depth = FIRST_DEPTH.min(last_depth);
        let mut candidates = search.candidates(self, depth);
        loop {
            self.rank(&mut candidates, depth);
            let nearest = search.analysis(candidates.first());
            report(Event::Depth(&nearest));
            let deeper = (depth + DEPTH_STEP).min(last_depth);
            let decided = candidates.iter().all(|candidate| candidate.line.score.mate().is_some());
            if deeper == depth || decided || !self.deepen(&mut search, &mut candidates, deeper) {
                return Analysis { nodes: search.nodes, time: started.elapsed(), ..nearest };
            }
            depth = deeper;
        }
    }

    /// Whether the depth was completed within the limits.
    fn deepen(self, search: &mut Search<'_>, candidates: &mut [Candidate], depth: u32) -> bool {
        loop {
            self.rank(candidates, depth);
            let mut finalists = candidates.iter_mut().take(FINALISTS);
            let Some(lagging) = finalists.find(|candidate| candidate.depth < depth) else {
                return true;
            };
            let (&last, before) = lagging.moves().split_last().expect("a candidate has a move");
            let again = search.score(before.first().copied(), Some(last), depth).pop();
            match again {
                Some(again) if !search.is_over() => *lagging = again,
                _ => return false,
            }
        }
    }

    fn rank(self, candidates: &mut [Candidate], depth: u32) {
        candidates.sort_by_key(|candidate| {
            let miss = i64::from(candidate.line.score.value()) - i64::from(self.target);
            miss.abs() + DOUBT_PER_PLY * i64::from(depth - candidate.depth)
        });
    }
}

struct Candidate {
    /// The candidate's own moves and the best play after them.
    line: Line,
    length: usize,
    depth: u32,
}

impl Candidate {
    fn moves(&self) -> &[Point] {
        &self.line.moves[..self.length]
    }
}

/// Many short searches that share one request's limits.
struct Search<'a> {
    engine: &'a mut Engine,
    position: &'a Position,
    request: &'a Request,
    started: Instant,
    nodes: u64,
}

impl Search<'_> {
    fn candidates(&mut self, balance: Balance, depth: u32) -> Vec<Candidate> {
        let singles = self.score(None, None, depth);
        let mut pairs = Vec::new();
        if balance.moves == 2 {
            for single in &singles {
                pairs.extend(self.score(Some(single.line.moves[0]), None, depth));
                if self.is_over() {
                    break;
                }
            }
        }
        if pairs.is_empty() { singles } else { pairs }
    }

    /// Scores one move, or all, in the position or after a first move.
    fn score(&mut self, first: Option<Point>, only: Option<Point>, depth: u32) -> Vec<Candidate> {
        let mut request = Request {
            started: Some(self.started),
            depth: Some(depth),
            start_depth: 1,
            nodes: self.request.nodes.map(|limit| limit.saturating_sub(self.nodes).max(1)),
            lines: usize::MAX,
            ..self.request.clone()
        };
        let mut position = self.position.clone();
        if let Some(first) = first {
            position.play(first).expect("the engine offered this move");
            (request.only, request.exclude) = (Vec::new(), Vec::new());
        }
        if let Some(only) = only {
            request.only = vec![only];
        }
        let analysis = self.engine.think(&position, &request, |_| {});
        self.nodes += analysis.nodes;
        let candidate = |mut line: Line| {
            if let Some(first) = first {
                line.moves.insert(0, first);
                line.score = -line.score;
            }
            Candidate { line, length: 1 + usize::from(first.is_some()), depth }
        };
        analysis.lines.into_iter().map(candidate).collect()
    }

    fn is_over(&self) -> bool {
        self.request.control.is_stopped()
            || self.request.time.is_some_and(|time| self.started.elapsed() >= time)
            || self.request.nodes.is_some_and(|limit| self.nodes >= limit)
    }

    fn analysis(&self, nearest: Option<&Candidate>) -> Analysis {
        Analysis {
            lines: nearest.iter().map(|candidate| candidate.line.clone()).collect(),
            depth: nearest.map_or(0, |candidate| candidate.depth),
            nodes: self.nodes,
            time: self.started.elapsed(),
            ..Analysis::default()
        }
    }
}

//! Many short searches that share one request's limits.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::table::{OpeningTable, Ranking};
use crate::analysis::{KnownScores, KnownValues};
use crate::engine::Instant;
use crate::engine::{Engine, Request, Score};
use crate::game::{Move, Point, Position};

/// A decision takes this fraction of the game clock, a little less than an early move.
const CLOCK_SHARES: u32 = 16;
/// The limit of a request that sets neither time nor nodes.
const USUAL_NODES: u64 = 10_000_000;
/// Roughly a thread's speed, to tell whether a search would outdo the table.
const NODES_PER_MILLISECOND: u64 = 1_000;

/// The node count and the time since the start at which a piece of work must end.
#[derive(Clone, Copy)]
pub struct Budget {
    nodes: Option<u64>,
    time: Option<Duration>,
}

pub struct Analyst<'a> {
    engine: &'a mut Engine,
    request: &'a Request,
    started: Instant,
    pub nodes: u64,
    pub random: Xoshiro256PlusPlus,
    /// None where it does not apply, or the budget pays for longer searches than its own.
    pub table: Option<&'static OpeningTable>,
    pub used_table: bool,
    pub known: Option<&'a dyn KnownValues>,
    pub used_book: bool,
    /// Set when a search runs into its budget, so that more could tell more.
    pub wants_more: bool,
    /// The best free move in the position that the decision is about, if it was searched.
    pub best_move: Option<Point>,
    pub stones: usize,
    /// What was found after these moves. Each number of offers asks about the same positions.
    pub known_fourths: HashMap<Vec<Move>, Vec<Point>>,
    pub known_fifths: HashMap<Vec<Move>, Ranking>,
}

impl<'a> Analyst<'a> {
    /// An analyst for a decision in that position, and the budget of the whole.
    pub fn new(
        engine: &'a mut Engine,
        position: &Position,
        request: &'a Request,
        seed: u64,
    ) -> (Self, Budget) {
        let started = request.started.unwrap_or_else(Instant::now);
        let share = request
            .clock
            .and_then(|clock| Some((clock.left? / CLOCK_SHARES).saturating_add(clock.increment)));
        let time = request.longest_time().into_iter().chain(share).min();
        let nodes = request.nodes.or(time.is_none().then_some(USUAL_NODES));
        // The table is sized once, for the whole.
        engine.prepare(position.rule(), &Request { time, nodes, ..Request::default() });
        let table = OpeningTable::embedded_for(position, engine);
        let mut analyst = Self {
            engine,
            request,
            started,
            nodes: 0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            table: None,
            used_table: false,
            known: None,
            used_book: false,
            wants_more: false,
            best_move: None,
            stones: position.moves().len(),
            known_fourths: HashMap::new(),
            known_fifths: HashMap::new(),
        };
        let budget = Budget { nodes, time };
        analyst.table =
            table.filter(|it| !analyst.affords(budget, it.nodes_behind(analyst.stones)));
        (analyst, budget)
    }

    /// What is known of a position from as much search as each of `lines` moves would get.
    pub fn look_up(&self, position: &Position, lines: usize, budget: Budget) -> KnownScores {
        let Some(known) = self.known else { return KnownScores::default() };
        let share = self.part(budget, lines.max(1));
        let request = Request::default()
            .with_nodes(share.nodes.map(|limit| limit.saturating_sub(self.nodes)))
            .with_time(share.time.map(|time| time.saturating_sub(self.started.elapsed())));
        known.scores(position, &request)
    }

    /// Adds the known moves to a ranking of the others, none of which beats its position's value.
    pub fn merge(&mut self, mut ranking: Ranking, known: KnownScores) -> Ranking {
        for (_, score) in &mut ranking {
            if let Some(most) = known.position.filter(|most| most < score) {
                (*score, self.used_book) = (most, true);
            }
        }
        self.used_book |= !known.moves.is_empty();
        let mut merged = [known.moves, ranking].concat();
        merged.sort_by_key(|&(_, score)| Reverse(score));
        merged
    }

    /// The best `lines` of these moves, or with none given, of the sensible ones. Only those whose
    /// values are not known are searched.
    pub fn search(
        &mut self,
        position: &Position,
        only: &[Point],
        lines: usize,
        budget: Budget,
    ) -> Ranking {
        let mut known = self.look_up(position, lines, budget);
        known.moves.retain(|(point, _)| only.is_empty() || only.contains(point));
        let exclude: Vec<_> = known.moves.iter().map(|&(point, _)| point).collect();
        let others: Vec<_> = only.iter().copied().filter(|it| !exclude.contains(it)).collect();
        let mut ranking = Ranking::new();
        if only.is_empty() || !others.is_empty() {
            ranking = self.think(position, &others, exclude, lines, budget);
        }
        // Without its moves, a known position is still worth what is known.
        if let (Some(score), [], [], [best, ..]) =
            (known.position, only, &known.moves[..], &mut ranking[..])
        {
            (best.1, self.used_book) = (score, true);
        }
        let mut ranking = self.merge(ranking, known);
        ranking.truncate(lines);
        ranking
    }

    fn think(
        &mut self,
        position: &Position,
        only: &[Point],
        exclude: Vec<Point>,
        lines: usize,
        budget: Budget,
    ) -> Ranking {
        let request = Request {
            started: Some(self.started),
            time: budget.time,
            nodes: budget.nodes.map(|limit| limit.saturating_sub(self.nodes).max(1)),
            depth: self.request.depth,
            lines,
            only: only.to_vec(),
            exclude,
            draw_after: self.request.draw_after,
            control: self.request.control.clone(),
            ..Request::default()
        };
        let analysis = self.engine.think(position, &request, |_| {});
        self.nodes += analysis.nodes;
        self.wants_more |= self.is_spent(budget);
        let mut ranking: Ranking =
            analysis.lines.iter().map(|it| (it.moves[0], it.score)).collect();
        // A search that was cut very short leaves out the least likely moves.
        let worst = ranking.last().map_or(Score::DRAW, |&(_, score)| score);
        for &point in only {
            if ranking.len() < lines && ranking.iter().all(|&(other, _)| other != point) {
                ranking.push((point, worst));
            }
        }
        ranking
    }

    pub fn is_spent(&self, budget: Budget) -> bool {
        self.request.control.is_stopped()
            || budget.nodes.is_some_and(|limit| self.nodes >= limit)
            || budget.time.is_some_and(|time| self.started.elapsed() >= time)
    }

    /// One of so many equal parts of what is left.
    pub fn part(&self, budget: Budget, parts: usize) -> Budget {
        let (nodes, now) = (self.nodes, self.started.elapsed());
        Budget {
            nodes: budget.nodes.map(|limit| nodes + limit.saturating_sub(nodes) / parts as u64),
            time: budget.time.map(|time| now + time.saturating_sub(now) / parts as u32),
        }
    }

    /// No more than that many nodes of what is left.
    pub fn slice(&self, budget: Budget, nodes: u64) -> Budget {
        let limit = self.nodes.saturating_add(nodes);
        Budget { nodes: Some(budget.nodes.map_or(limit, |most| most.min(limit))), ..budget }
    }

    /// Whether what is left pays for more than that many nodes.
    fn affords(&self, budget: Budget, nodes: u64) -> bool {
        let needed = Duration::from_millis(nodes / NODES_PER_MILLISECOND);
        budget.nodes.is_none_or(|limit| limit.saturating_sub(self.nodes) > nodes)
            && budget.time.is_none_or(|time| time.saturating_sub(self.started.elapsed()) > needed)
    }
}

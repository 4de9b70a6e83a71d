//! The searches of a review. Each starts from a cleared engine of one thread, so they run side by
//! side, and with a node limit they give the same review on any number of cores.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::verdict::{INACCURACY, NEARLY_LOST};
use super::weigh::PlayedGame;
use super::{Finding, Prospect, Review};
use crate::analysis::KnownValues;
use crate::engine::{Analysis, Engine, Request, Score};
use crate::game::{Point, Position};

/// How many rivals are tried before a position is taken to be as bad as the best of them.
const MAX_RIVALS: usize = 4;
/// How much longer the search is that gives a move the chance to prove that it wins too.
const LONG_SEARCH: u32 = 4;

/// News from a running review, for a progress bar.
pub enum Progress {
    /// This many moves need a second look, beyond the one look at each position.
    Added(usize),
    Looked,
}

/// Reviews games on the current thread pool.
pub struct Reviewer {
    request: Request,
    idle: Mutex<Vec<Engine>>,
    known: Option<Box<dyn KnownValues>>,
}

/// What a second look at a move changes.
struct SecondLook {
    index: usize,
    rival: Option<Prospect>,
    /// The forced result that the move leads to.
    proof: Option<Prospect>,
}

impl Reviewer {
    /// `request` limits each search. There must be an engine for each thread of the pool.
    pub fn new(
        mut engines: Vec<Engine>,
        request: Request,
        known: Option<impl KnownValues + 'static>,
    ) -> Self {
        engines.iter_mut().for_each(|engine| engine.set_threads(1));
        let known = known.map(|known| Box::new(known) as _);
        Self { request, idle: Mutex::new(engines), known }
    }

    /// Reviews the game that went through these positions, whose first `opening` moves are not
    /// blamed. There is no review if it is stopped before the first move is judged.
    pub fn review(
        &self,
        positions: &[Position],
        opening: usize,
        report: &(impl Fn(Progress) + Sync),
    ) -> Option<Review> {
        let looks = self.each(positions, report, |engine, position| self.consult(engine, position));
        let (mut rivals, from_book): (Vec<_>, Vec<_>) =
            looks.into_iter().map_while(|look| look).unzip();
        if rivals.len() < 2 {
            return None;
        }
        let game = PlayedGame { positions: &positions[..rivals.len()], opening };
        let mut is_checked = vec![false; rivals.len()];
        // A second look may clear a move, and so put an earlier one in doubt.
        loop {
            let mut review = game.weigh(&rivals);
            review.findings.iter_mut().for_each(|it| it.from_book = from_book[it.number - 1]);
            let in_doubt = |it: &&Finding| it.is_in_doubt() && !is_checked[it.number - 1];
            let doubts: Vec<_> = review.findings.iter().filter(in_doubt).collect();
            if doubts.is_empty() || self.request.control.is_stopped() {
                let was_stopped = !doubts.is_empty() || rivals.len() < positions.len();
                return Some(Review { was_stopped, ..review });
            }
            report(Progress::Added(doubts.len()));
            let looks =
                self.each(&doubts, report, |engine, it| self.look_again(engine, &review, it));
            for SecondLook { index, rival, proof } in looks.into_iter().flatten() {
                is_checked[index] = true;
                for (place, found) in [(index, rival), (index + 1, proof)] {
                    if let Some(found) = found.filter(|_| !rivals[place].score.is_decided()) {
                        rivals[place] = found;
                    }
                }
            }
        }
    }

    /// The best play in a position, and whether it was already known.
    fn consult(&self, engine: &mut Engine, position: &Position) -> (Prospect, bool) {
        match self.known.as_ref().and_then(|known| known.analysis(position, &self.request)) {
            Some(analysis) => (prospect(analysis, position), true),
            None => (look(engine, position, &self.request), false),
        }
    }

    /// Does a job for each item, begun in order. One that is stopped short gives nothing.
    fn each<T: Sync, U: Send>(
        &self,
        items: &[T],
        report: &(impl Fn(Progress) + Sync),
        job: impl Fn(&mut Engine, &T) -> U + Sync,
    ) -> Vec<Option<U>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let is_running = || !self.request.control.is_stopped();
        let mut results: Vec<_> = items.iter().map(|_| None).collect();
        let jobs = items.iter().zip(&mut results).take_while(|_| is_running());
        jobs.par_bridge().for_each(|(item, result)| {
            let mut engine = idle().pop().expect("there is an engine for each thread");
            engine.clear();
            *result = Some(job(&mut engine, item)).filter(|_| is_running());
            idle().push(engine);
            report(Progress::Looked);
        });
        results
    }

    fn look_again(&self, engine: &mut Engine, review: &Review, finding: &Finding) -> SecondLook {
        let index = finding.number - 1;
        if finding.played.score.is_loss() {
            // The win that refutes this move often refutes its rivals, once the table knows it.
            for later in review.positions[index + 1..].iter().take(2).rev() {
                look(engine, later, &self.request);
            }
        }
        let rival = (!finding.best.score.is_win())
            .then(|| self.best_rival(engine, &review.positions[index], finding));
        let may_miss_a_win = rival.as_ref().is_none_or(|rival| rival.score.is_win());
        let proof = (may_miss_a_win && !finding.played.score.is_decided()).then(|| {
            let request = Request {
                time: self.request.time.map(|time| time * LONG_SEARCH),
                nodes: self.request.nodes.map(|nodes| nodes.saturating_mul(LONG_SEARCH.into())),
                ..self.request.clone()
            };
            look(engine, &review.positions[index + 1], &request)
        });
        SecondLook { index, rival, proof: proof.filter(|it| it.score.is_decided()) }
    }

    /// The best other move, valued as the played one is: by a search of what it leads to.
    fn best_rival(&self, engine: &mut Engine, position: &Position, finding: &Finding) -> Prospect {
        let mut request = self.request.clone();
        let with_mirrors =
            |point| position.symmetries().map(move |it| it.apply(point)).chain([point]);
        request.exclude.extend(first_point(&finding.played).into_iter().flat_map(with_mirrors));
        let mut known =
            Some(finding.best.clone()).filter(|it| it.first() != finding.played.first());
        let mut best = Prospect { score: -Score::INFINITE, line: Vec::new() };
        for _ in 0..MAX_RIVALS {
            let hope = known.take().unwrap_or_else(|| look(engine, position, &request));
            let Some(point) = first_point(&hope) else {
                let is_pass = hope.first().is_some();
                return better(best, if is_pass { hope } else { finding.played.clone() });
            };
            if hope.score.is_decided() {
                return better(best, hope);
            }
            let mut next = position.clone();
            next.play(point).expect("the search gives an empty point");
            let found = self.consult(engine, &next).0.reached_by(point.into());
            let stands = found.score.win_rate() > hope.score.win_rate() - INACCURACY / 2.0;
            if stands && !found.score.is_loss() {
                return better(best, found);
            }
            best = better(best, found);
            request.exclude.extend(with_mirrors(point));
        }
        Prospect { score: best.score.max(NEARLY_LOST), ..best }
    }
}

fn better(one: Prospect, other: Prospect) -> Prospect {
    if other.score > one.score { other } else { one }
}

fn first_point(prospect: &Prospect) -> Option<Point> {
    prospect.first()?.point()
}

fn look(engine: &mut Engine, position: &Position, request: &Request) -> Prospect {
    prospect(engine.think(position, request, |_| {}), position)
}

fn prospect(analysis: Analysis, position: &Position) -> Prospect {
    if let Some(score) = analysis.score() {
        return Prospect { score, line: analysis.best_line() };
    }
    let score = match position.outcome().and_then(|outcome| outcome.winner()) {
        None => Score::DRAW,
        Some(winner) if winner == position.to_move() => Score::win_in(0),
        Some(_) => Score::loss_in(0),
    };
    Prospect { score, line: Vec::new() }
}

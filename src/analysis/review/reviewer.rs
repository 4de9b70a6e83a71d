//! The searches of a review. Each starts from a cleared engine of one thread, so they run side by
//! side, and with a node limit they give the same review on any number of cores.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::verdict::{INACCURACY, NEARLY_LOST};
use super::weigh::PlayedGame;
use super::{Continuation, MoveReview, Review, given_opening};
use crate::analysis::KnownValues;
use crate::engine::{Analysis, Engine, Request, Score, Setup};
use crate::game::{Point, Position, Record, ReplayError};

/// How many rivals are tried before a position is taken to be as bad as the best of them.
const MAX_RIVALS: usize = 4;
/// How much longer the search is that gives a move the chance to prove that it wins too.
const LONG_SEARCH: u32 = 4;

/// News from a running review, for a progress bar. It begins with one search for each position.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// This many more searches are needed, to check moves that are in doubt.
    Added(usize),
    /// One search is done.
    Searched,
}

/// Why there is no review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The record's main line cannot be played.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The record's main line is empty.
    #[error("the game has no moves to review")]
    NoMoves,
    /// The request's control stopped it too soon.
    #[error("the review was stopped before its first move")]
    Stopped,
}

/// Reviews games. It searches several positions at once, on rayon's current thread pool. With a
/// node limit, the review is the same on any number of threads.
pub struct Reviewer {
    request: Request,
    setup: Setup,
    idle: Mutex<Vec<Engine>>,
    known: Option<Box<dyn KnownValues>>,
}

/// What a second look at a move changes.
struct SecondLook {
    index: usize,
    rival: Option<Continuation>,
    /// The forced result that the move leads to.
    proof: Option<Continuation>,
}

impl Reviewer {
    /// A reviewer that gives each position a search of this request, which must have a limit.
    pub fn new(request: Request) -> Self {
        Self { request, setup: Setup::default(), idle: Mutex::default(), known: None }
    }

    /// Takes values from a book or the like, where it has them, in place of a search.
    pub fn with_known_values(self, known: impl KnownValues + 'static) -> Self {
        Self { known: Some(Box::new(known)), ..self }
    }

    #[doc(hidden)]
    pub fn with_setup(self, setup: Setup) -> Self {
        Self { setup, ..self }
    }

    /// Reviews a record's main line. If the record shows that its first moves were a given
    /// opening, they are not blamed.
    pub fn review(&self, record: &Record) -> Result<Review, ReviewError> {
        self.review_with(record, None, |_| {})
    }

    /// As [`Self::review`], telling `report` how it goes. `opening`, if given, is how many of the
    /// first moves are not blamed.
    pub fn review_with(
        &self,
        record: &Record,
        opening: Option<usize>,
        report: impl Fn(Progress) + Sync,
    ) -> Result<Review, ReviewError> {
        let (positions, report) = (&record.positions()?, &report);
        if positions.len() < 2 {
            return Err(ReviewError::NoMoves);
        }
        let opening = opening.unwrap_or_else(|| given_opening::length(record));
        let looks = self.each(positions, report, |engine, position| self.consult(engine, position));
        let (mut rivals, searches): (Vec<_>, Vec<_>) =
            looks.into_iter().map_while(|look| look).unzip();
        if rivals.len() < 2 {
            return Err(ReviewError::Stopped);
        }
        let game = PlayedGame { positions: &positions[..rivals.len()], opening };
        let (mut is_checked, mut partial) = (vec![false; rivals.len()], Vec::new());
        // A second look may clear a move, and so put an earlier one in doubt.
        loop {
            let mut review = game.weigh(&rivals, &partial);
            review.moves.iter_mut().for_each(|it| it.from_book = searches[it.number - 1].is_none());
            let in_doubt = |it: &&MoveReview| it.is_in_doubt() && !is_checked[it.number - 1];
            let doubts: Vec<_> = review.moves.iter().filter(in_doubt).collect();
            if doubts.is_empty() || self.request.control.is_stopped() {
                let was_stopped = !doubts.is_empty() || rivals.len() < positions.len();
                return Ok(Review { record: record.clone(), was_stopped, searches, ..review });
            }
            report(Progress::Added(doubts.len()));
            let looks =
                self.each(&doubts, report, |engine, it| self.look_again(engine, &review, it));
            for SecondLook { index, rival, proof } in looks.into_iter().flatten() {
                is_checked[index] = true;
                for (place, found) in [(index, rival), (index + 1, proof)] {
                    if let Some(found) = found.filter(|_| !rivals[place].score.is_decided()) {
                        partial.retain(|&it| it != place);
                        partial.extend((place == index).then_some(place));
                        rivals[place] = found;
                    }
                }
            }
        }
    }

    /// The best play in a position, and the search that found it, unless it was already known.
    fn consult(
        &self,
        engine: &mut Engine,
        position: &Position,
    ) -> (Continuation, Option<Analysis>) {
        match self.known.as_ref().and_then(|known| known.analysis(position, &self.request)) {
            Some(analysis) => (continuation(&analysis, position), None),
            None => {
                let analysis = engine.think(position, &self.request, |_| {});
                (continuation(&analysis, position), Some(analysis))
            }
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
            let mut engine = idle().pop().unwrap_or_else(|| self.setup.engine());
            engine.clear();
            *result = Some(job(&mut engine, item)).filter(|_| is_running());
            idle().push(engine);
            report(Progress::Searched);
        });
        results
    }

    fn look_again(
        &self,
        engine: &mut Engine,
        review: &Review,
        reviewed: &MoveReview,
    ) -> SecondLook {
        let index = reviewed.number - 1;
        if reviewed.played.score.is_loss() {
            // The win that refutes this move often refutes its rivals, once the table knows it.
            for later in review.positions[index + 1..].iter().take(2).rev() {
                look(engine, later, &self.request);
            }
        }
        let rival = (!reviewed.best.score.is_win())
            .then(|| self.best_rival(engine, &review.positions[index], reviewed));
        let may_miss_a_win = rival.as_ref().is_none_or(|rival| rival.score.is_win());
        let proof = (may_miss_a_win && !reviewed.played.score.is_decided()).then(|| {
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
    fn best_rival(
        &self,
        engine: &mut Engine,
        position: &Position,
        reviewed: &MoveReview,
    ) -> Continuation {
        let mut request = self.request.clone();
        let with_mirrors =
            |point| position.symmetries().map(move |it| it.apply(point)).chain([point]);
        request.exclude.extend(first_point(&reviewed.played).into_iter().flat_map(with_mirrors));
        let mut known =
            Some(reviewed.best.clone()).filter(|it| it.first() != reviewed.played.first());
        let mut best = Continuation { score: -Score::INFINITE, line: Vec::new() };
        for _ in 0..MAX_RIVALS {
            let hope = known.take().unwrap_or_else(|| look(engine, position, &request));
            let Some(point) = first_point(&hope) else {
                let is_pass = hope.first().is_some();
                return better(best, if is_pass { hope } else { reviewed.played.clone() });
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
        Continuation { score: best.score.max(NEARLY_LOST), ..best }
    }
}

fn better(one: Continuation, other: Continuation) -> Continuation {
    if other.score > one.score { other } else { one }
}

fn first_point(continuation: &Continuation) -> Option<Point> {
    continuation.first()?.point()
}

fn look(engine: &mut Engine, position: &Position, request: &Request) -> Continuation {
    continuation(&engine.think(position, request, |_| {}), position)
}

fn continuation(analysis: &Analysis, position: &Position) -> Continuation {
    if let Some(score) = analysis.score() {
        return Continuation { score, line: analysis.best_line() };
    }
    let score = match position.outcome().and_then(|outcome| outcome.winner()) {
        None => Score::DRAW,
        Some(winner) if winner == position.to_move() => Score::win_in(0),
        Some(_) => Score::loss_in(0),
    };
    Continuation { score, line: Vec::new() }
}

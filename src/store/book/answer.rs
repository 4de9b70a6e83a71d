//! When the book may answer in place of a search.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::error::{BookError, Result};
use super::query::{BookMove, PositionInfo};
use super::storage::Book;
use super::value::{MoveResult, PERSON, StoredValue};
use crate::analysis::{KnownScores, KnownValues};
use crate::engine::{Analysis, Line, Request, Score};
use crate::game::{Point, Position};

/// A move this far below its position's value is not the move that gave it that value.
const MARGIN: i32 = 100;
const LONGEST_LINE: usize = 40;
/// About the speed of one thread. It is fixed, so that the same request always gets the same answer.
const NODES_PER_MICROSECOND: u128 = 1;

/// The book's best moves in a position, in the form of a search's result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The lines and their scores. It counts no nodes.
    pub analysis: Analysis,
    /// The source of the best move's value.
    pub source: String,
    /// Whether that value is proved.
    pub proved: bool,
    /// False for a forced move that has no value, whose score means nothing.
    pub has_score: bool,
}

/// A book that threads consult while they search. An error costs them only the answer, and is kept
/// for the end. Clones share the book.
#[derive(Clone)]
pub struct SharedBook(Arc<Mutex<(Book, Option<BookError>)>>);

impl From<Book> for SharedBook {
    fn from(book: Book) -> Self {
        Self(Arc::new(Mutex::new((book, None))))
    }
}

impl SharedBook {
    /// Opens a book to read.
    pub fn open(path: &Path) -> Result<Self> {
        Book::open(path).map(Self::from)
    }

    /// As [`Book::answer`], for an analysis, which needs a score.
    pub fn answer(&self, position: &Position, request: &Request) -> Option<Answer> {
        self.choose(position, request).filter(|answer| answer.has_score)
    }

    /// As [`Book::answer`], for a player, who needs only the move.
    pub fn choose(&self, position: &Position, request: &Request) -> Option<Answer> {
        self.consult(|book| book.answer(position, request))?
    }

    /// Does any job on the book, while the other threads wait.
    pub fn with<T>(&self, job: impl FnOnce(&Book) -> T) -> T {
        job(&self.0.lock().unwrap_or_else(PoisonError::into_inner).0)
    }

    fn consult<T>(&self, question: impl FnOnce(&Book) -> Result<T>) -> Option<T> {
        let (book, fault) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        question(book).map_err(|cause| fault.get_or_insert(cause)).ok()
    }

    /// The first error that cost an answer.
    pub fn take_fault(&self) -> Option<BookError> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.take()
    }
}

impl KnownValues for SharedBook {
    fn analysis(&self, position: &Position, request: &Request) -> Option<Analysis> {
        self.answer(position, request).map(|answer| answer.analysis)
    }

    fn scores(&self, position: &Position, request: &Request) -> KnownScores {
        self.consult(|book| book.scores(position, request)).unwrap_or_default()
    }
}

impl Book {
    /// The best moves that a request asks for, if the book can stand in for that search.
    ///
    /// A win, or a move that is marked as forced, answers any request. An estimate answers only if
    /// it comes from at least as much search as the request's limits allow.
    pub fn answer(&self, position: &Position, request: &Request) -> Result<Option<Answer>> {
        let started = Instant::now();
        let info = self.query(position)?;
        let mut choices = choices(&info);
        choices.retain(|choice| request.allows(choice.point));
        let Some(best) = choices.first().filter(|best| best.explains(&info)) else {
            return Ok(None);
        };
        if choices.len() < request.lines {
            return Ok(None);
        }
        let is_decided = info.entry.as_ref().and_then(|entry| entry.best()?.result()).is_some();
        let mut lines = Vec::new();
        for (rank, choice) in choices.iter().take(request.lines).enumerate() {
            let (moves, nodes) = self.line(position, choice)?;
            // That the best known move draws or loses says nothing of the moves outside the book.
            let is_final = choice.value.result().is_some() && (is_decided || rank > 0);
            if !(choice.wins_or_is_forced()
                || is_final
                || is_deep_enough(&choice.value, choice.depth(), nodes, request))
            {
                return Ok(None);
            }
            lines.push(Line { score: choice.score, moves });
        }
        let (depth, time) = (best.depth(), started.elapsed());
        let analysis = Analysis { lines, depth, time, ..Analysis::default() };
        let source = best.value.author().to_owned();
        let (proved, has_score) = (best.value.proved, best.value.exact_score().is_some());
        Ok(Some(Answer { analysis, source, proved, has_score }))
    }

    /// The results, a person's values, and the estimates from as much search as the request allows.
    fn scores(&self, position: &Position, request: &Request) -> Result<KnownScores> {
        let info = self.query(position)?;
        let stands = |value: &StoredValue| value.result().is_some() || value.source == PERSON;
        let mut known = KnownScores::default();
        if let Some(value) = info.entry.as_ref().and_then(|entry| entry.best()) {
            let depth = value.value.depth.max(0) as u32;
            let counts = stands(&value) || is_deep_enough(&value, depth, value.nodes, request);
            known.position = value.exact_score().filter(|_| counts);
        }
        for choice in choices(&info).iter().filter(|it| it.value.exact_score().is_some()) {
            let (value, depth) = (&choice.value, choice.depth());
            if stands(value)
                || is_deep_enough(value, depth, self.line(position, choice)?.1, request)
            {
                known.moves.push((choice.point, choice.score));
            }
        }
        Ok(known)
    }

    /// The best line after a move, and the nodes of the searches along it.
    fn line(&self, position: &Position, first: &Choice) -> Result<(Vec<Point>, u64)> {
        let mut position = position.clone();
        let (mut line, mut nodes) = (vec![first.point], first.value.nodes);
        while line.len() < LONGEST_LINE && position.play(line[line.len() - 1]).is_ok() {
            let info = self.query(&position)?;
            let choices = choices(&info);
            let Some(next) = choices.first().filter(|next| next.explains(&info)) else { break };
            line.push(next.point);
            nodes = nodes.saturating_add(next.value.nodes);
        }
        Ok((line, nodes))
    }
}

/// A known move that may be played.
struct Choice {
    point: Point,
    score: Score,
    value: StoredValue,
    is_forced: bool,
}

fn choices(PositionInfo { position, moves, .. }: &PositionInfo) -> Vec<Choice> {
    let has_fouls = position.rule().has_fouls(position.to_move());
    let choice = |known: &BookMove| {
        let (point, value) = (known.played.point()?, known.entry.best()?);
        let (score, is_forced) = (known.score().unwrap_or_default(), known.entry.is_forced());
        let is_valued = value.exact_score().is_some() || is_forced;
        let is_foul = has_fouls && position.foul_at(point).is_some();
        let is_playable = is_valued && !is_foul && !known.entry.is_barred();
        is_playable.then_some(Choice { point, score, value, is_forced })
    };
    let open = moves.iter().filter(|_| position.outcome().is_none());
    let mut choices: Vec<_> = open.filter_map(choice).collect();
    choices.sort_by_key(|choice| !choice.is_forced);
    choices
}

impl Choice {
    fn depth(&self) -> u32 {
        self.value.value.depth.max(0) as u32 + 1
    }

    fn wins_or_is_forced(&self) -> bool {
        self.is_forced || self.value.result() == Some(MoveResult::Win)
    }

    /// Whether the move accounts for its position's value. A book holds only some of the moves,
    /// and the best of those may still be a bad one.
    fn explains(&self, info: &PositionInfo) -> bool {
        let expected = info.entry.as_ref().map(|entry| entry.best()?.exact_score());
        let is_near =
            |it: Option<Score>| self.score.value() >= it.unwrap_or_default().value() - MARGIN;
        self.wins_or_is_forced() || expected.is_some_and(is_near)
    }
}

/// Whether a value of that depth, with `nodes` searched along its line, is as good as the request.
fn is_deep_enough(value: &StoredValue, depth: u32, nodes: u64, request: &Request) -> bool {
    if let Some(wanted) = request.depth {
        return value.is_by_nacre() && depth >= wanted;
    }
    let held = if value.nodes > 0 { nodes } else { nodes.max(nodes_to_reach(depth)) };
    let by_time = request.longest_time().map(|time| time.as_micros() * NODES_PER_MICROSECOND);
    let limits = request.nodes.map(u128::from).into_iter().chain(by_time);
    limits.min().is_some_and(|allowed| u128::from(held) >= allowed)
}

/// About what a search of an opening needs for a depth. Imported values have only a depth.
fn nodes_to_reach(depth: u32) -> u64 {
    (0..depth).fold(10, |nodes: u64, _| nodes.saturating_mul(7) / 4)
}

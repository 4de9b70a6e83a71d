//! When the book may answer in place of a search.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use super::opinion::OWN;
use super::{Book, BookError, Fate, Known, Opinion, Page, Result};
use crate::analysis::KnownValues;
use crate::engine::search::{Analysis, Line, Request, Score};
use crate::game::{Point, Position};

/// A move this far below its position's value is not the move that gave it that value.
const MARGIN: i32 = 100;
const LONGEST_LINE: usize = 40;

pub struct Answer {
    pub analysis: Analysis,
    /// Who vouches for the best move.
    pub source: String,
    pub proved: bool,
    /// False for a forced move that has no value, whose score means nothing.
    has_score: bool,
}

/// A book that threads consult while they search. A fault costs them only the answer, and is kept
/// for the end.
#[derive(Clone)]
pub struct SharedBook(Arc<Mutex<(Book, Option<BookError>)>>);

impl SharedBook {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new((Book::open(path)?, None)))))
    }

    pub fn answer(&self, position: &Position, request: &Request) -> Option<Answer> {
        self.choose(position, request).filter(|answer| answer.has_score)
    }

    /// An answer for a player, who needs only the move.
    pub fn choose(&self, position: &Position, request: &Request) -> Option<Answer> {
        let (book, fault) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        book.answer(position, request).map_err(|cause| fault.get_or_insert(cause)).ok()?
    }

    pub fn take_fault(&self) -> Option<BookError> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).1.take()
    }
}

impl KnownValues for SharedBook {
    fn analysis(&self, position: &Position, request: &Request) -> Option<Analysis> {
        self.answer(position, request).map(|answer| answer.analysis)
    }
}

impl Book {
    /// As many of the best moves as the request wants, if the book has them.
    pub fn answer(&self, position: &Position, request: &Request) -> Result<Option<Answer>> {
        let started = Instant::now();
        let page = self.page(position)?;
        let mut choices = choices(&page, position);
        choices.retain(|choice| request.allows(choice.point));
        let Some(best) = choices.first().filter(|best| best.settles(&page, request)) else {
            return Ok(None);
        };
        if choices.len() < request.lines {
            return Ok(None);
        }
        let lines = choices.iter().take(request.lines).map(|choice| {
            Ok(Line { score: choice.score, moves: self.line(position.clone(), choice.point)? })
        });
        let lines = lines.collect::<Result<_>>()?;
        let (depth, time) = (best.depth(), started.elapsed());
        let analysis = Analysis { lines, depth, time, ..Analysis::default() };
        let source = best.opinion.author().to_owned();
        let (proved, has_score) = (best.opinion.proved, best.opinion.exact_score().is_some());
        Ok(Some(Answer { analysis, source, proved, has_score }))
    }

    fn line(&self, mut position: Position, first: Point) -> Result<Vec<Point>> {
        let mut line = vec![first];
        while line.len() < LONGEST_LINE && position.play(line[line.len() - 1]).is_ok() {
            let page = self.page(&position)?;
            match choices(&page, &position).first() {
                Some(next) if next.settles(&page, &Request::default()) => line.push(next.point),
                _ => break,
            }
        }
        Ok(line)
    }
}

/// A known move that may be played.
struct Choice<'a> {
    point: Point,
    score: Score,
    opinion: &'a Opinion,
    is_forced: bool,
}

fn choices<'a>(page: &'a Page, position: &Position) -> Vec<Choice<'a>> {
    let has_fouls = position.rule().has_fouls(position.to_move());
    let choice = |known: &'a Known| {
        let (point, opinion) = (known.played.point()?, known.entry.best()?);
        let is_forced = known.entry.is_forced();
        let is_valued = opinion.exact_score().is_some() || is_forced;
        let is_foul = has_fouls && position.foul_at(point).is_some();
        let score = known.score().unwrap_or_default();
        (is_valued && !is_foul && !known.entry.is_barred()).then_some(Choice {
            point,
            score,
            opinion,
            is_forced,
        })
    };
    let open = page.moves.iter().filter(|_| position.outcome().is_none());
    let mut choices: Vec<_> = open.filter_map(choice).collect();
    choices.sort_by_key(|choice| !choice.is_forced);
    choices
}

impl Choice<'_> {
    fn depth(&self) -> u32 {
        self.opinion.value.depth.max(0) as u32 + 1
    }

    /// A book holds some of a position's moves, and the best of those may still be a bad one.
    fn settles(&self, page: &Page, request: &Request) -> bool {
        if self.is_forced || self.opinion.fate() == Some(Fate::Win) {
            return true;
        }
        let is_deep = |depth| self.opinion.source == OWN && self.depth() >= depth;
        let Some(entry) = page.entry.as_ref().filter(|_| request.depth.is_none_or(is_deep)) else {
            return false;
        };
        let expected = entry.best().and_then(Opinion::exact_score).unwrap_or_default();
        self.score.value() >= expected.value() - MARGIN
    }
}

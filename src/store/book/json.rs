//! The JSON forms of the book's answers.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::answer::Answer;
use super::entry::Entry;
use super::query::{PositionInfo, for_mover};
use super::value::MoveResult;
use crate::engine::{AnalysisReport, Score};
use crate::formats::db::Bound;
use crate::game::{Color, Move, Position, Rule, Size};

#[derive(Serialize)]
struct PositionJson<'a> {
    rule: Rule,
    size: Size,
    to_move: Color,
    known: bool,
    #[serde(flatten)]
    entry: EntryJson<'a>,
    labels: BTreeMap<String, &'a str>,
    moves: Vec<MoveJson<'a>>,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    r#move: Move,
    tag: String,
    label: Option<&'a str>,
    #[serde(flatten)]
    entry: EntryJson<'a>,
}

/// An entry, for the side to move in the position that was asked about.
#[derive(Default, Serialize)]
struct EntryJson<'a> {
    score: Option<i32>,
    win_rate: Option<f64>,
    mate: Option<i32>,
    result: Option<&'static str>,
    depth: Option<i16>,
    bound: Option<&'static str>,
    proved: bool,
    source: Option<String>,
    comment: &'a str,
    sources: Vec<ValueJson<'a>>,
}

/// A value as it is stored, for the side to move in its own position.
#[derive(Serialize)]
struct ValueJson<'a> {
    source: &'a str,
    mark: Option<char>,
    value: i16,
    depth: i16,
    bound: &'static str,
    proved: bool,
}

impl Answer {
    /// What `nacre analyse --json` prints when the book answers for this position.
    pub fn json(&self, position: &Position) -> impl Serialize + use<> {
        AnalysisReport::new(position, &self.analysis).credited_to(&self.source, self.proved)
    }
}

/// As `nacre book query --json` prints it, less `time_ms`.
impl Serialize for PositionInfo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { position, entry, labels, moves } = self;
        let moves = moves.iter().map(|known| MoveJson {
            r#move: known.played,
            tag: known.tag(),
            label: known.played.point().and_then(|at| labels.get(&at)).map(String::as_str),
            entry: EntryJson::new(&known.entry, true),
        });
        let json = PositionJson {
            rule: position.rule(),
            size: position.size(),
            to_move: position.to_move(),
            known: entry.is_some(),
            entry: entry.as_ref().map(|entry| EntryJson::new(entry, false)).unwrap_or_default(),
            labels: labels.iter().map(|(at, label)| (at.to_string(), &label[..])).collect(),
            moves: moves.collect(),
        };
        json.serialize(serializer)
    }
}

impl<'a> EntryJson<'a> {
    /// A stored score is for the side to move, and a stored result for the other.
    fn new(entry: &'a Entry, is_move: bool) -> Self {
        let best = entry.best();
        let best = best.as_ref();
        let score =
            best.and_then(|it| it.score()).map(|it| if is_move { for_mover(it) } else { it });
        let result = best.and_then(|it| it.result()).map(|result| match result {
            MoveResult::Win if !is_move => MoveResult::Loss,
            MoveResult::Loss if !is_move => MoveResult::Win,
            result => result,
        });
        let bound = best.map(|it| match it.value.bound {
            Bound::Upper if is_move => Bound::Lower,
            Bound::Lower if is_move => Bound::Upper,
            bound => bound,
        });
        let sources = entry.values.iter().map(|it| ValueJson {
            source: it.author(),
            mark: it.mark(),
            value: it.value.score,
            depth: it.value.depth,
            bound: it.value.bound.name(),
            proved: it.proved,
        });
        Self {
            score: score.map(Score::value),
            win_rate: score.map(Score::win_rate),
            mate: score.and_then(Score::mate),
            result: result.map(MoveResult::name),
            depth: best.map(|it| it.value.depth),
            bound: bound.map(Bound::name),
            proved: best.is_some_and(|it| it.proved),
            source: best.map(|it| it.author().to_owned()),
            comment: &entry.comment,
            sources: sources.collect(),
        }
    }
}

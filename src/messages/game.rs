//! A record as the page holds it: a header, and a flat list of nodes.

use std::iter;

use serde::{Deserialize, Serialize};

use super::context::Result;
use super::line::{Start, parse_move, parse_point};
use crate::formats::sgf;
use crate::game::{ByColor, GameResult, NodeId, Notes, Record, Size};

/// More would not fit in a message, or in a phone's memory.
const MAX_NODES: usize = 1_000_000;
const SHAPES: [(&str, &str); 4] =
    [("TR", "triangle"), ("SQ", "square"), ("CR", "circle"), ("MA", "cross")];

#[derive(Deserialize, Serialize)]
pub struct Game {
    header: Header,
    /// The root, and then the moves. A parent comes before its children, and they in their order.
    nodes: Vec<Node>,
}

#[derive(Deserialize, Serialize)]
pub struct Header {
    start: Start,
    name: String,
    black: String,
    white: String,
    result: Option<Ending>,
    /// The moves of the main line, after which any more are analysis. Without it, all are the game.
    length: Option<usize>,
}

#[derive(Deserialize, Serialize)]
struct Ending {
    winner: Option<String>,
    by: Option<Reason>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Reason {
    Resignation,
    Time,
    Forfeit,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
    parent: usize,
    r#move: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(String, String)>,
    /// Whatever else the file said here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<(String, String)>,
}

impl Game {
    pub fn of(record: &Record) -> Result<Self> {
        if record.walk().nth(MAX_NODES).is_some() {
            return Err(format!("the board holds {MAX_NODES} moves at most").into());
        }
        // The places in `nodes` along the line being copied.
        let (mut nodes, mut line) = (Vec::new(), Vec::new());
        for (node, number) in iter::once((NodeId::ROOT, 0)).chain(record.walk()) {
            line.truncate(number);
            let parent = line.last().copied().unwrap_or(0);
            line.push(nodes.len());
            let r#move = record.played(node).to_string();
            nodes.push(Node { parent, r#move, ..Node::noting(record.notes(node), record.size) });
        }
        Ok(Self { header: Header::of(record), nodes })
    }

    /// The record, all of whose lines can be played.
    pub fn record(&self) -> Result<Record> {
        let Header { start, name, black, white, result, length } = &self.header;
        let mut record = start.record()?;
        (record.name, record.players) = (name.clone(), ByColor([black.clone(), white.clone()]));
        record.result = result.as_ref().map(Ending::result).transpose()?;
        let mut ids = Vec::new();
        for node in &self.nodes {
            let id = match ids.get(node.parent) {
                Some(&parent) => record.add(parent, parse_move(&node.r#move, record.size)?),
                None if ids.is_empty() => NodeId::ROOT,
                None => return Err("a node comes before its parent".into()),
            };
            let notes = node.notes(record.size)?;
            if notes != Notes::default() {
                *record.notes_mut(id) = notes;
            }
            ids.push(id);
        }
        record.follow_first_moves();
        record.stop_after(length.unwrap_or(usize::MAX));
        let mut fault = None;
        record.prune(|_, cause| fault = Some(cause))?;
        fault.map_or(Ok(record), |cause| Err(cause.into()))
    }
}

impl Header {
    pub fn of(record: &Record) -> Self {
        let [black, white] = record.players.0.clone();
        let is_closed = record.result.is_some() || record.children(record.end()).next().is_some();
        Self {
            start: Start::of(record),
            name: record.name.clone(),
            black,
            white,
            result: record.result.map(Ending::of),
            length: is_closed.then(|| record.main_line().count()),
        }
    }
}

impl Ending {
    fn of(result: GameResult) -> Self {
        let by = match result {
            GameResult::WinByResignation(_) => Some(Reason::Resignation),
            GameResult::WinOnTime(_) => Some(Reason::Time),
            GameResult::WinByForfeit(_) => Some(Reason::Forfeit),
            GameResult::Win(_) | GameResult::Draw => None,
        };
        Self { winner: result.winner().map(|color| color.to_string()), by }
    }

    fn result(&self) -> Result<GameResult> {
        let Some(winner) = &self.winner else { return Ok(GameResult::Draw) };
        let result = match self.by {
            None => GameResult::Win,
            Some(Reason::Resignation) => GameResult::WinByResignation,
            Some(Reason::Time) => GameResult::WinOnTime,
            Some(Reason::Forfeit) => GameResult::WinByForfeit,
        };
        Ok(result(winner.parse()?))
    }
}

impl Node {
    fn noting(notes: &Notes, size: Size) -> Self {
        let labels = notes.labels.iter().map(|(at, text)| (at.to_string(), text.clone())).collect();
        let mut node = Self { comment: notes.comment.clone(), labels, ..Self::default() };
        for (name, value) in &notes.properties {
            let shape = SHAPES.iter().find(|(property, _)| property == name);
            let points = shape.and_then(|_| sgf::parse_points(value, size).ok());
            match shape.zip(points.filter(|all| all.iter().all(|&at| size.contains(at)))) {
                Some((&(_, shape), points)) => {
                    node.marks.extend(points.iter().map(|at| (at.to_string(), shape.to_owned())));
                }
                None => node.properties.push((name.clone(), value.clone())),
            }
        }
        node
    }

    fn notes(&self, size: Size) -> Result<Notes> {
        let is_name =
            |name: &str| !name.is_empty() && name.bytes().all(|it| it.is_ascii_uppercase());
        if let Some((name, _)) = self.properties.iter().find(|(name, _)| !is_name(name)) {
            return Err(format!("{name:.40} is not the name of a property").into());
        }
        let (comment, properties) = (self.comment.clone(), self.properties.clone());
        let mut notes = Notes { comment, properties, ..Notes::default() };
        for (point, text) in &self.labels {
            notes.labels.push((parse_point(point, size)?, text.clone()));
        }
        for (property, shape) in SHAPES {
            for (point, _) in self.marks.iter().filter(|mark| mark.1 == shape) {
                notes.add(property, sgf::point_name(parse_point(point, size)?, size));
            }
        }
        Ok(notes)
    }
}

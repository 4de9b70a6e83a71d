//! A position as the page gives it: where a game starts, and its moves.

use serde::{Deserialize, Serialize};

use super::context::Result;
use crate::game::{ByColor, Move, Point, Position, Record, SetUp, Size};

/// A game before its first move.
#[derive(Deserialize, Serialize)]
pub struct Start {
    rule: String,
    size: [i32; 2],
    black: Vec<String>,
    white: Vec<String>,
    to_move: String,
}

impl Start {
    pub fn of(record: &Record) -> Self {
        let names = |points: &Vec<Point>| points.iter().map(Point::to_string).collect();
        let [black, white] = record.set_up.stones.0.each_ref().map(names);
        Self {
            rule: record.rule.to_string(),
            size: [record.size.width(), record.size.height()],
            black,
            white,
            to_move: record.set_up.to_move.to_string(),
        }
    }

    /// A record with no moves. Its set-up is checked when it is played out.
    pub fn record(&self) -> Result<Record> {
        let size: Size = format!("{}x{}", self.size[0], self.size[1]).parse()?;
        let points = |names: &[String]| -> Result<Vec<Point>> {
            names.iter().map(|name| parse_point(name, size)).collect()
        };
        let mut record = Record::new(self.rule.parse()?, size);
        let stones = ByColor([points(&self.black)?, points(&self.white)?]);
        record.set_up = SetUp { stones, to_move: self.to_move.parse()? };
        Ok(record)
    }
}

#[derive(Deserialize, Serialize)]
pub struct Line {
    start: Start,
    moves: Vec<String>,
}

impl Line {
    /// A record's main line.
    pub fn of(record: &Record) -> Self {
        Self {
            start: Start::of(record),
            moves: record.moves().iter().map(Move::to_string).collect(),
        }
    }

    pub fn position(&self) -> Result<Position> {
        let mut record = self.start.record()?;
        for name in &self.moves {
            record.push(parse_move(name, record.size)?);
        }
        Ok(record.position()?)
    }
}

pub fn parse_point(name: &str, size: Size) -> Result<Point> {
    let point = name.parse()?;
    if size.contains(point) {
        Ok(point)
    } else {
        Err(crate::game::MoveError::OffBoard(point).into())
    }
}

pub fn parse_move(name: &str, size: Size) -> Result<Move> {
    if name == "pass" { Ok(Move::Pass) } else { parse_point(name, size).map(Move::Place) }
}

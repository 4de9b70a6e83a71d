//! The games that reached a position, or that pass a filter.

use super::error::Result;
use super::filter::Filter;
use super::key::{self, Hashes};
use super::results::Winner;
use super::storage::{Archive, GameId};
use super::{facts, select};
use crate::game::{Color, Move, Position, Record, Rule, Size};

/// The games that were found. It serialises as `nacre games find --json` prints it.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Found {
    /// How many there are, whatever the limit.
    pub total: u64,
    /// The newest first. Games without a date come last.
    pub games: Vec<FoundGame>,
}

/// A game in a list. A text that the record does not give is empty.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct FoundGame {
    /// What [`Archive::record`] takes.
    pub id: GameId,
    /// Who played Black.
    pub black: String,
    /// Who played White.
    pub white: String,
    /// Who won, if that is known.
    pub result: Option<Winner>,
    /// `2024-05-19`, or as much of that as is known.
    pub date: String,
    /// The tournament or the match.
    pub event: String,
    /// Its name, such as `soosorv-8`.
    pub opening_rule: String,
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The main line, turned to fit the position that was asked for.
    pub moves: Vec<Move>,
    /// The number of moves that led to that position.
    pub reached_after: usize,
}

impl FoundGame {
    pub(super) fn new(id: GameId, record: &Record) -> Self {
        Self {
            id,
            black: record.players[Color::Black].clone(),
            white: record.players[Color::White].clone(),
            result: Winner::of(record),
            date: facts::date(record).map(|it| it.to_string()).unwrap_or_default(),
            event: facts::event(record).to_owned(),
            opening_rule: facts::opening_rule(record).map(|it| it.to_string()).unwrap_or_default(),
            rule: record.rule,
            size: record.size,
            moves: record.moves(),
            reached_after: 0,
        }
    }

    /// A game that fits the position as it stands is left so.
    fn turn_to_fit(&mut self, mut own: Hashes, asked: &Hashes) {
        while own.key() != asked.key() && self.reached_after < self.moves.len() {
            own.play(self.moves[self.reached_after]);
            self.reached_after += 1;
        }
        if let Some((there, back)) = own.turns().zip(asked.turns()).next() {
            let turn = there.then(back.inverse());
            self.moves.iter_mut().for_each(|played| *played = key::turned(*played, turn));
        }
    }
}

impl Archive {
    /// The games that pass the filter and, if a position is given, reached it by any order of moves
    /// and in any symmetry. It lists up to `limit` of them.
    pub fn find(
        &self,
        position: Option<&Position>,
        filter: &Filter,
        limit: usize,
    ) -> Result<Found> {
        let asked = position.map(Hashes::of);
        let listed = |id| {
            let record = self.record(id)?;
            let mut game = FoundGame::new(id, &record);
            if let Some(asked) = &asked {
                game.turn_to_fit(Hashes::at_start(&record), asked);
            }
            Ok(game)
        };
        self.read(|db| {
            let (total, ids) = select::newest(db, position, filter, limit)?;
            Ok(Found { total, games: ids.into_iter().map(listed).collect::<Result<_>>()? })
        })
    }
}

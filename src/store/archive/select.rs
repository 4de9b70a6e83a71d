//! Going through the games that reached a position and pass a filter.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rusqlite::Connection;

use super::error::Result;
use super::facts::Facts;
use super::filter::{Filter, Matcher};
use super::index;
use super::key::Hashes;
use super::storage::{Archive, GameId};
use crate::game::{Position, Record, Rule, Size};

impl Archive {
    /// The ids of the games that [`Self::find`] lists, in its order.
    pub fn ids(
        &self,
        position: Option<&Position>,
        filter: &Filter,
        limit: usize,
    ) -> Result<Vec<GameId>> {
        self.read(|db| Ok(newest(db, position, filter, limit)?.1))
    }

    /// Gives `visit` the games that [`Self::find`] lists, in its order, whole and not turned.
    pub fn for_each_game(
        &self,
        position: Option<&Position>,
        filter: &Filter,
        mut visit: impl FnMut(GameId, Record) -> ControlFlow<()>,
    ) -> Result {
        self.file.reading(|| {
            for id in self.ids(position, filter, usize::MAX)? {
                if visit(id, self.record(id)?).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Each rule and size of the games that pass the filter, the one with the most first.
    pub fn rules_and_sizes(&self, filter: &Filter) -> Result<Vec<(Rule, Size)>> {
        self.read(|db| {
            let matcher = Matcher::new(db, filter)?;
            let mut counts: Vec<(_, u64)> = Vec::new();
            index::scan(db, |_, game| {
                if !matcher.matches(game) {
                    return;
                }
                match counts.iter_mut().find(|(kind, _)| *kind == (game.rule, game.size)) {
                    Some((_, count)) => *count += 1,
                    None => counts.push(((game.rule, game.size), 1)),
                }
            })?;
            counts.sort_by_key(|&(_, count)| Reverse(count));
            Ok(counts.into_iter().map(|(kind, _)| kind).collect())
        })
    }
}

/// The number of games, and the ids of the newest: by date, and then by when they were imported.
pub fn newest(
    db: &Connection,
    position: Option<&Position>,
    filter: &Filter,
    limit: usize,
) -> Result<(u64, Vec<GameId>)> {
    /// How many more games than the limit are held before the older ones are dropped.
    const SLACK: usize = 4096;
    let (matcher, mut games, mut total) = (Matcher::new(db, filter)?, Vec::new(), 0);
    let mut visit = |id: GameId, game: &Facts| {
        if matcher.matches(game) {
            total += 1;
            games.push(Reverse(u64::from(game.date.map_or(0, |it| it.0)) << 32 | u64::from(id)));
            if games.len() > limit.saturating_mul(2).saturating_add(SLACK) {
                games.select_nth_unstable(limit);
                games.truncate(limit);
            }
        }
    };
    match position.map(|position| Hashes::of(position).key()) {
        Some(key) => index::scan_position(db, key, |id, game, _| visit(id, game))?,
        None => index::scan(db, visit)?,
    }
    games.sort_unstable();
    Ok((total, games.into_iter().take(limit).map(|Reverse(both)| both as GameId).collect()))
}

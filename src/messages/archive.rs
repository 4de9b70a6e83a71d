//! The archive's explorer, and its games.

use std::str::FromStr;

use serde::Deserialize;
use serde_json::json;

use super::context::{Answer, Options, Result, json, take_turn};
use super::game::Game;
use super::line::Line;
use crate::store::archive::{Archive, Filter, GameId};

const MAX_LISTED: usize = 30;

#[derive(Deserialize)]
pub struct Explore {
    line: Line,
    filters: Filters,
}

/// As they are typed, and empty where there is none.
#[derive(Deserialize)]
struct Filters {
    player: String,
    color: String,
    against: String,
    event: String,
    since: String,
    until: String,
}

impl Explore {
    pub fn answer(&self, options: &Options) -> Answer {
        let Filters { player, color, against, event, since, until } = &self.filters;
        let filter = Filter {
            player: given(player)?,
            color: given(color)?,
            against: given(against)?,
            event: given(event)?,
            since: given(since)?,
            until: given(until)?,
            ..Filter::default()
        };
        let position = self.line.position()?;
        with_archive(options, |archive| {
            let explored = archive.explore(&position, &filter)?;
            let games = archive.find(Some(&position), &filter, MAX_LISTED)?.games;
            json(&json!({ "total": explored.total, "moves": explored.moves, "games": games }))
        })
    }
}

fn given<T: FromStr>(text: &str) -> std::result::Result<Option<T>, T::Err> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()
}

pub fn game(id: GameId, options: &Options) -> Answer {
    with_archive(options, |archive| json(&Game::of(&archive.record(id)?)?))
}

fn with_archive<T>(options: &Options, job: impl FnOnce(&Archive) -> Result<T>) -> Result<T> {
    let _turn = take_turn();
    job(&Archive::open(options.archive.as_deref().ok_or("there is no archive")?)?)
}

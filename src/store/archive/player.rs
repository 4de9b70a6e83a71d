//! Finding a player, and the games for a report.

use super::error::{ArchiveError, Result};
use super::filter::{Filter, Matcher};
use super::repertoire::{Played, report};
use super::report::PlayerReport;
use super::storage::Archive;
use super::{index, names};
use crate::game::Color;

impl Archive {
    /// The whole name of the one player whom a text fits, as [`Filter`] matches names.
    pub fn player_named(&self, text: &str) -> Result<String> {
        let found = self.read(|db| names::player(db, text))?;
        Ok(found.ok_or_else(|| ArchiveError::UnknownPlayer(text.to_owned()))?.1)
    }

    /// A report on a player's games that pass the filter. The name stands in for the filter's own.
    pub fn player(&self, name: &str, filter: &Filter) -> Result<PlayerReport> {
        let filter = Filter { player: Some(name.to_owned()), ..filter.clone() };
        self.read(|db| {
            let (name, matcher) = (self.player_named(name)?, Matcher::new(db, &filter)?);
            let mut found = Vec::new();
            index::scan(db, |id, game| {
                let colors = Color::BOTH.into_iter().filter(|&color| matcher.plays(game, color));
                found.extend(
                    colors.filter(|_| matcher.matches(game)).map(|it| (id, it, game.result)),
                );
            })?;
            let game = |(id, color, result)| Ok(Played::new(&self.record(id)?, color, result));
            Ok(report(name, &found.into_iter().map(game).collect::<Result<Vec<_>>>()?))
        })
    }
}

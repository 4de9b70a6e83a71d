//! Which games are wanted.

use rusqlite::Connection;

use super::date::Date;
use super::error::{ArchiveError, Result};
use super::facts::Facts;
use super::names::{self, NameId};
use super::results::Winner;
use crate::game::procedure::Procedure;
use crate::game::{Color, Rule, Size};

/// Which games are wanted. A game must meet all that is given, so the default takes every game.
///
/// Names match without regard to case, accents or the order of their words. The beginnings of some
/// of a player's words are enough. A name that fits nobody finds no games, and one that fits
/// several is [`ArchiveError::SeveralPlayers`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// One of the players.
    pub player: Option<String>,
    /// That player's colour after any swaps. It needs `player` or `against`.
    pub color: Option<Color>,
    /// That player's opponent.
    pub against: Option<String>,
    /// Words in the event's name.
    pub event: Option<String>,
    /// The first day, month or year. A game without a date is left out, and one with only a year or
    /// a month counts as played on any day of it.
    pub since: Option<Date>,
    /// The last day, month or year.
    pub until: Option<Date>,
    /// Who won.
    pub result: Option<Winner>,
    /// The opening rule. Plain `soosorv` and `taraguchi` take in any number of offers.
    pub opening_rule: Option<Procedure>,
    /// What wins.
    pub rule: Option<Rule>,
    /// The board.
    pub size: Option<Size>,
}

/// A filter with its names looked up.
pub struct Matcher<'a> {
    filter: &'a Filter,
    player: Names,
    against: Names,
    events: Names,
    opening_rules: Names,
}

/// The names that fit, in order, unless any does.
struct Names(Option<Vec<NameId>>);

impl Names {
    fn new(ids: Option<Result<Vec<NameId>>>) -> Result<Self> {
        let mut ids = ids.transpose()?;
        ids.iter_mut().for_each(|ids| ids.sort_unstable());
        Ok(Self(ids))
    }

    fn has(&self, id: NameId) -> bool {
        self.0.as_ref().is_none_or(|ids| ids.binary_search(&id).is_ok())
    }
}

impl<'a> Matcher<'a> {
    pub fn new(db: &Connection, filter: &'a Filter) -> Result<Self> {
        if filter.color.is_some() && filter.player.is_none() && filter.against.is_none() {
            return Err(ArchiveError::Refused("a colour needs a player or an opponent".into()));
        }
        let player = |name| Ok(Vec::from_iter(names::player(db, name)?.map(|(id, _)| id)));
        let opening_rules = |rule: Procedure| names::opening_rules(db, &rule.to_string());
        Ok(Self {
            filter,
            player: Names::new(filter.player.as_deref().map(player))?,
            against: Names::new(filter.against.as_deref().map(player))?,
            events: Names::new(filter.event.as_deref().map(|text| names::events(db, text)))?,
            opening_rules: Names::new(filter.opening_rule.map(opening_rules))?,
        })
    }

    pub fn matches(&self, game: &Facts) -> bool {
        let filter = self.filter;
        let is_in_order = |first: Option<Date>, last: Option<Date>| {
            first.zip(last).is_some_and(|(first, last)| first.days().start() <= last.days().end())
        };
        (self.plays(game, Color::Black) || self.plays(game, Color::White))
            && self.events.has(game.event)
            && self.opening_rules.has(game.opening_rule)
            && (filter.since.is_none() || is_in_order(filter.since, game.date))
            && (filter.until.is_none() || is_in_order(game.date, filter.until))
            && filter.result.is_none_or(|result| game.result == Some(result))
            && filter.rule.is_none_or(|rule| game.rule == rule)
            && filter.size.is_none_or(|size| game.size == size)
    }

    /// Whether the filter's player has that colour in a game.
    pub fn plays(&self, game: &Facts, color: Color) -> bool {
        self.filter.color.is_none_or(|wanted| wanted == color)
            && self.player.has(game.players[color])
            && self.against.has(game.players[color.opponent()])
    }
}

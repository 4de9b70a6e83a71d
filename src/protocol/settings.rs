//! The `INFO` keys, and what they ask of a search.

use std::path::PathBuf;

use super::frame::Dialect;
use super::timing::TimeKey;
use crate::analysis::Handicap;
use crate::analysis::Level;
use crate::engine::{Breadth, Eval, Request};
use crate::game::{ParseError, Position, Rule};

/// Gomocup's referees call a renju game drawn when this many points are left.
const EMPTY_AT_DRAW: usize = 25;

/// One `INFO` line. A limit of `None` is no limit.
#[derive(Debug, PartialEq)]
pub enum Setting {
    Time(TimeKey, i64),
    Rule(RuleCode),
    Refereed(bool),
    Memory(Option<usize>),
    HashSize(Option<usize>),
    Threads(usize),
    Depth(Option<u32>),
    StartDepth(u32),
    Nodes(Option<u64>),
    Caution(i64),
    Level(Level),
    Pondering(bool),
    UsesBook(bool),
    BookIsReadOnly(bool),
    Seed(u64),
    Detail(Detail),
    Eval(Eval),
    Param(String, i32),
    /// A file, or with none the embedded weights.
    Weights(Option<PathBuf>),
}

impl Setting {
    /// The setting under a lower-case key; none if Nacre has no use for the key.
    pub fn parse(key: &str, value: &str) -> Result<Option<Self>, ParseError> {
        let number = || value.parse::<i64>().map_err(|_| ParseError::new(value, "a whole number"));
        let within = |most: i64, expected| {
            let number = number().ok().filter(|number| (0..=most).contains(number));
            number.ok_or_else(|| ParseError::new(value, expected))
        };
        let time = || within(i64::MAX, "a time in milliseconds");
        let limit = || number().map(|number| u64::try_from(number).ok().filter(|&limit| limit > 0));
        let size = |limit: u64| usize::try_from(limit).unwrap_or(usize::MAX);
        let depth = |limit: u64| u32::try_from(limit).unwrap_or(u32::MAX);
        Ok(Some(match key {
            "timeout_turn" => Self::Time(TimeKey::Turn, time()?),
            "timeout_match" => Self::Time(TimeKey::Game, time()?),
            "time_increment" => Self::Time(TimeKey::Increment, time()?),
            "time_left" => Self::Time(TimeKey::Left, number()?),
            "rule" => Self::Rule(RuleCode(within(15, "a rule code (0 to 15)")? as u8)),
            "game_type" => Self::Refereed(number()? > 0),
            "max_memory" => Self::Memory(limit()?.map(size)),
            "hash_size" => Self::HashSize(limit()?.map(|kb| size(kb.saturating_mul(1024)))),
            "thread_num" => Self::Threads(limit()?.map_or(1, size)),
            "max_depth" => Self::Depth(limit()?.map(depth)),
            "start_depth" => Self::StartDepth(limit()?.map_or(1, depth)),
            "max_node" => Self::Nodes(limit()?),
            "caution_factor" => Self::Caution(within(5, "a number from 0 to 5")?),
            "level" => Self::Level(value.parse()?),
            "strength" => {
                Self::Level(Level::from_strength(within(100, "a number from 0 to 100")? as u32))
            }
            "pondering" => Self::Pondering(within(1, "0 or 1")? == 1),
            "usedatabase" => Self::UsesBook(within(1, "0 or 1")? == 1),
            "database_readonly" => Self::BookIsReadOnly(within(1, "0 or 1")? == 1),
            "seed" => {
                Self::Seed(value.parse().map_err(|_| ParseError::new(value, "a seed (0 or more)"))?)
            }
            "weights" => Self::Weights((!value.is_empty()).then(|| value.into())),
            "eval" => Self::Eval(match value.to_ascii_lowercase().as_str() {
                "tables" => Eval::Tables,
                "network" => Eval::Network,
                _ => return Err(ParseError::new(value, "an evaluation (tables or network)")),
            }),
            "show_detail" => {
                let bits = within(3, "a number from 0 to 3")?;
                Self::Detail(Detail { marks: bits & 1 != 0, blocks: bits & 2 != 0 })
            }
            _ => {
                let Some(name) = key.strip_prefix("param.") else { return Ok(None) };
                let value = value.parse().map_err(|_| ParseError::new(value, "a whole number"))?;
                Self::Param(name.to_owned(), value)
            }
        }))
    }
}

/// The bits of `INFO rule`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleCode(u8);

/// A rule, and whether play goes on after a five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub rule: Rule,
    pub continuous: bool,
}

impl RuleCode {
    const EXACT: u8 = 1;
    const CONTINUOUS: u8 = 2;
    const RENJU: u8 = 4;
    const CARO: u8 = 8;
    const YIXIN_RENJU: Self = Self(2);

    pub fn terms(self, dialect: Dialect) -> Terms {
        if dialect == Dialect::Yixin && self == Self::YIXIN_RENJU {
            return Terms { rule: Rule::Renju, continuous: false };
        }
        let has = |bit| self.0 & bit != 0;
        let rule = match (has(Self::RENJU), has(Self::CARO), has(Self::EXACT)) {
            (true, _, _) => Rule::Renju,
            (_, true, true) => Rule::Caro,
            (_, true, false) => Rule::CaroOverline,
            (_, false, true) => Rule::Standard,
            (_, false, false) => Rule::Freestyle,
        };
        Terms { rule, continuous: has(Self::CONTINUOUS) }
    }
}

/// What Yixin-Board is told during a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Detail {
    /// `MESSAGE REALTIME` lines, which mark points.
    pub marks: bool,
    /// `INFO` blocks, which label points. The old board would play them as moves.
    pub blocks: bool,
}

/// The settings that neither the engine nor the clock keeps.
#[derive(Default)]
pub struct Settings {
    pub rule: RuleCode,
    /// The opponent is another engine, so a referee's draw applies.
    pub refereed: bool,
    pub depth: Option<u32>,
    pub start_depth: Option<u32>,
    pub nodes: Option<u64>,
    pub caution: Option<i64>,
    /// Below the full level, what limits a decision of an opening and what weakens a move.
    pub level: Option<Level>,
    pub handicap: Option<Handicap>,
    /// For the next decision of an opening.
    pub seed: Option<u64>,
    pub pondering: bool,
    /// Searches are kept in the book, if there is one.
    pub uses_book: bool,
    pub book_is_read_only: bool,
    pub detail: Detail,
}

impl Settings {
    /// A request for this position with everything but time filled in.
    pub fn request(&self, position: &Position) -> Request {
        let usual = Request::default();
        let area = position.size().area();
        // A game that has passed the draw is evidently not played under it.
        let draw_after = Some(area - EMPTY_AT_DRAW).filter(|&stones| {
            let applies = self.refereed && position.rule() == Rule::Renju;
            applies && position.grid().stones().count() < stones
        });
        Request {
            // Yixin-Board says "no limit" with the board's area.
            depth: self.depth.filter(|&depth| (depth as usize) < area),
            start_depth: self.start_depth.unwrap_or(usual.start_depth),
            nodes: self.nodes,
            breadth: match self.caution {
                Some(0) => Breadth::Narrow,
                None | Some(1 | 2) => Breadth::Usual,
                Some(3 | 4) => Breadth::Wide,
                Some(_) => Breadth::Whole,
            },
            draw_after,
            ..usual
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Color, Size, Stone};

    #[test]
    fn every_rule_is_read_from_its_own_code_with_or_without_the_continuous_bit() {
        for rule in Rule::ALL {
            for (bit, continuous) in [(0, false), (2, true)] {
                let terms = RuleCode(rule.code() | bit).terms(Dialect::Gomocup);
                assert_eq!(terms, Terms { rule, continuous });
            }
        }
        assert_eq!(RuleCode(5).terms(Dialect::Gomocup).rule, Rule::Renju);
        assert_eq!(RuleCode(2).terms(Dialect::Yixin).rule, Rule::Renju);
    }

    #[test]
    fn only_refereed_renju_is_drawn_at_move_200() {
        let draw_after = |refereed, rule, stones| {
            let dead = Size::default().points().take(stones).map(|point| (point, Stone::Dead));
            let position = Position::from_stones(rule, Size::default(), dead, Color::Black);
            Settings { refereed, ..Settings::default() }.request(&position.unwrap()).draw_after
        };
        assert_eq!(draw_after(true, Rule::Renju, 199), Some(200));
        assert_eq!(draw_after(true, Rule::Renju, 200), None);
        assert_eq!(draw_after(false, Rule::Renju, 10), None);
        assert_eq!(draw_after(true, Rule::Standard, 10), None);
    }
}

//! What the filters need to know of a game, without its record.

use super::date::Date;
use super::names::NameId;
use super::results::Winner;
use crate::game::procedure::{Course, Procedure};
use crate::game::{ByColor, NodeId, Record, Rule, Size};

#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub players: ByColor<NameId>,
    pub event: NameId,
    pub opening_rule: NameId,
    pub date: Option<Date>,
    pub result: Option<Winner>,
    pub rule: Rule,
    pub size: Size,
}

impl Facts {
    pub const BYTES: usize = 24;

    /// Five numbers of four bytes, low byte first: Black, White, the event, the opening rule and
    /// the date. Then a byte each for the result, the rule's code, the width and the height.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let Self { players: ByColor([black, white]), event, opening_rule, size, .. } = self;
        let result = self.result.map_or(0, |winner| winner as u8 + 1);
        let last = [result, self.rule.code(), size.width() as u8, size.height() as u8];
        let date = self.date.map_or(0, |date| date.0);
        let numbers = [black, white, event, opening_rule, date, u32::from_le_bytes(last)];
        bytemuck::cast(numbers.map(u32::to_le))
    }

    pub fn from_bytes(bytes: [u8; Self::BYTES]) -> Option<Self> {
        let [black, white, event, opening_rule, date, last]: [[u8; 4]; 6] = bytemuck::cast(bytes);
        let ([result, rule, width, height], number) = (last, u32::from_le_bytes);
        Some(Self {
            players: ByColor([number(black), number(white)]),
            event: number(event),
            opening_rule: number(opening_rule),
            date: (number(date) > 0).then_some(Date(number(date))),
            result: Winner::ALL.get(usize::from(result).wrapping_sub(1)).copied(),
            rule: Rule::from_code(rule)?,
            size: Size::new(width.into(), height.into())?,
        })
    }
}

pub fn event(record: &Record) -> &str {
    record.notes(NodeId::ROOT).get("EV").unwrap_or_default().trim()
}

pub fn date(record: &Record) -> Option<Date> {
    Date::of_record(record.notes(NodeId::ROOT).get("DT")?)
}

pub fn opening_rule(record: &Record) -> Option<Procedure> {
    record.notes(NodeId::ROOT).get(Course::PROPERTY)?.split_whitespace().next()?.parse().ok()
}

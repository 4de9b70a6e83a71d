use std::sync::Arc;

use super::{Pattern, Threat};
use crate::rules::{ByColor, Color, Rule};

/// What a pattern, or a sum of them, is worth to its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth {
    pub on_move: i32,
    pub waiting: i32,
}

/// A threat's number and a [`Worth`] in one word, so that one addition updates both sums.
/// From the top: 24 bits on move, 24 bits waiting, and 16 that absorb the sum of the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry(pub(super) i64);

impl Entry {
    fn new(threat: Threat, worth: Worth) -> Self {
        Self((i64::from(worth.on_move) << 40) + (i64::from(worth.waiting) << 16) + threat as i64)
    }

    #[inline]
    pub fn threat_number(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn worth(self) -> Worth {
        let waiting = self.0 << 24 >> 40;
        Worth { on_move: ((self.0 - (waiting << 16)) >> 40) as i32, waiting: waiting as i32 }
    }
}

pub type Entries = [Entry; Pattern::COUNT];

/// Each pattern's threat and worth under one rule. The board keeps their sums as it goes; the
/// evaluation says what the worths are.
#[derive(Clone)]
pub struct PatternTable {
    rule: Rule,
    entries: ByColor<Arc<Entries>>,
}

impl PatternTable {
    /// The limit on a pattern's worth that keeps the sum over the largest board within 24 bits.
    pub const MAX_WORTH: i32 = 12_000;

    /// Takes the worth of each combination. Only in renju is it asked for both colours.
    pub fn new(rule: Rule, worth: impl Fn(Color, usize) -> Worth) -> Self {
        let entries = rule.for_each_side(|color| {
            let entry = |(combination, pattern)| {
                // Cells that are taken have the first combination, and must add nothing.
                let worth =
                    if combination == 0 { Worth::default() } else { worth(color, combination) };
                Entry::new(Threat::of(pattern, rule.has_fouls(color)), worth)
            };
            Pattern::spread(&Pattern::combinations().enumerate().map(entry).collect::<Vec<_>>())
        });
        Self { rule, entries }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub(super) fn entries(&self, color: Color) -> &Entries {
        &self.entries[color]
    }

    #[inline]
    pub(super) fn threat(&self, color: Color, pattern: Pattern) -> Threat {
        Threat::from_number(self.entries[color][pattern.index()].threat_number())
    }
}

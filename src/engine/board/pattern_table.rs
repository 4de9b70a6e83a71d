use std::sync::Arc;

use super::tally::Tally;
use super::{Pattern, Threat, Worth};
use crate::engine::simd::Sums;
use crate::game::{ByColor, Color, Rule};

/// Each pattern's threat and worth under one rule. The board keeps their totals as it goes; the
/// evaluation says what the worths are.
#[derive(Clone)]
pub struct PatternTable {
    rule: Rule,
    threats: ByColor<Arc<[Threat; Pattern::COUNT]>>,
    tallies: ByColor<Arc<[Sums; Pattern::COUNT]>>,
}

impl PatternTable {
    pub const MAX_WORTH: i32 = Tally::MAX_WORTH;

    /// Takes the worth of each combination. Only in renju is it asked for both colours.
    pub fn new(rule: Rule, worth: impl Fn(Color, usize) -> Worth) -> Self {
        let threat = |color, combination: usize| {
            Threat::of(Pattern::combinations()[combination], rule.has_fouls(color))
        };
        let tally = |color, combination| match combination {
            // Cells that are taken have the first combination, and must add nothing.
            0 => Sums::default(),
            _ => Tally::of_cell(threat(color, combination), worth(color, combination)).0,
        };
        Self {
            rule,
            threats: rule.for_each_side(|color| Pattern::table(|it| threat(color, it))),
            tallies: rule.for_each_side(|color| Pattern::table(|it| tally(color, it))),
        }
    }

    /// A copy with tables of its own; a clone shares them.
    pub fn replicate(&self) -> Self {
        let rule = self.rule;
        Self {
            rule,
            threats: rule.for_each_side(|color| Pattern::replicate(&self.threats[color])),
            tallies: rule.for_each_side(|color| Pattern::replicate(&self.tallies[color])),
        }
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    #[inline]
    pub(super) fn tallies(&self, color: Color) -> &[Sums; Pattern::COUNT] {
        &self.tallies[color]
    }

    #[inline]
    pub(super) fn threat(&self, color: Color, pattern: Pattern) -> Threat {
        self.threats[color][pattern.index()]
    }
}

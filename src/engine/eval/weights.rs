//! The numbers of one rule's pattern tables.

use super::first_guess;
use super::terms::Term;
use crate::engine::board::{Pattern, PatternTable, Threat};
use crate::game::{Color, Rule};

/// A weight for each [`Term`] of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    rule: Rule,
    values: Vec<i16>,
}

impl Weights {
    /// Takes the weights in the order of [`Term::index`].
    pub fn from_values(rule: Rule, mut values: Vec<i16>) -> Self {
        values.iter_mut().for_each(|value| *value = limited((*value).into()));
        Self { rule, values }
    }

    pub fn from_fn(rule: Rule, mut weight: impl FnMut(Color, Term) -> i32) -> Self {
        let values = Term::all(rule).map(|(color, term)| limited(weight(color, term)));
        Self { rule, values: values.collect() }
    }

    pub fn first_guess(rule: Rule) -> Self {
        Self::from_fn(rule, |color, term| first_guess::weight(term, rule.has_fouls(color)))
    }

    /// These weights as a start for another rule. What one rule knows of a pattern is no guide to a
    /// rule in which that pattern may be a foul, or the other way round.
    pub fn for_rule(self, rule: Rule) -> Self {
        if rule == self.rule {
            return self;
        }
        let (guess, patterns) = (Self::first_guess(rule), Pattern::combinations());
        Self::from_fn(rule, |color, term| {
            let threats = |combination: usize| {
                [rule, self.rule]
                    .map(|rule| Threat::of(patterns[combination], rule.has_fouls(color)))
            };
            let differs = |[new, old]: [Threat; 2]| {
                new != old
                    || new == Threat::DoubleThree
                        && rule.has_fouls(color) != self.rule.has_fouls(color)
            };
            match term {
                Term::Worth { combination, .. } | Term::Move { combination, .. }
                    if differs(threats(combination)) =>
                {
                    guess.get(color, term).into()
                }
                _ => self.get(color, term).into(),
            }
        })
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn get(&self, color: Color, term: Term) -> i16 {
        self.values[term.index(self.rule, color)]
    }

    pub fn values(&self) -> &[i16] {
        &self.values
    }
}

fn limited(weight: i32) -> i16 {
    weight.clamp(-PatternTable::MAX_WORTH, PatternTable::MAX_WORTH) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_listed_in_the_order_of_their_places() {
        for rule in Rule::ALL {
            let places = Term::all(rule).map(|(color, term)| term.index(rule, color));
            assert!(places.eq(0..Term::count(rule)), "{rule}");
        }
    }
}

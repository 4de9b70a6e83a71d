//! The numbers of one rule's evaluation, and their file.

use std::path::Path;
use std::{fs, io};

use super::first_guess;
use super::terms::Term;
use crate::board::{Pattern, PatternTable, Threat, checksum};
use crate::rules::{Color, Rule};

const MAGIC: &[u8; 8] = b"NacreTab";
const VERSION: u8 = 1;

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a Nacre weights file")]
    Foreign,
    #[error("it has format version {0}, which only a newer Nacre reads")]
    Newer(u8),
    #[error("it is damaged or cut short")]
    Damaged,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// A weight for each [`Term`] of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    rule: Rule,
    values: Vec<i16>,
}

impl Weights {
    /// Far more than any weights file holds.
    const MAX_FILE_BYTES: u64 = 1 << 20;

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

    /// The weights that Nacre plays with unless it is given others.
    pub fn embedded(rule: Rule) -> Self {
        let file: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("../../weights/freestyle.bin"),
            Rule::Standard => include_bytes!("../../weights/standard.bin"),
            Rule::Renju => include_bytes!("../../weights/renju.bin"),
            Rule::Caro => include_bytes!("../../weights/caro.bin"),
            Rule::CaroOverline => include_bytes!("../../weights/caro-overline.bin"),
        };
        Self::from_bytes(file).expect("a test reads every embedded file")
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn get(&self, color: Color, term: Term) -> i16 {
        self.values[term.index(self.rule, color)]
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        use io::Read;
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(Self::MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// The magic word, the version, the rule's code, the weights, and a checksum of all that.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION, self.rule.code()]].concat();
        bytes.extend(self.values.iter().flat_map(|value| value.to_le_bytes()));
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (code, rest) = match bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)? {
            [VERSION, code, rest @ ..] => (*code, rest),
            [version, ..] if *version > VERSION => return Err(WeightsError::Newer(*version)),
            _ => return Err(WeightsError::Damaged),
        };
        let rule = Rule::from_code(code).ok_or(WeightsError::Damaged)?;
        let (body, sum) = rest.split_last_chunk::<8>().ok_or(WeightsError::Damaged)?;
        let summed = &bytes[..bytes.len() - sum.len()];
        if body.len() != 2 * Term::count(rule) || *sum != checksum(summed).to_le_bytes() {
            return Err(WeightsError::Damaged);
        }
        let values =
            body.as_chunks().0.iter().map(|&pair| limited(i16::from_le_bytes(pair).into()));
        Ok(Self { rule, values: values.collect() })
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

    #[test]
    fn every_rule_has_its_own_embedded_weights() {
        for rule in Rule::ALL {
            assert_eq!(Weights::embedded(rule).rule(), rule);
        }
    }

    #[test]
    fn a_file_is_read_back_or_refused_with_its_fault() {
        let weights = Weights::first_guess(Rule::Renju);
        let bytes = weights.to_bytes();
        assert_eq!(Weights::from_bytes(&bytes).unwrap(), weights);

        let with = |place: usize, byte| {
            let mut bytes = bytes.clone();
            bytes[place] = byte;
            Weights::from_bytes(&bytes)
        };
        assert!(matches!(with(0, b'X'), Err(WeightsError::Foreign)));
        assert!(matches!(with(8, 2), Err(WeightsError::Newer(2))));
        assert!(matches!(with(9, 0), Err(WeightsError::Damaged)));
        assert!(matches!(with(5000, !bytes[5000]), Err(WeightsError::Damaged)));
        for cut in [8, 9, 12, bytes.len() - 1] {
            assert!(matches!(Weights::from_bytes(&bytes[..cut]), Err(WeightsError::Damaged)));
        }
    }
}

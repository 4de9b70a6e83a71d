//! The numbers of one rule's evaluation, and their file.

use std::path::Path;
use std::{fs, io};

use super::first_guess;
use super::terms::Term;
use crate::board::{Pattern, PatternTable, scramble};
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
        let limit = PatternTable::MAX_WORTH;
        let values =
            Term::all(rule).map(|(color, term)| weight(color, term).clamp(-limit, limit) as i16);
        Self { rule, values: values.collect() }
    }

    pub fn first_guess(rule: Rule) -> Self {
        let patterns: Vec<_> = Pattern::combinations().collect();
        Self::from_fn(rule, |color, term| {
            first_guess::weight(term, &patterns, rule.has_fouls(color))
        })
    }

    /// The weights that Nacre plays with unless it is given others.
    pub fn embedded(rule: Rule) -> Self {
        Self::first_guess(rule)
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

    /// The magic word, the version, the rule's code, a checksum of the rest, and the weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body: Vec<u8> = self.values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let code = self.rule.code();
        [&MAGIC[..], &[VERSION, code], &checksum(code, &body), &body].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (code, rest) = match bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)? {
            [VERSION, code, rest @ ..] => (*code, rest),
            [version, ..] if *version > VERSION => return Err(WeightsError::Newer(*version)),
            _ => return Err(WeightsError::Damaged),
        };
        let rule = Rule::from_code(code).ok_or(WeightsError::Damaged)?;
        let (sum, body) = rest.split_first_chunk().ok_or(WeightsError::Damaged)?;
        if body.len() != 2 * Term::count(rule) || *sum != checksum(code, body) {
            return Err(WeightsError::Damaged);
        }
        let (pairs, _) = body.as_chunks();
        Ok(Self::from_fn(rule, |color, term| {
            i16::from_le_bytes(pairs[term.index(rule, color)]).into()
        }))
    }
}

fn checksum(code: u8, bytes: &[u8]) -> [u8; 8] {
    bytes.iter().fold(code.into(), |sum, &byte| scramble(sum ^ u64::from(byte))).to_le_bytes()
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

//! The sequential probability ratio test, on pairs of games.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::game::ParseError;

/// The chance of accepting either hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;
/// Stands in for a kind of pair not yet seen, so that no kind is held impossible.
const UNSEEN: f64 = 1e-3;
/// Further apart than this, every game has the same winner.
const MAX_ELO: f64 = 1000.0;

/// Two hypotheses on how much stronger the first engine is, in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// The hypothesis that the test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    H0,
    H1,
    Undecided,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0, for pairs counted by their half points.
    pub fn llr(self, pairs: [u64; 5]) -> f64 {
        if pairs == [0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        log_likelihood(counts, self.elo1) - log_likelihood(counts, self.elo0)
    }

    pub fn verdict(self, pairs: [u64; 5]) -> Verdict {
        match self.llr(pairs) {
            llr if llr >= Self::bound() => Verdict::H1,
            llr if llr <= -Self::bound() => Verdict::H0,
            _ => Verdict::Undecided,
        }
    }
}

/// The log-likelihood, but for a constant, of the likeliest distribution of pairs whose mean score
/// fits the Elo difference. That distribution divides each observed share by `1 + tilt * gap`,
/// where `gap` is the pair's score less the mean, and one `tilt` makes the mean come out right.
fn log_likelihood(counts: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let kinds = || (0..5).map(|half_points| (counts[half_points], half_points as f64 / 4.0 - mean));
    // Between these ends every share is positive, and the excess falls as the tilt grows.
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..60 {
        let tilt = f64::midpoint(low, high);
        let excess: f64 = kinds().map(|(count, gap)| count * gap / (1.0 + tilt * gap)).sum();
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    kinds().map(|(count, gap)| -count * (f64::midpoint(low, high) * gap).ln_1p()).sum()
}

impl TryFrom<[f64; 2]> for Sprt {
    type Error = &'static str;

    fn try_from([elo0, elo1]: [f64; 2]) -> Result<Self, Self::Error> {
        let sound = -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO;
        sound.then_some(Self { elo0, elo1 }).ok_or("the Elo bounds are out of order or range")
    }
}

impl From<Sprt> for [f64; 2] {
    fn from(sprt: Sprt) -> Self {
        [sprt.elo0, sprt.elo1]
    }
}

impl FromStr for Sprt {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse = || {
            let (elo0, elo1) = text.split_once(',')?;
            Self::try_from([elo0.trim().parse().ok()?, elo1.trim().parse().ok()?]).ok()
        };
        let expected = "two Elo differences from -1000 to 1000, the smaller first (such as 0,10)";
        parse().ok_or_else(|| ParseError::new(text, expected))
    }
}

//! What the solver is asked, and what it answers.

use std::time::Duration;

use super::Proof;
use crate::engine::Control;
use crate::game::Point;

/// The kind of win to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attack {
    /// By continuous fours.
    Vcf,
    /// By continuous threats: fours, and all moves that threaten a win by fours.
    #[default]
    Vct,
}

impl Attack {
    /// `vcf` or `vct`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vcf => "vcf",
            Self::Vct => "vct",
        }
    }
}

/// What to solve for, and for how long. With no limit, the search runs until it is decided.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Task {
    /// The kind of win.
    pub attack: Attack,
    /// Search for this long. Writing out a win that was found in time may take longer.
    pub time: Option<Duration>,
    /// About how many moves to make inside the search.
    pub nodes: Option<u64>,
    /// The most threats that any line may take before the five. A forced block is not counted
    /// unless it makes a four.
    pub max_threats: Option<u32>,
    /// Whether to go on, within the limits, until a win by threats has as few as possible. A win by
    /// fours always does.
    pub shortest: bool,
    /// Whether a win should come with its proof.
    pub proof: bool,
    /// Keep a clone of this to stop the search from another thread.
    pub control: Control,
}

/// Whether the side to move has the kind of win that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It wins against every defence.
    Win,
    /// Every attack of that kind was tried, and none wins. A quieter move still might.
    NoWin,
    /// A limit came first.
    Unknown,
}

/// What the solver found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The answer.
    pub verdict: Verdict,
    /// For a win, both sides' moves against one defence, up to the five or Black's forced foul.
    pub line: Vec<Point>,
    /// The proof of a win, if it was asked for, fits [`Proof::MAX_MOVES`], and was not stopped.
    pub proof: Option<Proof>,
    /// The moves made inside the search.
    pub nodes: u64,
    /// How long it all took.
    pub time: Duration,
    /// What the win turned out to be: a search for threats may find that fours are enough.
    pub kind: Option<Attack>,
    /// Whether it is known that no win of the kind asked for takes fewer threats.
    pub shortest: bool,
}

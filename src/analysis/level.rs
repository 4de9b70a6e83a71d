//! The ten levels of play. Nodes define them, so a level is as strong on one machine as on another.

use std::fmt;
use std::str::FromStr;

use crate::engine::Request;
use crate::game::ParseError;

/// How well the engine plays, from 1 for a beginner's opponent to 10 for its best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// What a level may do.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The first iteration is finished whatever this says.
    pub nodes: u64,
    /// How many of the best moves it chooses from.
    pub choices: usize,
    /// The most by which it misjudges one of them, in the units of a score.
    pub blur: i32,
}

const SKILLS: [Skill; 10] = [
    Skill { nodes: 1, choices: 12, blur: 2400 },
    Skill { nodes: 1, choices: 8, blur: 1100 },
    Skill { nodes: 200, choices: 6, blur: 650 },
    Skill { nodes: 800, choices: 5, blur: 400 },
    Skill { nodes: 2_500, choices: 4, blur: 260 },
    Skill { nodes: 8_000, choices: 3, blur: 160 },
    Skill { nodes: 25_000, choices: 3, blur: 90 },
    Skill { nodes: 80_000, choices: 2, blur: 50 },
    Skill { nodes: 300_000, choices: 2, blur: 20 },
    Skill { nodes: 3_000_000, choices: 1, blur: 0 },
];

impl Level {
    /// A fair game for someone who plays now and then.
    pub const USUAL: Self = Self(4);
    /// The engine at its best.
    pub const FULL: Self = Self(SKILLS.len() as u8);

    /// The level with that number, if it is from 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::FULL.0).contains(&number).then_some(Self(number))
    }

    /// The level for the protocol's `strength`, where only 100 is the full one.
    pub(crate) fn from_strength(strength: u32) -> Self {
        Self(1 + (strength.min(100) * u32::from(Self::FULL.0 - 1) / 100) as u8)
    }

    /// The request, cut down to this level. The full level uses all the time that it is given, and
    /// counts nodes only if nothing else would stop it.
    pub fn limit(self, request: &Request) -> Request {
        let Skill { nodes, choices, .. } = self.skill();
        let nodes = if self < Self::FULL {
            Some(request.nodes.map_or(nodes, |asked| asked.min(nodes)))
        } else {
            request.nodes.or(request.longest_time().is_none().then_some(nodes))
        };
        Request {
            nodes,
            lines: choices,
            start_depth: 1,
            uses_solver: request.uses_solver && self == Self::FULL,
            ..request.clone()
        }
    }

    pub(super) fn skill(self) -> Skill {
        SKILLS[usize::from(self.0 - 1)]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let level = text.trim().parse().ok().and_then(Self::new);
        level.ok_or_else(|| ParseError::new(text, "a level from 1 to 10"))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn strengths_spread_over_the_levels() {
        let levels = [0, 11, 12, 50, 99, 100].map(|strength| Level::from_strength(strength).0);
        assert_eq!(levels, [1, 1, 2, 5, 9, 10]);
    }

    #[test]
    fn only_the_full_level_has_the_solver() {
        let has_solver = |level| Level(level).limit(&Request::default()).uses_solver;
        assert_eq!((1..=10).filter(|&level| has_solver(level)).collect::<Vec<_>>(), [10]);
    }

    #[test]
    fn only_the_full_level_gains_from_more_time() {
        let timed = Request { time: Some(Duration::from_secs(60)), ..Request::default() };
        assert_eq!(Level(9).limit(&timed).nodes, Some(Level(9).skill().nodes));
        assert_eq!(Level::FULL.limit(&timed).nodes, None);
        assert_eq!(Level::FULL.limit(&Request::default()).nodes, Some(Level::FULL.skill().nodes));
    }
}

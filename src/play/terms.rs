//! What a saved game needs, beyond its moves, to be taken up again. It is one SGF property:
//! `NP[1 people=1,0 level=5 clock=300000,2000 left=281500,299100]`, a version and then `key=value`
//! words, with times in milliseconds.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

use super::game::{Playable, Seat};
use crate::analysis::Level;
use crate::game::clock::GameClock;

const VERSION: u32 = 1;
const MAX_SEATS: usize = 3;
/// Beyond any real game, and small enough that no sum can overflow.
const MAX_NUMBER: u64 = 1 << 40;

/// What becomes of a move that renju forbids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Fouls {
    /// Forbidden points are marked, and cannot be played
    #[default]
    Refuse,
    /// Black may play one, and loses if White claims it at once
    Claim,
}

/// An end that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Resigned(Seat),
    OutOfTime(Seat),
    Agreed,
}

/// The lists are by seat. Those but `people` may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    pub people: Vec<bool>,
    pub level: Level,
    pub fouls: Fouls,
    pub clock: Option<GameClock>,
    pub move_time: Option<Duration>,
    /// What is left of the game clock.
    pub left: Vec<Duration>,
    /// The games that these players finished before this one, and how many each has won.
    pub round: usize,
    pub wins: Vec<usize>,
    pub stop: Option<Stop>,
}

impl Terms {
    pub const PROPERTY: &str = "NP";

    /// The usual terms: one person, who acts next, against the engine.
    pub fn for_next_player(game: &dyn Playable) -> Self {
        let person = game.actor().unwrap_or(0);
        Self::new((0..game.colors().len()).map(|seat| seat == person).collect())
    }

    /// The usual terms for those seats.
    pub fn new(people: Vec<bool>) -> Self {
        Self {
            people,
            level: Level::USUAL,
            fouls: Fouls::default(),
            clock: None,
            move_time: None,
            left: Vec::new(),
            round: 0,
            wins: Vec::new(),
            stop: None,
        }
    }

    /// Whether they suit a game with that many players.
    pub fn fit(&self, seats: usize) -> bool {
        let stopped = match self.stop {
            Some(Stop::Resigned(seat) | Stop::OutOfTime(seat)) => seat,
            _ => 0,
        };
        let lists = [self.left.len(), self.wins.len()];
        self.people.len() == seats
            && stopped < seats
            && lists.iter().all(|length| [0, seats].contains(length))
    }

    fn set(&mut self, word: &str) -> Option<()> {
        let (key, value) = word.split_once('=')?;
        let number = |text: &str| text.parse().ok().filter(|&number| number <= MAX_NUMBER);
        let numbers = || value.splitn(MAX_SEATS, ',').map(number).collect::<Option<Vec<u64>>>();
        let count = || usize::try_from(number(value)?).ok();
        match (key, value) {
            ("people", _) => self.people = numbers()?.into_iter().map(|it| it > 0).collect(),
            ("level", _) => self.level = value.parse().ok()?,
            ("fouls", "claim") => self.fouls = Fouls::Claim,
            ("clock", _) => {
                let times: [u64; 2] = numbers()?.try_into().ok()?;
                let [game, increment] = times.map(Duration::from_millis);
                self.clock = Some(GameClock { game, increment });
            }
            ("move-time", _) => self.move_time = Some(Duration::from_millis(number(value)?)),
            ("left", _) => self.left = numbers()?.into_iter().map(Duration::from_millis).collect(),
            ("round", _) => self.round = count()?,
            ("wins", _) => self.wins = numbers()?.into_iter().map(|it| it as usize).collect(),
            ("resigned", _) => self.stop = Some(Stop::Resigned(count()?)),
            ("out-of-time", _) => self.stop = Some(Stop::OutOfTime(count()?)),
            ("draw", "agreed") => self.stop = Some(Stop::Agreed),
            _ => return None,
        }
        Some(())
    }
}

impl Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION}")?;
        list(f, "people", self.people.iter().map(|&is_person| u8::from(is_person)))?;
        list(f, "level", [self.level])?;
        list(f, "fouls", (self.fouls == Fouls::Claim).then_some("claim"))?;
        let clock = self.clock.iter().flat_map(|clock| [&clock.game, &clock.increment]);
        list(f, "clock", clock.map(Duration::as_millis))?;
        list(f, "move-time", self.move_time.iter().map(Duration::as_millis))?;
        list(f, "left", self.left.iter().map(Duration::as_millis))?;
        list(f, "round", (self.round > 0).then_some(self.round))?;
        list(f, "wins", &self.wins)?;
        match self.stop {
            Some(Stop::Resigned(seat)) => list(f, "resigned", [seat]),
            Some(Stop::OutOfTime(seat)) => list(f, "out-of-time", [seat]),
            Some(Stop::Agreed) => list(f, "draw", ["agreed"]),
            None => Ok(()),
        }
    }
}

/// Writes `key=1,2`, or with no values, nothing.
fn list(
    f: &mut fmt::Formatter<'_>,
    key: &str,
    values: impl IntoIterator<Item: Display>,
) -> fmt::Result {
    let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
    if values.is_empty() { Ok(()) } else { write!(f, " {key}={}", values.join(",")) }
}

impl FromStr for Terms {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let damaged = |word: &str| {
            let word: String = word.chars().take(40).collect();
            format!("the property {} is damaged at {word:?}", Self::PROPERTY)
        };
        let text = text.to_ascii_lowercase();
        let mut words = text.split_whitespace();
        let version = words.next().unwrap_or_default();
        match version.parse::<u32>() {
            Ok(VERSION) => {}
            Ok(newer) if newer > VERSION => {
                return Err(format!(
                    "a newer Nacre saved this game (version {newer}; this one reads {VERSION})"
                ));
            }
            _ => return Err(damaged(version)),
        }
        let mut terms = Self::new(Vec::new());
        words.try_for_each(|word| terms.set(word).ok_or_else(|| damaged(word)))?;
        Ok(terms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_reads_and_is_written_the_same() {
        for text in [
            "1 people=1,0 level=5",
            "1 people=0,1,1 level=10 round=2 wins=0,1,1 resigned=2",
            "1 people=1,1 level=1 fouls=claim clock=300000,2000 left=0,299100 out-of-time=0",
            "1 people=0,0 level=3 move-time=30000 draw=agreed",
        ] {
            let terms: Terms = text.parse().unwrap();
            assert!(terms.fit(terms.people.len()), "{text}");
            assert_eq!(terms.to_string(), text);
        }
    }

    #[test]
    fn damage_and_newer_versions_are_named() {
        let error = |text: &str| text.parse::<Terms>().unwrap_err();
        assert_eq!(error("2 x"), "a newer Nacre saved this game (version 2; this one reads 1)");
        for word in ["level=11", "clock=5", "left=1,2,3,4", "move-time=99999999999999", "x"] {
            assert_eq!(
                error(&format!("1 {word}")),
                format!("the property NP is damaged at {word:?}")
            );
        }
        assert!(!"1 people=1,0 resigned=2".parse::<Terms>().unwrap().fit(2));
    }
}

//! What a run and a folder need to know of a match, whatever game it is of.

use std::fmt;

use serde_json::Value;

use super::record::FinishedGame;
use super::supervisor::Supervisor;
use super::{ArenaError, Entrant, Sprt};
use crate::game::sister::{AnyRule, Game, Rules};
use crate::game::{Rule, Size};

pub trait Contest: Sync {
    fn league(&self) -> League;

    fn entrants(&self) -> &[Entrant];

    fn sprt(&self) -> Option<Sprt>;

    /// Whatever else decides the games, as an object with the names of the flags for keys.
    fn terms(&self) -> Value;

    /// The games in which one opening is played every way round.
    fn games_per_round(&self) -> u64 {
        let count = self.entrants().len() as u64;
        if self.league().has_three_players() { 3 } else { count * (count - 1) }
    }

    /// The games that can be played before one starts exactly as an earlier one did, if one does.
    fn games_without_repeats(&self) -> Option<u64>;

    /// Plays the game of that number to its end; there is no record if it was stopped first.
    fn play(
        &self,
        number: u64,
        supervisor: &Supervisor,
    ) -> Result<Option<FinishedGame>, ArenaError>;
}

/// The game and the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum League {
    Main(Rule, Size),
    Sister(Rules),
}

impl League {
    pub fn rule(self) -> AnyRule {
        match self {
            Self::Main(rule, _) => AnyRule::Main(rule),
            Self::Sister(rules) => AnyRule::Sister(rules.game()),
        }
    }

    pub fn has_three_players(self) -> bool {
        self.rule() == AnyRule::Sister(Game::ThreePlayer)
    }

    /// None for the unbounded board.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Main(_, size) => Some(size),
            Self::Sister(rules) => rules.size(),
        }
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Main(rule, size) => write!(f, "{rule} {size}"),
            Self::Sister(rules) => rules.fmt(f),
        }
    }
}

use std::fmt;

use crate::game::{Foul, Move, MoveError, Position, Rule, Size};

/// A record's moves, played out.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The position after the last move.
    pub position: Position,
    /// The fouls that White did not claim.
    pub lapsed: Vec<LapsedFoul>,
}

/// A foul that White played on after.
#[derive(Debug)]
pub struct LapsedFoul {
    /// The move's place in the record, from 1.
    pub number: usize,
    played: Move,
    foul: Foul,
}

/// Why a record cannot be played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The set-up is not a position.
    #[error("in the set-up, {0}")]
    SetUp(MoveError),
    /// The move with that number, from 1, cannot be played.
    #[error("move {0}, {1}")]
    Move(usize, MoveError),
}

impl Replay {
    /// Plays the moves. A foul ends the game only if it is the last of them.
    pub fn new(rule: Rule, size: Size, moves: &[Move]) -> Result<Self, ReplayError> {
        Self::from_start(Position::new(rule, size), moves)
    }

    /// As [`Self::new`], from any position.
    pub fn from_start(mut position: Position, moves: &[Move]) -> Result<Self, ReplayError> {
        let mut lapsed = Vec::new();
        for (number, &played) in (1..).zip(moves) {
            position.play(played).map_err(|cause| ReplayError::Move(number, cause))?;
            if number < moves.len() {
                let foul = position.lapse_foul();
                lapsed.extend(foul.map(|foul| LapsedFoul { number, played, foul }));
            }
        }
        Ok(Self { position, lapsed })
    }
}

impl fmt::Display for LapsedFoul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, played, foul } = self;
        write!(f, "move {number}, {played}: the foul ({foul}) lapsed, as the game went on")
    }
}

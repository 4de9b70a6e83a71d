//! Why a stone or a turn is refused.

use super::{Color, Duty};

/// A stone or a turn that is not allowed. The position is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {fault}")]
#[non_exhaustive]
pub struct Refusal {
    /// The point, in the game's notation.
    pub place: String,
    /// Why it is not allowed.
    pub fault: Fault,
}

/// Why a stone or a turn is not allowed.
#[allow(missing_docs, reason = "each message says it")]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("the point is off the board")]
    OffBoard,
    #[error("the point is taken")]
    Taken,
    #[error("the game is already over")]
    GameOver,
    #[error("{0}")]
    Ignores(Duty),
    #[error("the turn needs a second stone")]
    SecondStoneDue,
    #[error("white must add the red stone to this move")]
    RedDue,
    #[error("the turn began with another stone")]
    Begun,
    #[error("this turn has only one stone")]
    OneStone,
    #[error("the red stone goes with move 6")]
    RedNotNow,
    #[error("the next red stone is {0}'s")]
    RedOf(Color),
    #[error("no red stone is left")]
    NoRedLeft,
    #[error("this game has no red stones")]
    NoReds,
    #[error("red is not a player in this game")]
    NoSeat,
    #[error("two players have a winning run")]
    TwoWinners,
}

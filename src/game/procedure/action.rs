//! What players do under a procedure, and how it is written:
//! `h8 h9 i9 swap g7 declare 2 stay offer g9 j10 keep g9 i8`.

use std::fmt;

use super::Step;
use crate::game::CanonicalOpening;
use crate::game::{ParseError, Point};

/// One thing that a player does under an opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Puts down the next move's stone.
    Place(Point),
    /// Exchanges colours.
    Swap,
    /// Keeps the colours as they are.
    Stay,
    /// Says how many fifth moves will be offered.
    Declare(usize),
    /// Offers a fifth move.
    Offer(Point),
    /// Chooses one of the offers, which is then played.
    Keep(Point),
    /// Proposes the opening at this place in [`CanonicalOpening::all`].
    Propose(usize),
    /// Agrees to the proposed opening.
    Accept,
    /// Proposes nothing, or turns a proposal down.
    Decline,
}

impl Action {
    /// Whether this is a way to take that step.
    pub fn answers(self, step: Step) -> bool {
        matches!(
            (self, step),
            (Self::Place(_), Step::Place(_))
                | (Self::Swap | Self::Stay, Step::Swap)
                | (Self::Declare(_), Step::Declare)
                | (Self::Offer(_), Step::Offer)
                | (Self::Keep(_), Step::Keep)
                | (Self::Propose(_), Step::Propose)
                | (Self::Accept, Step::Accept)
                | (Self::Decline, Step::Decline)
        )
    }

    /// The point that it places, offers or keeps.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Place(point) | Self::Offer(point) | Self::Keep(point) => Some(point),
            _ => None,
        }
    }

    /// Writes actions as words, such as `swap g7 declare 2 stay offer g9 j10`.
    pub fn write_all(actions: &[Self]) -> String {
        let word = |(index, action): (usize, &Self)| match (&actions[..index], action) {
            ([.., Self::Offer(_)], Self::Offer(point)) => point.to_string(),
            _ => action.to_string(),
        };
        actions.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
    }

    /// Reads what [`Self::write_all`] writes, in either case.
    pub fn read_all(text: &str) -> Result<Vec<Self>, ParseError> {
        let (mut words, mut actions) = (text.split_whitespace(), Vec::new());
        while let Some(word) = words.next() {
            let mut next = || words.next().unwrap_or_default();
            actions.push(match word.to_ascii_lowercase().as_str() {
                "swap" => Self::Swap,
                "stay" => Self::Stay,
                "accept" => Self::Accept,
                "decline" => Self::Decline,
                "declare" => Self::Declare(count(next())?),
                "offer" => Self::Offer(next().parse()?),
                "keep" => Self::Keep(next().parse()?),
                "propose" => Self::Propose(find_opening(next())?),
                _ => match (word.parse(), actions.last()) {
                    (Ok(point), Some(Self::Offer(_))) => Self::Offer(point),
                    (Ok(point), _) => Self::Place(point),
                    _ => return Err(ParseError::new(word, "a point or a step of an opening")),
                },
            });
        }
        Ok(actions)
    }
}

fn count(word: &str) -> Result<usize, ParseError> {
    word.parse().map_err(|_| ParseError::new(word, "a number of offers"))
}

/// The place in [`CanonicalOpening::all`] of the opening with that code or name.
#[doc(hidden)]
pub fn find_opening(word: &str) -> Result<usize, ParseError> {
    let is_named =
        |it: &CanonicalOpening| [it.code, it.name].iter().any(|it| word.eq_ignore_ascii_case(it));
    let place = CanonicalOpening::all().iter().position(is_named);
    place.ok_or_else(|| ParseError::new(word, "one of the 26 openings (such as D4 or Kagetsu)"))
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place(point) => write!(f, "{point}"),
            Self::Swap => write!(f, "swap"),
            Self::Stay => write!(f, "stay"),
            Self::Declare(count) => write!(f, "declare {count}"),
            Self::Offer(point) => write!(f, "offer {point}"),
            Self::Keep(point) => write!(f, "keep {point}"),
            Self::Propose(index) => write!(f, "propose {}", CanonicalOpening::all()[index].code),
            Self::Accept => write!(f, "accept"),
            Self::Decline => write!(f, "decline"),
        }
    }
}

//! The game itself: points, colours, rule sets, and the plain referee that everything faster is
//! tested against.

mod color;
mod grid;
mod point;
mod position;
pub(crate) mod referee;
mod rule;
#[cfg(feature = "book")]
pub(crate) mod sister;
mod size;

pub(crate) use color::ByColor;
pub use color::Color;
pub(crate) use grid::{Grid, Stone};
pub use point::{Move, Point};
pub use position::{MoveError, Outcome, Position};
pub use referee::Foul;
pub use rule::Rule;
pub use size::Size;

/// Text that does not name what was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not {expected}")]
pub struct ParseError {
    text: String,
    expected: &'static str,
}

impl ParseError {
    /// Enough to recognise the text, however long it was.
    const QUOTED_CHARS: usize = 40;

    pub(crate) fn new(text: &str, expected: &'static str) -> Self {
        let text = text.chars().take(Self::QUOTED_CHARS).collect();
        Self { text, expected }
    }
}

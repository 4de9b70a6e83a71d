//! What the user has asked of a file's games.

use encoding_rs::Encoding;

use super::error::FormatError;
use crate::game::sister::Game;
use crate::game::{Rule, Size};

/// The part of `ReadOptions` that readers see, which leaves them independent of the list of formats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub encoding: Option<&'static Encoding>,
    pub rule: Option<Rule>,
    pub default_rule: Option<Rule>,
    pub sister_game: Option<Game>,
    pub reds: Option<usize>,
    pub size: Option<Size>,
    pub default_size: Option<Size>,
    pub game: Option<usize>,
    pub first_only: bool,
    pub last_move: Option<usize>,
}

impl Request {
    /// Refuses a game that ends before the move asked for.
    pub fn check_length(&self, moves: usize) -> Result<(), FormatError> {
        let short =
            |last| FormatError::new(format!("--move {last}: the game ends at move {moves}"));
        self.last_move.filter(|&last| last > moves).map_or(Ok(()), |last| Err(short(last)))
    }
}

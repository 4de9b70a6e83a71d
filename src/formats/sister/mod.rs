//! Sister games as move lists and as SGF.

mod list;
mod sgf;
#[cfg(test)]
mod tests;

pub use list::{parse_points, read_list, read_openings, write_list};
pub use sgf::{Header, game_of, game_of_root, write_sgf};

use std::io::{Cursor, Read};
use std::path::Path;

use encoding_rs::Encoding;

use super::{FormatError, charset, file, text};
use crate::game::Size;
use crate::game::sister::{Fault, Game, Position, Refusal, Rules, Turn};

/// Only the unbounded board could hold more.
pub const MAX_STONES: usize = 10_000;

/// What the user says about a game. Whatever is given overrides the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    pub game: Option<Game>,
    pub size: Option<Size>,
    pub reds: Option<usize>,
    /// Stops after this move.
    pub last_move: Option<usize>,
    /// The game's number in a file of several, from 1.
    pub number: Option<usize>,
}

/// A game as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub position: Position,
    /// The properties of an SGF game's first node.
    pub root: Vec<(String, String)>,
    /// How many games its file holds.
    pub games: usize,
}

impl Saved {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.root.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

impl From<Position> for Saved {
    fn from(position: Position) -> Self {
        Self { position, root: Vec::new(), games: 1 }
    }
}

/// Opens a file or `-`, and tells from its start whether it holds a sister game in SGF.
pub fn open(path: &Path) -> Result<(impl Read + use<>, bool), FormatError> {
    let (mut source, mut head) = (file::open(path)?, Vec::new());
    source.by_ref().take(file::HEAD_BYTES).read_to_end(&mut head).map_err(FormatError::new)?;
    let is_sister = game_of(&text::glimpse(&head)).is_some();
    Ok((Cursor::new(head).chain(source), is_sister))
}

/// A file's text, and a warning if its characters are in doubt.
pub fn decode(
    source: impl Read,
    encoding: Option<&'static Encoding>,
) -> Result<(String, Option<String>), FormatError> {
    let bytes = text::read_within_limits(source).map_err(FormatError::new)?;
    charset::decode(bytes, encoding).map_err(FormatError::new)
}

/// Reads SGF or a move list.
pub fn read(text: &str, wanted: Wanted) -> Result<Saved, FormatError> {
    if super::sgf::Reader::new(text).next().is_some() {
        return sgf::read(text, wanted);
    } else if let Some(number) = wanted.number.filter(|&number| number > 1) {
        return Err(FormatError::new(format_args!("there is no game {number} in a move list")));
    }
    let game = wanted.game.ok_or_else(|| FormatError::new("the moves name no rule"))?;
    let rules = Rules::new(game, wanted.size, wanted.reds).map_err(FormatError::new)?;
    read_list(text, rules, wanted.last_move).map(Saved::from)
}

/// Plays a move: one stone, with the red one that may go with it.
fn play_move(position: &mut Position, number: usize, played: Turn) -> Result<(), FormatError> {
    let game = position.game();
    check_room(position.stones().len() + 1)?;
    let done = match played.second {
        _ if game.has_reds() => position.play(played),
        None => position.place(played.stone),
        Some(red) => Err(Refusal { place: game.write_point(red), fault: Fault::NoReds }),
    };
    done.map_err(|cause| FormatError::new(format_args!("move {number}, {cause}")))
}

fn check_room(stones: usize) -> Result<(), FormatError> {
    let too_many = || FormatError::new(format_args!("there are more than {MAX_STONES} stones"));
    if stones > MAX_STONES { Err(too_many()) } else { Ok(()) }
}

fn check_length(last_move: Option<usize>, moves: usize) -> Result<(), FormatError> {
    let short =
        |last| FormatError::new(format_args!("--move {last}: the game ends at move {moves}"));
    last_move.filter(|&last| last > moves).map_or(Ok(()), |last| Err(short(last)))
}

/// The turns that are written. A move is not whole until its red stone is placed or declined.
fn whole_moves(position: &Position) -> &[Turn] {
    let waiting = position.game().has_reds() && position.begun().is_some();
    &position.turns()[..position.turns().len() - usize::from(waiting)]
}

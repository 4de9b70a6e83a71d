//! POSITION: a move list, a file that holds one, or a set-up.

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::path::Path;

use super::args::{GameArgs, Points};
use super::{Error, Result, output};
use crate::formats::{move_list, text};
use crate::game::Replay;
use crate::rules::{Color, Move, Position};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Moves, black first (h8i9j8 or "1. h8 i9 2. j8"), a file of them, or - for standard input
    #[arg(value_name = "POSITION", value_hint = clap::ValueHint::FilePath)]
    words: Vec<OsString>,
    #[command(flatten)]
    game: GameArgs,
    /// Stop after move N
    #[arg(long = "move", value_name = "N", requires = "words")]
    last_move: Option<usize>,
    /// Set up these black stones, instead of giving moves
    #[arg(long, value_name = "POINTS", conflicts_with = "words")]
    black: Vec<Points>,
    /// Set up these white stones
    #[arg(long, value_name = "POINTS", conflicts_with = "words")]
    white: Vec<Points>,
    /// Who moves in a set-up: black or white [default: white if black has more stones]
    #[arg(long, value_name = "COLOUR", conflicts_with = "words")]
    to_move: Option<Color>,
}

impl PositionArgs {
    /// Reads the position, and warns of fouls that lapsed on the way to it.
    pub fn load(&self) -> Result<Position> {
        match &self.words[..] {
            [] => self.set_up(),
            [word] if word == "-" => {
                self.read(Path::new("standard input"), text::read(io::stdin()))
            }
            [word] if names_a_file(word.as_ref()) => {
                self.read(word.as_ref(), text::read_file(word.as_ref()))
            }
            words => {
                let list = words.join(" ".as_ref()).into_string();
                self.play(&list.map_err(|_| Error::input("the move list is not valid UTF-8"))?)
            }
        }
    }

    fn set_up(&self) -> Result<Position> {
        let (black, white) = (Points::joined(&self.black), Points::joined(&self.white));
        let by_count = if black.len() > white.len() { Color::White } else { Color::Black };
        let to_move = self.to_move.unwrap_or(by_count);
        Position::set_up(self.game.rule, self.game.size, &black, &white, to_move)
            .map_err(|cause| Error::Input(format!("in the set-up, {cause}")))
    }

    fn read(&self, name: &Path, content: Result<String, impl Display>) -> Result<Position> {
        let list = content.map_err(|cause| Error::in_file(name, cause))?;
        if list.trim().is_empty() {
            output::warning(format_args!("{} is empty", name.display()));
        }
        self.play(&list).map_err(|cause| Error::in_file(name, cause))
    }

    fn play(&self, list: &str) -> Result<Position> {
        let moves = move_list::parse(list).map_err(Error::input)?;
        let replay = Replay::new(self.game.rule, self.game.size, self.wanted(&moves)?);
        let Replay { position, lapsed } = replay.map_err(Error::input)?;
        lapsed.iter().for_each(output::warning);
        Ok(position)
    }

    fn wanted<'a>(&self, moves: &'a [Move]) -> Result<&'a [Move]> {
        let count = self.last_move.unwrap_or(moves.len());
        moves.get(..count).ok_or_else(|| {
            Error::Input(format!("--move {count}: the game ends at move {}", moves.len()))
        })
    }
}

/// A word that reads as moves is moves, whatever files there are. Otherwise the shape of the word
/// decides whether the user hears of a missing file or of a bad move.
fn names_a_file(word: &Path) -> bool {
    if word.to_str().is_some_and(|list| !list.contains('#') && move_list::parse(list).is_ok()) {
        return false;
    }
    let extension = word.extension().and_then(|extension| extension.to_str());
    word.exists()
        || word.components().count() > 1
        || extension.is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic))
}

//! A sister game as it was read.

use crate::formats::error::FormatError;
use crate::formats::request::Request;
use crate::formats::sgf::result_name;
use crate::game::sister::{Fault, Game, Position, Refusal, Rules, Turn};
use crate::game::{NodeId, Record};

/// The most stones in a game. Only the unbounded board could hold more.
pub const MAX_STONES: usize = 10_000;

/// A sister game as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// The end of its main line.
    pub position: Position,
    /// The names, the result and other facts, as the properties of an SGF game's first node.
    pub root: Vec<(String, String)>,
}

impl Saved {
    /// The first value of a property, such as `PB` for Black's name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.root.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// A game of Connect6, from a record whose moves are its stones.
    pub(crate) fn connect6(record: &Record, request: &Request) -> Result<Self, FormatError> {
        if let Some(game) = request.sister_game.filter(|&game| game != Game::Connect6) {
            return Err(FormatError::new(format!("this is a game of connect6, not of {game}")));
        }
        let rules = Rules::new(Game::Connect6, request.size.or(Some(record.size)), request.reds);
        let (mut position, moves) =
            (Position::new(rules.map_err(FormatError::new)?), record.moves());
        request.check_length(moves.len())?;
        for (number, played) in (1..=request.last_move.unwrap_or(usize::MAX)).zip(&moves) {
            // Other programs name both stones of a turn, even if the first one wins.
            if number == moves.len() && number % 2 == 1 && position.outcome().is_some() {
                break;
            }
            let no_pass = || FormatError::new(format!("move {number}: this game has no passes"));
            play_move(&mut position, number, played.point().ok_or_else(no_pass)?.into())?;
        }
        let [black, white] = record.players.0.clone();
        let facts = [
            ("PB", black),
            ("PW", white),
            ("RE", record.result.map(result_name).unwrap_or_default()),
        ];
        let facts = facts.into_iter().filter(|fact| !fact.1.is_empty());
        let mut root: Vec<_> = facts.map(|(name, value)| (name.to_owned(), value)).collect();
        root.extend_from_slice(&record.notes(NodeId::ROOT).properties);
        Ok(Self { position, root })
    }
}

impl From<Position> for Saved {
    fn from(position: Position) -> Self {
        Self { position, root: Vec::new() }
    }
}

/// Plays a move: one stone, with the red one that may go with it.
pub(super) fn play_move(
    position: &mut Position,
    number: usize,
    played: Turn,
) -> Result<(), FormatError> {
    let game = position.game();
    check_room(position.stones().len() + 1)?;
    let done = match played.second {
        _ if game.has_reds() => position.play(played),
        None => position.place(played.stone),
        Some(red) => Err(Refusal { place: game.write_point(red), fault: Fault::NoReds }),
    };
    done.map_err(|cause| FormatError::new(format_args!("move {number}, {cause}")))
}

pub(super) fn check_room(stones: usize) -> Result<(), FormatError> {
    let too_many = || FormatError::new(format_args!("there are more than {MAX_STONES} stones"));
    if stones > MAX_STONES { Err(too_many()) } else { Ok(()) }
}

/// The turns that are written. A move is not whole until its red stone is placed or declined.
pub(super) fn whole_moves(position: &Position) -> &[Turn] {
    let waiting = position.game().has_reds() && position.begun().is_some();
    &position.turns()[..position.turns().len() - usize::from(waiting)]
}

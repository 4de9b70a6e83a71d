//! Who plays which opening with which colour. It follows from a game's number alone, so shards
//! need no coordination and a match can be lengthened.

use super::Settings;
use crate::game::Symmetry;
use crate::rules::{ByColor, Position};

/// One game to be played. Games 1 and 2 are the first pair: one opening, with colours exchanged.
pub struct Fixture {
    pub number: u64,
    /// Places among the entrants, before any swap.
    pub seats: ByColor<usize>,
    /// The opening's place in the list, from 1.
    pub opening: usize,
    pub start: Position,
}

/// The pair, from 0, that a game belongs to.
pub fn pair_of(game: u64) -> u64 {
    (game - 1) / 2
}

impl Settings {
    /// The games in which every two engines play one opening with both colours.
    pub fn games_per_round(&self) -> u64 {
        2 * self.pairings().count() as u64
    }

    /// The games that can be played before one starts exactly as an earlier one did.
    /// Under a procedure each game has a seed of its own.
    pub fn games_without_repeats(&self) -> Option<u64> {
        let starts = (self.openings.len() * self.symmetries().len()) as u64;
        self.procedure.is_none().then(|| self.games_per_round() * starts)
    }

    pub(super) fn fixture(&self, number: u64) -> Fixture {
        let pairing = pair_of(number) % (self.games_per_round() / 2);
        let (first, second) = self.pairings().nth(pairing as usize).expect("it is below the count");
        let seats = ByColor(if number % 2 == 1 { [first, second] } else { [second, first] });
        let round = ((number - 1) / self.games_per_round()) as usize;
        let (lap, opening) = (round / self.openings.len(), round % self.openings.len());
        // At a node limit the same start gives the same game. Its mirror image seldom does.
        let symmetries = self.symmetries();
        let start = image(&self.openings[opening], symmetries[lap % symmetries.len()]);
        Fixture { number, seats, opening: opening + 1, start }
    }

    fn pairings(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.entrants.len();
        (0..count).flat_map(move |first| (first + 1..count).map(move |second| (first, second)))
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all(self.size).collect()
    }
}

fn image(opening: &Position, symmetry: Symmetry) -> Position {
    let mut image = Position::new(opening.rule(), opening.size());
    for point in opening.moves().iter().filter_map(|played| played.point()) {
        image.play(symmetry.apply(point)).expect("the rules are the same in a mirror");
    }
    image
}

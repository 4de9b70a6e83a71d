//! Who plays which opening with which colour. It follows from a game's number alone, so shards
//! need no coordination and a match can be lengthened.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use super::game::{self, Fixture};
use super::record::{FinishedGame, move_list};
use super::supervisor::Supervisor;
use super::{ArenaError, Contest, Entrant, League, Settings, Sprt};
use crate::game::Symmetry;
use crate::game::{ByColor, Color, Position};

/// The pair, from 0, that a game belongs to.
pub fn pair_of(game: u64) -> u64 {
    (game - 1) / 2
}

/// The places of Black and White among that many entrants.
pub fn seats_of_two(entrants: usize, game: u64) -> ByColor<usize> {
    let pairings =
        (0..entrants).flat_map(|first| (first + 1..entrants).map(move |second| (first, second)));
    let pairing = pair_of(game) as usize % pairings.clone().count();
    let (first, second) = pairings.clone().nth(pairing).expect("it is below the count");
    ByColor(if game % 2 == 1 { [first, second] } else { [second, first] })
}

impl Contest for Settings {
    fn league(&self) -> League {
        League::Main(self.rule, self.size)
    }

    fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    fn sprt(&self) -> Option<Sprt> {
        self.sprt
    }

    fn terms(&self) -> Value {
        json!({
            "openings": self.openings.iter().map(move_list).collect::<Value>(),
            "opening-rule": self.procedure.map(|procedure| procedure.to_string()),
            "draw-after": self.draw_after,
            "grace": self.grace.as_secs_f64(),
            "timeout": self.timeout.as_secs_f64(),
        })
    }

    /// Under a procedure each game has a seed of its own.
    fn games_without_repeats(&self) -> Option<u64> {
        // A file may list an opening twice, and a symmetrical one is its own image.
        let mut seen = HashSet::new();
        let is_new = |round: &usize| {
            let (opening, symmetry) = self.start_of(*round);
            let opening = &self.openings[opening];
            seen.insert(Color::BOTH.map(|color| {
                opening.stones(color).map(|it| symmetry.apply(it)).collect::<BTreeSet<_>>()
            }))
        };
        let starts = (0..).take_while(is_new).count() as u64;
        self.procedure.is_none().then(|| self.games_per_round() * starts)
    }

    fn play(
        &self,
        number: u64,
        supervisor: &Supervisor,
    ) -> Result<Option<FinishedGame>, ArenaError> {
        game::play(self, &self.fixture(number), supervisor)
    }
}

impl Settings {
    fn fixture(&self, number: u64) -> Fixture {
        let seats = seats_of_two(self.entrants.len(), number);
        let (opening, symmetry) = self.start_of(((number - 1) / self.games_per_round()) as usize);
        let start = image(&self.openings[opening], symmetry);
        Fixture { number, seats, opening: opening + 1, start }
    }

    /// The place of a round's opening, and how it is turned.
    fn start_of(&self, round: usize) -> (usize, Symmetry) {
        // At a node limit the same start gives the same game. Its mirror image seldom does.
        let symmetries: Vec<_> = Symmetry::all(self.size).collect();
        let (lap, opening) = (round / self.openings.len(), round % self.openings.len());
        (opening, symmetries[lap % symmetries.len()])
    }
}

fn image(opening: &Position, symmetry: Symmetry) -> Position {
    let mut image = Position::new(opening.rule(), opening.size());
    for point in opening.moves().iter().filter_map(|played| played.point()) {
        image.play(symmetry.apply(point)).expect("the rules are the same in a mirror");
    }
    image
}

//! Matches of the sister games. No protocol carries them, so their players live in this process.

use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::record::{FinishedGame, Reason, Row, Winner};
use super::schedule::seats_of_two;
use super::supervisor::Supervisor;
use super::{ArenaError, Contest, Entrant, League, Sprt};
use crate::engine::sisters::{Engine, Greedy};
use crate::engine::{self, Control, Request};
use crate::formats::sister::{Header, write_list, write_sgf};
use crate::game::GameResult;
use crate::game::clock::Clock;
use crate::game::sister::{Color, Due, Game, Outcome, Position, Rules, Turn};

/// A made-up opening is the most level of this many, each judged with this many nodes.
const DRAFTS: usize = 12;
const JUDGING_NODES: u64 = 2_000;
/// Its stones lie within this many lines of the centre.
const SPREAD: i32 = 3;

pub struct SisterMatch {
    pub rules: Rules,
    /// With three players there are three. Each must be a [`Kind`].
    pub entrants: Vec<Entrant>,
    /// Unfinished and between turns. With none, each round makes up its own.
    pub openings: Vec<Position>,
    pub draw_after: Option<usize>,
    pub sprt: Option<Sprt>,
}

/// What an entrant's command and settings name.
#[derive(Clone, Copy)]
pub enum Kind {
    Engine,
    Greedy,
}

impl Kind {
    pub fn of(entrant: &Entrant) -> Result<Self, String> {
        if let Some(key) = entrant.info.keys().next() {
            return Err(format!("the sister games have no INFO lines, such as {key}"));
        }
        // A file of the same name must not get in the way.
        match (entrant.program.trim_start_matches("./"), &entrant.arguments[..]) {
            ("self", []) => Ok(Self::Engine),
            ("greedy", []) => Ok(Self::Greedy),
            _ => Err("the sister games are played by --engine self and --engine greedy".to_owned()),
        }
    }
}

impl Contest for SisterMatch {
    fn league(&self) -> League {
        League::Sister(self.rules)
    }

    fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    fn sprt(&self) -> Option<Sprt> {
        self.sprt
    }

    fn terms(&self) -> Value {
        json!({
            "reds": self.rules.game().has_reds().then_some(self.rules.reds()),
            "openings": self.openings.iter().map(write_list).collect::<Value>(),
            "draw-after": self.draw_after,
        })
    }

    fn games_without_repeats(&self) -> Option<u64> {
        Some(self.games_per_round() * self.openings.len() as u64).filter(|&games| games > 0)
    }

    fn play(
        &self,
        number: u64,
        supervisor: &Supervisor,
    ) -> Result<Option<FinishedGame>, ArenaError> {
        let control = &supervisor.control;
        let round = (number - 1) / self.games_per_round();
        let opening = round.checked_rem(self.openings.len() as u64);
        let given = opening.map(|index| self.openings[index as usize].clone());
        let mut position = given.unwrap_or_else(|| level_opening(self.rules, round));
        let seats = match self.rules.game() {
            Game::ThreePlayer => (0..3).map(|seat| (seat + number as usize - 1) % 3).collect(),
            _ => seats_of_two(self.entrants.len(), number).0.to_vec(),
        };
        let player = |place: usize| Player::new(&self.entrants[place], 3 * number + place as u64);
        let mut players: Vec<_> = seats.into_iter().map(player).collect();
        let limit = self.draw_after.unwrap_or(usize::MAX);
        while position.outcome().is_none() && position.stones().len() < limit {
            let player = &mut players[position.to_move() as usize];
            let turn = player.turn(&position, control);
            if control.is_stopped() {
                return Ok(None);
            }
            position.play(turn).map_err(|refusal| ArenaError::Illegal {
                name: player.entrant.name.clone(),
                cause: format!("{refusal}, after {}", write_list(&position)),
            })?;
        }
        Ok(Some(record(number, opening.unwrap_or(round) as usize + 1, &position, &players)))
    }
}

struct Player<'a> {
    entrant: &'a Entrant,
    kind: Kind,
    engine: Engine,
    greedy: Greedy,
    clock: Clock,
}

impl<'a> Player<'a> {
    fn new(entrant: &'a Entrant, seed: u64) -> Self {
        let kind = Kind::of(entrant).expect("entrants are checked before the match");
        let clock = Clock::new(entrant.clock, entrant.move_time);
        Self { entrant, kind, engine: Engine::new(), greedy: Greedy::new(seed), clock }
    }

    fn turn(&mut self, position: &Position, control: &Control) -> Turn {
        let started = Instant::now();
        let clock = engine::Clock {
            move_limit: self.entrant.move_time,
            left: self.clock.left(),
            increment: self.entrant.clock.map_or(Duration::ZERO, |clock| clock.increment),
        };
        let (nodes, control) = (self.entrant.nodes, control.clone());
        let request = Request { clock: Some(clock), nodes, control, ..Request::default() };
        let turn = match self.kind {
            Kind::Greedy => self.greedy.turn(position),
            Kind::Engine => self.engine.think(position, &request, |_| {}).best(),
        };
        self.clock.charge(started.elapsed());
        turn.expect("a game that is not over has a turn")
    }
}

fn record(number: u64, opening: usize, position: &Position, players: &[Player]) -> FinishedGame {
    let names: Vec<_> = players.iter().map(|player| player.entrant.name.clone()).collect();
    let used: Vec<_> =
        players.iter().map(|player| player.clock.used().as_millis() as u64).collect();
    let run = if position.game() == Game::Connect6 { Reason::Six } else { Reason::Five };
    let (reason, detail) = match position.outcome() {
        Some(Outcome::Win(winner)) => (run, format!("{} made {run}", names[winner as usize])),
        Some(Outcome::Draw) => (Reason::FullBoard, "the board is full".to_owned()),
        None => (Reason::MoveLimit, format!("drawn after {} stones", position.stones().len())),
    };
    let result = match position.outcome().and_then(Outcome::winner) {
        Some(Color::Black) => Winner::Black,
        Some(Color::White) => Winner::White,
        Some(Color::Red) => Winner::Red,
        None => Winner::Draw,
    };
    let extra = vec![("GN".to_owned(), format!("Game {number}")), ("C".to_owned(), detail.clone())];
    let row = Row {
        game: NonZeroU64::new(number).expect("games are numbered from 1"),
        opening,
        black: names[0].clone(),
        white: names[1].clone(),
        red: names.get(2).cloned(),
        result,
        reason,
        detail,
        black_ms: used[0],
        white_ms: used[1],
        red_ms: used.get(2).copied(),
        moves: write_list(position),
        first: None,
        course: None,
    };
    FinishedGame {
        row,
        sgf: write_sgf(position, &Header { names, result: Some(GameResult::Draw), extra }),
    }
}

/// A few random stones near the centre. They depend on the round alone, so shards agree on them.
fn level_opening(rules: Rules, round: u64) -> Position {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(round);
    let (stones, drafts) = match rules.game() {
        Game::ThreePlayer => (3, 1),
        Game::Connect6 => (3, DRAFTS),
        _ => (4, DRAFTS),
    };
    let draft = |_| {
        let mut position = Position::new(rules);
        while position.stones().len() < stones {
            let way =
                (random.random_range(-SPREAD..=SPREAD), random.random_range(-SPREAD..=SPREAD));
            if position.place(rules.centre().step(way, 1)).is_ok()
                && position.due() == Due::RedOrEnd
            {
                position.end_turn().expect("the red stone may wait");
            }
        }
        position
    };
    let (mut engine, request) =
        (Engine::new(), Request { nodes: Some(JUDGING_NODES), ..Request::default() });
    let tilt =
        |position: &Position| engine.think(position, &request, |_| {}).lines[0].score.value().abs();
    (0..drafts).map(draft).min_by_key(tilt).expect("there is a draft")
}

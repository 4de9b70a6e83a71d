//! One game between two engines, judged by the plain referee.

use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::piskvork::{Answer, Failure, Player};
use super::record::{Reason, Record, Row, move_list};
use super::schedule::Fixture;
use super::{ArenaError, Settings};
use crate::formats::sgf;
use crate::rules::{ByColor, Color, Outcome, Position};

/// Plays the game to its end; there is no record if it was stopped first.
pub fn play(
    settings: &Settings,
    fixture: &Fixture,
    stop: &AtomicBool,
) -> Result<Option<Record>, ArenaError> {
    let position = fixture.start.clone();
    let comments = vec!["opening".to_owned(); position.moves().len()];
    let mut game = Game { settings, fixture, position, comments, used: ByColor::default() };
    let ending = match game.play_out(stop) {
        Ok(ending) => ending,
        Err((loser, Failure::Forfeit(reason, what))) => {
            let detail = format!("{} {what}", game.name(loser));
            Ending { winner: Some(loser.opponent()), reason, detail }
        }
        Err((_, Failure::Fatal(error))) => return Err(error),
        Err((_, Failure::Stopped)) => return Ok(None),
    };
    Ok(Some(Record { sgf: game.sgf(&ending), row: game.row(ending) }))
}

struct Game<'a> {
    settings: &'a Settings,
    fixture: &'a Fixture,
    position: Position,
    /// One for each move.
    comments: Vec<String>,
    used: ByColor<Duration>,
}

struct Ending {
    winner: Option<Color>,
    reason: Reason,
    detail: String,
}

impl Game<'_> {
    fn play_out(&mut self, stop: &AtomicBool) -> Result<Ending, (Color, Failure)> {
        let start = |color| {
            let entrant = &self.settings.entrants[self.fixture.seats[color]];
            Player::start(self.settings, entrant, stop).map_err(|failure| (color, failure))
        };
        let mut players = ByColor([start(Color::Black)?, start(Color::White)?]);
        loop {
            if let Some(ending) = self.ending() {
                players.0.into_iter().for_each(Player::end);
                return Ok(ending);
            }
            let color = self.position.to_move();
            let answer = players[color].think(&self.position);
            self.used[color] = players[color].clock.used();
            answer.and_then(|answer| self.make(answer)).map_err(|failure| (color, failure))?;
        }
    }

    fn make(&mut self, Answer { point, time, message }: Answer) -> Result<(), Failure> {
        let illegal = |error| Failure::Forfeit(Reason::Illegal, format!("played {error}"));
        self.position.play(point).map_err(illegal)?;
        let message = message.map(|message| format!(": {message}")).unwrap_or_default();
        self.comments.push(format!("{} ms{message}", time.as_millis()));
        Ok(())
    }

    fn ending(&self) -> Option<Ending> {
        let (outcome, moves) = (self.position.outcome(), self.position.moves().len());
        let (reason, detail) = match outcome {
            Some(Outcome::Five(color)) => (Reason::Five, format!("{} made five", self.name(color))),
            Some(Outcome::Foul(foul)) => {
                (Reason::Foul, format!("{} played a forbidden {foul}", self.name(Color::Black)))
            }
            Some(Outcome::Draw) => (Reason::FullBoard, "the board is full".to_owned()),
            None if moves >= self.settings.draw_after? => {
                (Reason::MoveLimit, format!("drawn after {moves} moves"))
            }
            None => return None,
        };
        Some(Ending { winner: outcome.and_then(Outcome::winner), reason, detail })
    }

    fn name(&self, color: Color) -> &str {
        &self.settings.entrants[self.fixture.seats[color]].name
    }

    fn sgf(&self, ending: &Ending) -> String {
        let result = match (ending.winner, ending.reason) {
            (None, _) => sgf::GameResult::Draw,
            (Some(color), Reason::Time) => sgf::GameResult::WinOnTime(color),
            (Some(color), reason) if reason.is_forfeit() => sgf::GameResult::WinByForfeit(color),
            (Some(color), _) => sgf::GameResult::Win(color),
        };
        let game = sgf::Game {
            position: &self.position,
            name: &format!("Game {}", self.fixture.number),
            players: ByColor::from_fn(|color| self.name(color)),
            result,
            summary: &ending.detail,
            comments: &self.comments,
        };
        game.to_string()
    }

    fn row(&self, Ending { winner, reason, detail }: Ending) -> Row {
        Row {
            game: NonZeroU64::new(self.fixture.number).expect("games are numbered from 1"),
            opening: self.fixture.opening,
            black: self.name(Color::Black).to_owned(),
            white: self.name(Color::White).to_owned(),
            result: winner.into(),
            reason,
            detail,
            black_ms: self.used[Color::Black].as_millis() as u64,
            white_ms: self.used[Color::White].as_millis() as u64,
            moves: move_list(&self.position),
        }
    }
}

//! One game between two engines, judged by the plain referee.

use std::num::NonZeroU64;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::piskvork::{Answer, Failure, Player};
use super::record::{FinishedGame, Reason, Row, move_list};

use super::supervisor::Supervisor;
use super::{ArenaError, Settings};
use crate::formats::sgf;
use crate::game::procedure::{Action, Course};
use crate::game::{self, GameResult, NodeId};
use crate::game::{ByColor, Color, Outcome, Point, Position};

const SEEDS_PER_PLAYER: u64 = 1000;

/// One game to be played. Games 1 and 2 are the first pair: one opening, with colours exchanged.
pub struct Fixture {
    pub number: u64,
    /// Places among the entrants, before any swap.
    pub seats: ByColor<usize>,
    /// The opening's place in the list, from 1.
    pub opening: usize,
    pub start: Position,
}

/// Plays the game to its end; there is no record if it was stopped first.
pub fn play(
    settings: &Settings,
    fixture: &Fixture,
    supervisor: &Supervisor,
) -> Result<Option<FinishedGame>, ArenaError> {
    let position = fixture.start.clone();
    let comments = vec!["opening".to_owned(); position.moves().len()];
    let start = |procedure| Course::new(procedure, settings.rule, settings.size);
    let course = settings.procedure.map(|it| start(it).expect("the procedure fits the board"));
    let (seats, used) = (fixture.seats, ByColor::default());
    let mut game = RunningGame { settings, fixture, seats, course, position, comments, used };
    let ending = match game.play_out(supervisor) {
        Ok(ending) => ending,
        Err((loser, Failure::Forfeit(reason, what))) => {
            let detail = format!("{} {what}", game.name(loser));
            Ending { winner: Some(loser.opponent()), reason, detail }
        }
        Err((_, Failure::Fatal(error))) => return Err(error),
        Err((_, Failure::Stopped)) => return Ok(None),
    };
    Ok(Some(FinishedGame { sgf: game.sgf(&ending), row: game.row(ending) }))
}

struct RunningGame<'a> {
    settings: &'a Settings,
    fixture: &'a Fixture,
    /// Places among the entrants, by the colour that each holds now.
    seats: ByColor<usize>,
    course: Option<Course>,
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

impl RunningGame<'_> {
    fn play_out(&mut self, supervisor: &Supervisor) -> Result<Ending, (Color, Failure)> {
        let start = |color| {
            let entrant = &self.settings.entrants[self.seats[color]];
            // An engine counts up from its seed, so those of two players lie far apart.
            let seed = (2 * self.fixture.number + color as u64) * SEEDS_PER_PLAYER;
            Player::start(self.settings, entrant, seed, supervisor)
                .map_err(|failure| (color, failure))
        };
        let mut players = ByColor([start(Color::Black)?, start(Color::White)?]);
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(self.fixture.number);
        while let Some(course) = self.course.clone()
            && let Some(color) = course.player()
        {
            let answer = self.decision(&course, &mut players[color], color, random);
            self.used[color] = players[color].clock.used();
            let swapped = answer.and_then(|it| self.take(course, color, it));
            if swapped.map_err(|failure| (color, failure))? {
                players.0.reverse();
                self.seats.0.reverse();
                self.used.0.reverse();
            }
        }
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

    fn decision(
        &self,
        course: &Course,
        player: &mut Player<'_>,
        color: Color,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Answer<Vec<Action>>, Failure> {
        if self.settings.entrants[self.seats[color]].opens_at_random {
            let choice = course.random_action(random).into_iter().collect();
            Ok(Answer { choice, time: Duration::ZERO, message: Some("at random".to_owned()) })
        } else if course.is_at_free_move() {
            let Answer { choice, time, message } = player.think(course.position())?;
            Ok(Answer { choice: vec![Action::Place(choice)], time, message })
        } else {
            player.decide(course)
        }
    }

    /// Takes the actions of whoever holds that colour, and tells whether the colours are exchanged.
    fn take(
        &mut self,
        mut course: Course,
        color: Color,
        answer: Answer<Vec<Action>>,
    ) -> Result<bool, Failure> {
        let seat = course.seat_of(color);
        let illegal = |refusal| {
            Failure::Forfeit(Reason::Illegal, format!("broke the opening rule: {refusal}"))
        };
        answer
            .choice
            .iter()
            .try_for_each(|&action| course.act_as(seat, action))
            .map_err(illegal)?;
        self.position = course.position().clone();
        self.comments.resize(self.position.moves().len(), comment(&answer));
        Ok(self.course.insert(course).seat_of(color) != seat)
    }

    fn make(&mut self, answer: Answer<Point>) -> Result<(), Failure> {
        let illegal = |error| Failure::Forfeit(Reason::Illegal, format!("played {error}"));
        self.position.play(answer.choice).map_err(illegal)?;
        self.comments.push(comment(&answer));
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
        &self.settings.entrants[self.seats[color]].name
    }

    fn sgf(&self, ending: &Ending) -> String {
        let result = match (ending.winner, ending.reason) {
            (None, _) => GameResult::Draw,
            (Some(color), Reason::Time) => GameResult::WinOnTime(color),
            (Some(color), reason) if reason.is_forfeit() => GameResult::WinByForfeit(color),
            (Some(color), _) => GameResult::Win(color),
        };
        let mut record = game::Record::from_position(&self.position);
        record.name = format!("Game {}", self.fixture.number);
        record.players = ByColor::from_fn(|color| self.name(color).to_owned());
        record.result = Some(result);
        record.notes_mut(NodeId::ROOT).add_comment(&ending.detail);
        if let Some(course) = &self.course {
            record.notes_mut(NodeId::ROOT).add(Course::PROPERTY, course);
        }
        for (node, comment) in record.main_line().zip(&self.comments).collect::<Vec<_>>() {
            record.notes_mut(node).add_comment(comment);
        }
        sgf::write(&record)
    }

    fn row(&self, Ending { winner, reason, detail }: Ending) -> Row {
        let first = &self.settings.entrants[self.fixture.seats[Color::Black]].name;
        Row {
            game: NonZeroU64::new(self.fixture.number).expect("games are numbered from 1"),
            opening: self.fixture.opening,
            black: self.name(Color::Black).to_owned(),
            white: self.name(Color::White).to_owned(),
            red: None,
            result: winner.into(),
            reason,
            detail,
            black_ms: self.used[Color::Black].as_millis() as u64,
            white_ms: self.used[Color::White].as_millis() as u64,
            red_ms: None,
            moves: move_list(&self.position),
            first: self.course.as_ref().map(|_| first.clone()),
            course: self.course.as_ref().map(Course::to_string),
        }
    }
}

fn comment<T>(Answer { time, message, .. }: &Answer<T>) -> String {
    let message = message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
    format!("{} ms{message}", time.as_millis())
}

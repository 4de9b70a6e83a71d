//! The state of a game as text, for the players and for the saved file.

use super::Arbiter;
use crate::game::{Color, GameResult, sister};
use crate::play::game::{Ending, Header, Prompt, Seat, State};
use crate::play::terms::{Stop, Terms};

impl Arbiter {
    pub fn name(&self, seat: Seat) -> String {
        // Letters follow the players from seat to seat.
        let letter = char::from(b'A' + ((seat + self.terms.round) % self.seats().len()) as u8);
        let alike = self.seats().filter(|&other| self.is_person(other) == self.is_person(seat));
        match (self.is_person(seat), alike.count()) {
            (true, 1) => "You".into(),
            (true, _) => format!("Player {letter}"),
            (false, 1) => "Nacre".into(),
            (false, _) => format!("Nacre {letter}"),
        }
    }

    /// "You (black)".
    pub fn full_name(&self, seat: Seat) -> String {
        format!("{} ({})", self.name(seat), self.game.colors()[seat])
    }

    /// Whose turn it is and what for, or how the game ended.
    pub fn status(&self) -> String {
        match self.state() {
            State::Turn(Prompt { seat, task, .. }) => format!("{} {task}", self.full_name(seat)),
            State::Over(Ending { reason, .. }) if self.is_abandoned() => {
                format!("No winner: {reason}")
            }
            State::Over(Ending { winner: None, reason }) => format!("Draw: {reason}"),
            State::Over(Ending { winner: Some(seat), reason }) => {
                format!("{} won: {reason}", self.full_name(seat))
            }
        }
    }

    /// The standing after a game, once there is more than one to count.
    pub fn score(&self) -> Option<String> {
        let (played, wins, rounds) = (self.terms.round + 1, self.wins(), self.game.rounds());
        if self.actor().is_some() || (played == 1 && rounds.is_none()) {
            return None;
        }
        let points = self.seats().map(|seat| format!("{} {}", self.name(seat), wins[seat]));
        let points = points.collect::<Vec<_>>().join(", ");
        let mut leaders = self.seats().filter(|&seat| Some(&wins[seat]) == wins.iter().max());
        Some(match (rounds, leaders.next(), leaders.next()) {
            (Some(rounds), ..) if played < rounds => {
                format!("After round {played} of {rounds}: {points}")
            }
            (Some(_), Some(seat), None) => format!("{} won the match: {points}", self.name(seat)),
            (Some(_), ..) => format!("The match is tied: {points}"),
            (None, ..) => format!("Games won: {points}"),
        })
    }

    pub fn sgf(&self) -> String {
        let name = |seat| match self.name(seat) {
            name if !self.is_person(seat) => format!("{name}, level {}", self.terms.level),
            _ if self.people().count() == 1 => "Player".to_owned(),
            name => name,
        };
        let running = |seat: Seat| Some(self.clocks[seat].left()?.saturating_sub(self.spent(seat)));
        let terms =
            Terms { left: self.seats().filter_map(running).collect(), ..self.terms.clone() };
        let names = self.seats().map(name).collect();
        self.game.sgf(&Header { names, result: self.result(), terms: terms.to_string() })
    }

    /// The result in SGF's terms, which have no word for a win by Red.
    fn result(&self) -> Option<GameResult> {
        let State::Over(ending) = self.state() else { return None };
        let winner = match ending.winner.map(|seat| self.game.colors()[seat]) {
            None => return (!self.is_abandoned()).then_some(GameResult::Draw),
            Some(sister::Color::Black) => Color::Black,
            Some(sister::Color::White) => Color::White,
            Some(sister::Color::Red) => return None,
        };
        Some(match self.terms.stop {
            Some(Stop::Resigned(_)) => GameResult::WinByResignation(winner),
            Some(Stop::OutOfTime(_)) => GameResult::WinOnTime(winner),
            _ => GameResult::Win(winner),
        })
    }
}

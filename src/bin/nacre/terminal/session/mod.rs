//! A session of play: it runs commands, starts searches, watches the clock and saves the game.

mod advice;

use std::time::Duration;

use crate::terminal::command::Command;
use crate::terminal::engine_thread::{EngineThread, Purpose};
use crate::terminal::{Arbiter, Autosave};
use nacre::draw::Figure;
use nacre::engine::Request;
use nacre::game::Point;
use nacre::game::procedure;
use nacre::play::{Action, GAME_OVER, Seat, Stop};

/// Something to tell the players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    News(String),
    Warning(String),
    Refusal(String),
}

impl Note {
    /// A file's name may hold anything, and must not drive the terminal.
    pub fn printable(text: &str) -> String {
        text.replace(char::is_control, "\u{fffd}")
    }
}

pub struct Session {
    arbiter: Arbiter,
    autosave: Autosave,
    engine_thread: EngineThread,
    /// The most that the opponent thinks, whatever the clocks allow.
    think_time: Option<Duration>,
    /// The people who have yet to accept the draw that is on offer.
    undecided: Vec<Seat>,
    hint: Vec<Point>,
    notes: Vec<Note>,
    /// The moves of each earlier game that is in no file.
    unsaved: Vec<String>,
}

impl Session {
    pub fn new(
        arbiter: Arbiter,
        autosave: Autosave,
        engine_thread: EngineThread,
        think_time: Option<Duration>,
    ) -> Self {
        Self {
            arbiter,
            autosave,
            engine_thread,
            think_time,
            undecided: Vec::new(),
            hint: Vec::new(),
            notes: Vec::new(),
            unsaved: Vec::new(),
        }
    }

    /// Starts the clocks, and the engine if it is to move.
    pub fn begin(&mut self) {
        self.caution();
        self.arbiter.start_turn();
        self.prompt_engine();
    }

    /// Ends the session, and gives the file the clocks' last reading.
    pub fn finish(&mut self) -> Result<(), String> {
        self.engine_thread.cancel();
        self.autosave.update(|| self.arbiter.sgf())
    }

    pub fn arbiter(&self) -> &Arbiter {
        &self.arbiter
    }

    pub fn autosave(&self) -> &Autosave {
        &self.autosave
    }

    pub fn unsaved_games(&self) -> &[String] {
        &self.unsaved
    }

    /// The board, with the hint if there is one.
    pub fn figure(&self) -> Figure {
        self.arbiter.game().figure().marked(self.hint.iter().map(|&point| (point, '!')))
    }

    pub fn hint(&self) -> &[Point] {
        &self.hint
    }

    pub fn is_thinking(&self) -> bool {
        self.engine_thread.is_busy()
    }

    /// What is awaited, or how the game ended.
    pub fn status(&self) -> String {
        match self.undecided.first() {
            Some(&seat) => {
                format!("{} to answer the offer of a draw", self.arbiter.full_name(seat))
            }
            None if self.is_thinking() => "Nacre is thinking…".into(),
            None => self.arbiter.status(),
        }
    }

    /// The words that a person may now choose from, besides the standing commands.
    pub fn choices(&self) -> Vec<String> {
        let notation = self.arbiter.game().notation();
        match self.arbiter.prompt() {
            None => vec!["new".into()],
            Some(_) if !self.undecided.is_empty() => vec!["accept".into(), "decline".into()],
            Some(prompt) if self.arbiter.is_person(prompt.seat) => {
                // A number alone declares it, and a row of them takes little room.
                let word = |action: &Action| action.word(notation).replace("declare ", "");
                prompt.choices.iter().map(word).collect()
            }
            Some(_) => Vec::new(),
        }
    }

    fn tell(&mut self, note: Note) {
        self.notes.push(match note {
            Note::News(text) => Note::News(Note::printable(&text)),
            Note::Warning(text) => Note::Warning(Note::printable(&text)),
            Note::Refusal(text) => Note::Refusal(Note::printable(&text)),
        });
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Obeys a line. A command that is for the interface is handed back.
    pub fn read(&mut self, line: &str) -> Option<Command> {
        self.watch_clock();
        let done = match Command::parse(line, self.arbiter.game().notation()) {
            Ok(own @ (None | Some(Command::Board | Command::Help | Command::Quit))) => return own,
            Ok(Some(command)) => self.obey(command),
            Err(refusal) => Err(refusal),
        };
        self.report(done);
        None
    }

    /// Ends the game if a person's time has run out.
    pub fn watch_clock(&mut self) {
        if let Some(seat) = self.arbiter.out_of_time() {
            self.stop(Stop::OutOfTime(seat));
        }
    }

    /// Acts on the engine's answer if it has one, and has seemed to think for that long.
    pub fn poll(&mut self, least: Duration) {
        if !self.engine_thread.is_ready(least) {
            return;
        }
        match self.engine_thread.collect() {
            Some((Purpose::Turn, advice)) => {
                self.act(&advice.actions).expect("the engine keeps to the rules");
                if self.engine_thread.used_book(Purpose::Turn) {
                    self.news("That move came from the book");
                }
            }
            Some((Purpose::Hint, advice)) => self.give_hint(&advice),
            Some((Purpose::Draw, advice)) => self.answer_draw(&advice),
            None => {}
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::Act(actions) => {
                self.acting_person()?;
                self.act(&actions)?;
            }
            Command::Undo => {
                self.arbiter.undo()?;
                self.news("Taken back");
                self.changed();
            }
            Command::Hint => self.consult(Purpose::Hint)?,
            // Or a double click would answer for the opponent.
            Command::Draw if !self.undecided.is_empty() => {
                return Err("a draw is on offer; accept or decline it".into());
            }
            Command::Accept if !self.undecided.is_empty() => self.accept_draw(),
            Command::Decline if !self.undecided.is_empty() => {
                let seat = std::mem::take(&mut self.undecided)[0];
                self.news(format!("{} declined the draw", self.arbiter.full_name(seat)));
            }
            // With no draw on offer, these answer the proposal of an opening.
            Command::Accept => self.obey(Command::opening(procedure::Action::Accept))?,
            Command::Decline => self.obey(Command::opening(procedure::Action::Decline))?,
            Command::Draw => self.offer_draw()?,
            Command::Resign => self.stop(Stop::Resigned(self.resigner()?)),
            Command::Save(path) => {
                let path = self.autosave.save_as(path, &self.arbiter.sgf())?;
                self.news(format!("Saved in {}", path.display()));
                self.caution();
            }
            Command::New => self.next_round()?,
            Command::Go if self.is_thinking() => self.engine_thread.hurry(),
            Command::Go => return Err("Nacre is not thinking".into()),
            Command::Board | Command::Help | Command::Quit => {}
        }
        Ok(())
    }

    fn acting_person(&self) -> Result<Seat, String> {
        let seat = self.arbiter.actor().ok_or(GAME_OVER)?;
        self.arbiter.is_person(seat).then_some(seat).ok_or_else(|| "it is Nacre's turn".into())
    }

    /// Whoever is being asked something. A lone person may resign in the engine's turn too.
    fn resigner(&self) -> Result<Seat, String> {
        if let Some(&seat) = self.undecided.first() {
            return Ok(seat);
        }
        match self.arbiter.people().collect::<Vec<_>>()[..] {
            [seat] if self.arbiter.actor().is_some() => Ok(seat),
            _ => self.acting_person(),
        }
    }

    fn act(&mut self, actions: &[Action]) -> Result<(), String> {
        let story = self.arbiter.act(actions)?;
        self.news(story);
        self.changed();
        Ok(())
    }

    fn stop(&mut self, stop: Stop) {
        match stop {
            Stop::Resigned(seat) => self.news(format!("{} resigned", self.arbiter.full_name(seat))),
            Stop::OutOfTime(_) => self.news("Time is up"),
            Stop::Agreed => {}
        }
        self.arbiter.stop(stop);
        self.changed();
    }

    fn next_round(&mut self) -> Result<(), String> {
        if self.arbiter.actor().is_some() {
            return Err("this game is not over; resign it first".into());
        }
        let moves = self.arbiter.game().moves();
        if self.autosave.saved_in().is_none() && !moves.is_empty() {
            self.unsaved.push(moves.join(" "));
        }
        self.arbiter.next_round();
        let named = self.autosave.next_game();
        self.report(named);
        self.news(format!("Game {} begins", self.arbiter.terms().round + 1));
        self.changed();
        Ok(())
    }

    fn changed(&mut self) {
        self.engine_thread.cancel();
        self.undecided.clear();
        self.hint.clear();
        if let Some(score) = self.arbiter.score() {
            self.news(score);
        }
        let saved = self.autosave.update(|| self.arbiter.sgf());
        self.report(saved);
        self.prompt_engine();
    }

    fn prompt_engine(&mut self) {
        let Some(seat) = self.arbiter.actor().filter(|&seat| !self.arbiter.is_person(seat)) else {
            return;
        };
        let clock = Some(self.arbiter.engine_clock(seat));
        let request = Request::default().with_clock(clock).with_time(self.think_time);
        self.engine_thread.think(Purpose::Turn, self.arbiter.game(), request);
    }

    fn caution(&mut self) {
        if let Some(caution) = self.autosave.caution() {
            self.tell(Note::Warning(caution));
        }
    }

    fn news(&mut self, text: impl Into<String>) {
        self.tell(Note::News(text.into()));
    }

    fn report(&mut self, done: Result<(), String>) {
        if let Err(refusal) = done {
            self.tell(Note::Refusal(refusal));
        }
    }
}

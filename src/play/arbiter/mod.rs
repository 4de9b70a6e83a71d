//! A game with its players and their clocks.

mod words;

use std::time::Duration;

use crate::engine::{self, Instant, Request};
use crate::game::clock::{Clock, GameClock};
use crate::play::game::{Action, Ending, Playable, Prompt, Seat, State};
use crate::play::terms::{Stop, Terms};

pub const GAME_OVER: &str = "the game is over";

/// A hint, or the answer to an offer of a draw, takes no more than either of these.
const ADVICE_NODES: u64 = 300_000;
const ADVICE_TIME: Duration = Duration::from_secs(3);

pub struct Arbiter {
    game: Box<dyn Playable>,
    /// Its times are those at the start of this session; `clocks` has the present ones.
    terms: Terms,
    clocks: Vec<Clock>,
    /// When the present turn began, if the clocks are running.
    since: Option<Instant>,
    /// The time that the present turn had taken before that.
    earlier: Duration,
}

impl Arbiter {
    /// The terms must [fit](Terms::fit) the game. The clocks wait for [`Self::start_turn`].
    pub fn new(game: Box<dyn Playable>, terms: Terms) -> Self {
        Self { game, clocks: clocks(&terms), terms, since: None, earlier: Duration::ZERO }
    }

    pub fn start_turn(&mut self) {
        self.resume_turn(Duration::ZERO);
    }

    /// Runs the clocks in a turn that has already taken that long.
    pub fn resume_turn(&mut self, spent: Duration) {
        (self.since, self.earlier) = (Some(Instant::now()), spent);
    }

    pub fn game(&self) -> &dyn Playable {
        &*self.game
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn seats(&self) -> std::ops::Range<Seat> {
        0..self.terms.people.len()
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|&seat| self.is_person(seat))
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.terms.people[seat]
    }

    pub fn state(&self) -> State {
        let (loser, reason) = match self.terms.stop {
            None => return self.game.state(),
            Some(Stop::Agreed) => {
                return State::Over(Ending { winner: None, reason: "agreed".into() });
            }
            Some(Stop::Resigned(seat)) => (seat, "resigned"),
            Some(Stop::OutOfTime(seat)) => (seat, "ran out of time"),
        };
        // Among three, neither of the others has won.
        let winner = (self.seats().len() == 2).then(|| 1 - loser);
        let reason = format!("{} {reason}", self.game.colors()[loser]);
        State::Over(Ending { winner, reason })
    }

    pub fn prompt(&self) -> Option<Prompt> {
        match self.state() {
            State::Turn(prompt) => Some(prompt),
            State::Over(_) => None,
        }
    }

    /// Who is to act, unless the game is over.
    pub fn actor(&self) -> Option<Seat> {
        self.game.actor().filter(|_| self.terms.stop.is_none())
    }

    /// Carries out one player's actions, all or none, and says what was done.
    pub fn act(&mut self, actions: &[Action]) -> Result<String, String> {
        let seat = self.actor().ok_or(GAME_OVER)?;
        let (mut game, mut story, mut verb) =
            (self.game.duplicate(), self.full_name(seat), None::<String>);
        for &action in actions {
            if game.actor() != Some(seat) {
                let word = action.word(game.notation());
                return Err(format!("{word}: that is more than one turn"));
            }
            // "offered g9, j10" reads better than the verb twice.
            let deed = game.act(action)?;
            let (first, rest) = deed.split_once(' ').unwrap_or((&deed, ""));
            story += &match verb.replace(first.to_owned()) {
                None => format!(" {deed}"),
                Some(last) if last == first => format!(", {rest}"),
                Some(_) => format!(" and {deed}"),
            };
        }
        if game.actor() != Some(seat) {
            let spent = self.spent(seat);
            self.clocks[seat].charge(spent);
            self.start_turn();
        }
        self.game = game;
        Ok(story)
    }

    pub fn stop(&mut self, stop: Stop) {
        self.terms.stop = Some(stop);
    }

    /// Goes back to where a person last acted. The turns' time stays spent, and their increments go.
    pub fn undo(&mut self) -> Result<(), String> {
        let is_persons_turn =
            |game: &dyn Playable| game.actor().is_some_and(|it| self.is_person(it));
        let (mut game, mut clocks) = (self.game.duplicate(), self.clocks.clone());
        let mut undone = self.terms.stop.is_some();
        while !(undone && is_persons_turn(&*game)) {
            let later = game.actor();
            undone = game.undo();
            if let Some(seat) = game.actor().filter(|&seat| Some(seat) != later) {
                clocks[seat].withdraw_increment();
            }
            // A game that was stopped before any person moved can still go on.
            if !undone && self.terms.stop.is_some() {
                (game, clocks) = (self.game.duplicate(), self.clocks.clone());
                break;
            } else if !undone {
                return Err("there is no move of yours to take back".into());
            }
        }
        (self.game, self.clocks, self.terms.stop) = (game, clocks, None);
        self.start_turn();
        Ok(())
    }

    /// Begins the next game. Each player moves up a seat, and the first goes last.
    pub fn next_round(&mut self) {
        self.terms.wins = self.wins();
        self.terms.wins.rotate_left(1);
        self.terms.people.rotate_left(1);
        self.terms.round += 1;
        if self.game.rounds().is_some_and(|rounds| self.terms.round >= rounds) {
            (self.terms.round, self.terms.wins) = (0, Vec::new());
        }
        (self.terms.left, self.terms.stop) = (Vec::new(), None);
        self.clocks = clocks(&self.terms);
        while self.game.undo() {}
        self.start_turn();
    }

    /// The games that each seat's player has won, this one included.
    fn wins(&self) -> Vec<usize> {
        let earlier = |seat: Seat| self.terms.wins.get(seat).copied().unwrap_or(0);
        self.seats().map(|seat| earlier(seat) + usize::from(self.winner() == Some(seat))).collect()
    }

    pub fn is_timed(&self) -> bool {
        self.terms.clock.is_some() || self.terms.move_time.is_some()
    }

    /// What is left of a seat's game clock.
    pub fn left(&self, seat: Seat) -> Option<Duration> {
        let left = self.clocks[seat].left()?;
        let has_fallen = self.terms.stop == Some(Stop::OutOfTime(seat))
            && self.terms.move_time.is_none_or(|limit| left <= limit);
        Some(if has_fallen { Duration::ZERO } else { left.saturating_sub(self.spent(seat)) })
    }

    /// How much longer the present turn may take.
    pub fn allowance(&self) -> Option<Duration> {
        let seat = self.actor()?;
        Some(self.clocks[seat].allowance(Duration::ZERO)?.saturating_sub(self.spent(seat)))
    }

    /// The person whose time has run out. The engine moves at once instead.
    pub fn out_of_time(&self) -> Option<Seat> {
        let person = self.actor().filter(|&seat| self.is_person(seat));
        person.filter(|_| self.allowance().is_some_and(|time| time.is_zero()))
    }

    /// The search for a hint, or for the answer to an offer of a draw. It runs on the person's clock.
    pub fn advice_request(&self) -> Request {
        let time = self.allowance().map_or(ADVICE_TIME, |time| ADVICE_TIME.min(time / 4));
        Request::default().with_nodes(ADVICE_NODES).with_time(time)
    }

    /// A seat's clocks as the engine wants them, counted from now.
    pub fn engine_clock(&self, seat: Seat) -> engine::Clock {
        engine::Clock::new(
            self.terms.move_time.map(|limit| limit.saturating_sub(self.spent(seat))),
            self.left(seat),
            self.terms.clock.map_or(Duration::ZERO, |clock| clock.increment),
        )
    }

    /// Whether one of three has dropped out, which is neither a win nor a draw.
    fn is_abandoned(&self) -> bool {
        self.seats().len() > 2 && self.terms.stop.is_some_and(|stop| stop != Stop::Agreed)
    }

    fn winner(&self) -> Option<Seat> {
        match self.state() {
            State::Over(ending) => ending.winner,
            State::Turn(_) => None,
        }
    }

    /// The time that a seat has taken over the present turn.
    fn spent(&self, seat: Seat) -> Duration {
        let since = self.since.filter(|_| self.actor() == Some(seat));
        since.map_or(Duration::ZERO, |since| self.earlier + since.elapsed())
    }
}

fn clocks(terms: &Terms) -> Vec<Clock> {
    let clock = |seat: Seat| {
        let resumed = |clock: GameClock| GameClock {
            game: terms.left.get(seat).copied().unwrap_or(clock.game),
            ..clock
        };
        Clock::new(terms.clock.map(resumed), terms.move_time)
    };
    (0..terms.people.len()).map(clock).collect()
}

//! Where commands wait for the session, and what they do meanwhile to a running search.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::command::{Command, Task};
use super::dialogue::Question;
use super::settings::Setting;
use super::timing::{TimeKey, Timing};
use crate::engine::Control;

/// The bytes that may wait. Past them the reader waits too, and searches are cut short, since the
/// `yxstop` that would end them could not be read.
const CAPACITY: usize = 4 << 20;

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Each with the time when it was read.
    waiting: VecDeque<(Command, Instant)>,
    weight: usize,
    watch: Option<RunningSearch>,
}

/// A running search, as commands see it.
pub struct RunningSearch {
    pub control: Control,
    pub purpose: Purpose,
    /// How many stones the searched position has.
    pub stones: usize,
}

pub enum Purpose {
    /// A game move, whose clock follows the time keys. `bounded` is as for [`Timing::clock`].
    Move {
        timing: Timing,
        bounded: bool,
    },
    Analysis,
    /// A search with a later request waiting behind it, to which further time keys belong.
    Overtaken,
    Ponder,
    /// A step of Yixin-Board's opening dialogues, after which the board sends its position again.
    BoardStep,
}

impl Inbox {
    pub fn post(&self, command: Command) {
        let read_at = Instant::now();
        let full = |state: &mut State| state.weight > CAPACITY;
        let mut state =
            self.changed.wait_while(self.lock(), full).unwrap_or_else(PoisonError::into_inner);
        state.weight += command.weight();
        let full = full(&mut state);
        if let Some(watch) = &mut state.watch {
            watch.notice(&command, full);
        }
        state.waiting.push_back((command, read_at));
        drop(state);
        self.changed.notify_all();
    }

    /// Waits for the next command.
    pub fn take(&self) -> (Command, Instant) {
        let mut state = self.lock();
        loop {
            if let Some(next) = state.waiting.pop_front() {
                state.weight -= next.0.weight();
                self.changed.notify_all();
                return next;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Whether no command is waiting, and none comes within this time.
    pub fn stays_empty(&self, time: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), time, |state| state.weight == 0);
        waited.unwrap_or_else(PoisonError::into_inner).0.waiting.is_empty()
    }

    /// Runs a search under the eye of the commands that are waiting, and of those that come.
    pub fn watching<T>(&self, mut watch: RunningSearch, search: impl FnOnce() -> T) -> T {
        let mut state = self.lock();
        for (command, _) in &state.waiting {
            watch.notice(command, state.weight > CAPACITY);
        }
        state.watch = Some(watch);
        drop(state);
        let result = search();
        self.lock().watch = None;
        result
    }

    /// Whether a waiting command shows that the board has left the position of a question.
    pub fn leaves(&self, question: &Question, stones: usize) -> bool {
        self.lock().waiting.iter().any(|(command, _)| match command {
            Command::Decide(next) => next.begins_game() && next == question,
            _ => shows_fewer(command, stones),
        })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RunningSearch {
    fn notice(&mut self, command: &Command, inbox_full: bool) {
        if inbox_full || self.is_ended_by(command) {
            return self.control.stop();
        }
        match (command, &mut self.purpose) {
            (_, Purpose::BoardStep) => {}
            (Command::Think(_) | Command::Decide(_), purpose) => *purpose = Purpose::Overtaken,
            (Command::Info(Setting::Time(key, millis)), Purpose::Move { timing, bounded }) => {
                let before = *timing;
                timing.set(*key, *millis);
                if *timing != before {
                    self.control.set_clock(timing.clock(*bounded));
                }
            }
            _ => {}
        }
    }

    fn is_ended_by(&self, command: &Command) -> bool {
        match (command, &self.purpose) {
            (_, Purpose::Ponder) => true,
            (Command::Decide(question), _) => question.begins_game(),
            (_, Purpose::BoardStep) => {
                matches!(command, Command::Stop | Command::End) || shows_fewer(command, self.stones)
            }
            // This is Piskvork's "move now".
            (Command::Info(Setting::Time(TimeKey::Turn, 0)), Purpose::Move { .. })
            | (Command::Info(Setting::Time(TimeKey::Turn, 0)), Purpose::Analysis) => true,
            // A new game in Yixin-Board shows in nothing else until the first click.
            (Command::Showing(stones), _) => *stones < self.stones,
            _ => matches!(
                command,
                Command::Stop
                    | Command::End
                    | Command::Start { .. }
                    | Command::Restart
                    | Command::Think(Ok(Task::Board(_)))
                    | Command::SetUp(_)
                    | Command::Takeback(_)
            ),
        }
    }
}

fn shows_fewer(command: &Command, stones: usize) -> bool {
    match command {
        Command::Showing(shown) => *shown < stones,
        Command::SetUp(shown) => shown.len() < stones,
        _ => false,
    }
}

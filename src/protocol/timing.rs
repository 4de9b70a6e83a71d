//! What the manager has said about time, and the engine's own account where it says nothing.

use std::time::Duration;

use crate::engine::Clock;

/// The time for a move when no limit of any kind has been sent.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// `time_left` in a game without a clock.
const ENDLESS: i64 = i32::MAX as i64;
/// The turn and game times with which Yixin-Board's preset levels say "no clock".
const YIXIN_NO_CLOCK: (Option<i64>, Option<i64>) = (Some(2_000_000), Some(100_000_000));
/// With only a game clock, an analysis takes this part of it.
const ANALYSES_PER_GAME: u32 = 20;
/// An analysis ends this early, or a tenth early if that is less, to be read within the turn.
const ANALYSIS_RESERVE: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeKey {
    Turn,
    Game,
    Left,
    Increment,
}

/// Times are in milliseconds, as sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    turn: Option<i64>,
    game: Option<i64>,
    increment: i64,
    /// The last `time_left`.
    told: Option<i64>,
    /// Time used less increments earned, if a move was made since `told` or the game's start.
    spent: Option<i64>,
}

impl Timing {
    pub fn set(&mut self, key: TimeKey, millis: i64) {
        match key {
            TimeKey::Turn => self.turn = Some(millis),
            TimeKey::Increment => self.increment = millis,
            TimeKey::Left => (self.told, self.spent) = (Some(millis), None),
            TimeKey::Game if self.game == Some(millis) => {}
            TimeKey::Game => {
                self.game = Some(millis);
                self.new_game();
            }
        }
    }

    /// Winds the clock back, but keeps a `time_left` that no move has used: Yixin-Board sends it
    /// ahead of `start`.
    pub fn new_game(&mut self) {
        if self.spent.take().is_some() {
            self.told = None;
        }
    }

    pub fn charge(&mut self, used: Duration) {
        // Rounded up, and a millisecond more for the pipes.
        let used = i64::try_from(used.as_millis() + 2).unwrap_or(i64::MAX);
        let spent = self.spent.unwrap_or(0).saturating_add(used);
        self.spent = Some(spent.saturating_sub(self.increment));
    }

    /// The clock for a game move. `bounded` says that depth or nodes will end the search, which
    /// then needs no default time and gives the same move on any machine.
    pub fn clock(&self, bounded: bool) -> Clock {
        if (self.turn, self.game) == YIXIN_NO_CLOCK {
            return Clock::default();
        }
        let left = self.left().map(duration);
        let default = (left.is_none() && !bounded).then_some(DEFAULT_TURN);
        let move_limit = self.turn.map(duration).or(default);
        Clock { move_limit, left, increment: duration(self.increment) }
    }

    /// How long an analysis may run. It is not a move of the game, so it takes the whole turn.
    pub fn analysis_time(&self, bounded: bool) -> Option<Duration> {
        let clock = self.clock(bounded);
        let turn = clock.move_limit.map(|turn| turn - ANALYSIS_RESERVE.min(turn / 10));
        turn.or(clock.left.map(|left| left / ANALYSES_PER_GAME))
    }

    fn left(&self) -> Option<i64> {
        let left = match (self.told, self.game) {
            (Some(ENDLESS), _) | (None | Some(..=0), Some(0)) => None,
            (told, game) => told.or(game),
        };
        Some(left?.saturating_sub(self.spent.unwrap_or(0)))
    }
}

/// A clock that has run out reads zero. No game lasts a year, and the cap keeps sums in range.
fn duration(millis: i64) -> Duration {
    const YEAR: i64 = 365 * 24 * 3600 * 1000;
    Duration::from_millis(millis.clamp(0, YEAR) as u64)
}

#[cfg(test)]
mod tests {
    use super::TimeKey::{Game, Increment, Left, Turn};
    use super::*;

    fn told(keys: &[(TimeKey, i64)]) -> Timing {
        let mut timing = Timing::default();
        keys.iter().for_each(|&(key, millis)| timing.set(key, millis));
        timing
    }

    /// The move limit and the time left, in milliseconds.
    fn limits(timing: Timing, bounded: bool) -> [Option<u128>; 2] {
        let clock = timing.clock(bounded);
        [clock.move_limit, clock.left].map(|time| time.map(|time| time.as_millis()))
    }

    #[test]
    fn the_default_time_applies_only_when_nothing_else_ends_the_search() {
        for timing in
            [told(&[]), told(&[(Game, 0), (Left, ENDLESS)]), told(&[(Game, 0), (Left, 0)])]
        {
            assert_eq!(limits(timing, false), [Some(5000), None]);
            assert_eq!(limits(timing, true), [None, None]);
        }
        assert_eq!(limits(told(&[(Game, 9000)]), false), [None, Some(9000)]);
        assert_eq!(limits(told(&[(Turn, 0)]), true), [Some(0), None]);
    }

    #[test]
    fn the_preset_levels_of_yixin_board_have_no_clock() {
        let timing = told(&[(Game, 100_000_000), (Left, 99_000_000), (Turn, 2_000_000)]);
        assert_eq!(limits(timing, false), [None, None]);
        assert_eq!(timing.analysis_time(false), None);
    }

    #[test]
    fn a_clock_past_zero_reads_zero() {
        assert_eq!(limits(told(&[(Game, 9000), (Left, -40)]), false), [None, Some(0)]);
    }

    #[test]
    fn the_account_runs_on_until_the_manager_corrects_it_or_a_game_begins() {
        let mut timing = told(&[(Game, 9000), (Increment, 100)]);
        timing.charge(Duration::from_millis(998));
        timing.set(Game, 9000);
        assert_eq!(timing.left(), Some(8100));
        timing.set(Left, 5000);
        timing.new_game();
        assert_eq!(timing.left(), Some(5000));
        timing.charge(Duration::from_millis(598));
        assert_eq!(timing.left(), Some(4500));
        timing.new_game();
        assert_eq!(timing.left(), Some(9000));
    }
}

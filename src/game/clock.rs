//! One player's time in one game.

use std::time::Duration;

/// The time for a whole game, and what each move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    pub game: Duration,
    pub increment: Duration,
}

/// A Fischer clock and a limit for each move. Either may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    move_time: Option<Duration>,
    /// The game time and the increments so far.
    earned: Option<Duration>,
    increment: Duration,
    used: Duration,
}

impl Clock {
    pub fn new(game: Option<GameClock>, move_time: Option<Duration>) -> Self {
        Self {
            move_time,
            earned: game.map(|clock| clock.game),
            increment: game.map_or(Duration::ZERO, |clock| clock.increment),
            used: Duration::ZERO,
        }
    }

    pub fn used(&self) -> Duration {
        self.used
    }

    pub fn left(&self) -> Option<Duration> {
        self.earned.map(|earned| earned.saturating_sub(self.used))
    }

    /// The longest that the next move may take. The game clock's grace is given once a game, or
    /// an engine could live on it.
    pub fn allowance(&self, grace: Duration) -> Option<Duration> {
        let for_game = self.earned.map(|earned| (earned + grace).saturating_sub(self.used));
        let for_move = self.move_time.map(|limit| limit + grace);
        for_game.into_iter().chain(for_move).min()
    }

    /// Accounts for a move that took that long, and credits its increment.
    pub fn charge(&mut self, time: Duration) {
        self.used += time;
        self.earned = self.earned.map(|earned| earned + self.increment);
    }

    /// Takes back the increment of a move that is undone, as far as that leaves one on the clock.
    pub fn withdraw_increment(&mut self) {
        let spare = self.left().unwrap_or_default().saturating_sub(self.increment);
        self.earned = self.earned.map(|earned| earned - spare.min(self.increment));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overdraft_is_repaid_from_the_increments() {
        let ms = Duration::from_millis;
        let game = GameClock { game: ms(1000), increment: ms(30) };
        let mut clock = Clock::new(Some(game), Some(ms(600)));
        assert_eq!((clock.left(), clock.allowance(ms(100))), (Some(ms(1000)), Some(ms(700))));
        clock.charge(ms(700));
        assert_eq!((clock.left(), clock.allowance(ms(100))), (Some(ms(330)), Some(ms(430))));
        clock.charge(ms(420));
        assert_eq!((clock.left(), clock.allowance(ms(100))), (Some(ms(0)), Some(ms(40))));
    }
}

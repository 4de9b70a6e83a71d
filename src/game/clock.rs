//! One player's time in one game.

use std::str::FromStr;
use std::time::Duration;

use super::ParseError;

/// Longer than any job, and short enough that no sum of times can overflow.
const MAX_DURATION: Duration = Duration::from_secs(10_000 * 3600);

/// Reads `0.5`, `500ms`, `10s`, `2m` or `1h`.
pub fn duration(text: &str) -> Result<Duration, ParseError> {
    let word = text.trim().to_ascii_lowercase();
    let number = word.trim_end_matches(char::is_alphabetic);
    let parse = || {
        let unit = match &word[number.len()..] {
            "ms" => 0.001,
            "" | "s" | "sec" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok()
    };
    match parse() {
        Some(time) if time <= MAX_DURATION => Ok(time),
        Some(_) => Err(ParseError::new(text, "a duration of 10000 hours or less")),
        None => Err(ParseError::new(text, "a duration (such as 0.5, 500ms, 10s or 2m)")),
    }
}

/// The time for a whole game, and what each move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameClock {
    /// The time at the start.
    pub game: Duration,
    /// What each move adds.
    pub increment: Duration,
}

/// Reads `GAME[+INCREMENT]`.
impl FromStr for GameClock {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (game, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (duration(game), duration(increment)) {
            (Ok(game), Ok(increment)) if !game.is_zero() => Ok(Self { game, increment }),
            _ => Err(ParseError::new(text, "a clock (such as 10s, or 2m+1s with an increment)")),
        }
    }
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
    /// A clock at the start of a game.
    pub fn new(game: Option<GameClock>, move_time: Option<Duration>) -> Self {
        Self {
            move_time,
            earned: game.map(|clock| clock.game),
            increment: game.map_or(Duration::ZERO, |clock| clock.increment),
            used: Duration::ZERO,
        }
    }

    /// The time spent so far.
    pub fn used(&self) -> Duration {
        self.used
    }

    /// The time left on the game clock, if there is one.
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

    #[test]
    fn durations_take_a_unit_or_are_seconds() {
        for (text, millis) in
            [("0.5", 500), ("500ms", 500), ("10 S", 10_000), ("2m", 120_000), ("0", 0)]
        {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "s", "-1", "nan", "inf", "1e30", "10001h", "5 days", "1,5", "1é"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_may_have_an_increment() {
        let game = Duration::from_secs(120);
        assert_eq!("2m".parse(), Ok(GameClock { game, increment: Duration::ZERO }));
        assert_eq!(
            "120+0.1".parse(),
            Ok(GameClock { game, increment: Duration::from_millis(100) })
        );
        for text in ["0", "+1", "1+", "1+2+3"] {
            assert!(text.parse::<GameClock>().is_err(), "{text}");
        }
    }
}

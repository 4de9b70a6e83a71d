//! Time management: how long to think.

use std::time::Duration;

use super::Request;
use crate::engine::Clock;
use crate::engine::Instant;

/// Kept back on the game clock, where managers give no grace, for one long stall.
const GAME_RESERVE: Duration = Duration::from_millis(100);
/// On a busy machine even an instant move costs about this, so it is kept back for each that may
/// follow, up to a number.
const MOVE_DELAY: Duration = Duration::from_millis(8);
const DELAYED_MOVES: usize = 60;
/// A tenth of the move limit is kept back, within these bounds.
const MOVE_RESERVE: (Duration, Duration) = (Duration::from_millis(25), Duration::from_millis(300));
/// The first moves get this fraction of the clock each: most games are decided early.
const EARLY_SHARES: u32 = 11;
/// How many shares a move may take when the search is unsettled.
const MOST_SHARES: u32 = 4;

/// How far a game has come.
#[derive(Clone, Copy, Default)]
pub struct Stage {
    pub stones: usize,
    /// The most moves that can follow.
    pub plies_left: usize,
}

impl Clock {
    /// The time that an ordinary move deserves, and the most that this one may take.
    fn budget(self, stage: Stage) -> (Option<Duration>, Option<Duration>) {
        let move_limit = self.move_limit.map(|limit| {
            let reserve = (limit / 10).clamp(MOVE_RESERVE.0, MOVE_RESERVE.1);
            limit - reserve.min(limit / 2)
        });
        let Some(left) = self.left else { return (None, move_limit) };
        let moves_to_come = (stage.plies_left / 2).min(DELAYED_MOVES) as u32;
        let reserve = GAME_RESERVE + MOVE_DELAY.saturating_sub(self.increment) * moves_to_come;
        let usable = left.saturating_sub(reserve);
        // With a fixed fraction the clock would decay so fast that a long game is lost to the
        // manager's own delays. So the fraction shrinks, slowly while most games are decided.
        let shares = EARLY_SHARES + (stage.stones / 5 + stage.stones.pow(2) / 500) as u32;
        let share = (usable / shares).saturating_add(self.increment);
        let most = share.saturating_mul(MOST_SHARES).min(usable / 2);
        (Some(share.min(most)), Some(move_limit.map_or(most, |limit| limit.min(most))))
    }
}

impl Request {
    /// The most time that the search may take, if there is a limit.
    pub(crate) fn longest_time(&self) -> Option<Duration> {
        TimeManager::new(self, Stage::default()).deadline
    }
}

/// The time limits of one search.
pub struct TimeManager {
    started: Instant,
    stage: Stage,
    fixed: Option<Duration>,
    playing: bool,
    share: Option<Duration>,
    deadline: Option<Duration>,
}

impl TimeManager {
    pub fn new(request: &Request, stage: Stage) -> Self {
        let (started, fixed) = (request.started.unwrap_or_else(Instant::now), request.time);
        let mut timer =
            Self { started, stage, fixed, playing: false, share: None, deadline: fixed };
        if let Some(clock) = request.clock {
            timer.set_clock(clock);
        }
        timer
    }

    pub fn set_clock(&mut self, clock: Clock) {
        let (share, most) = clock.budget(self.stage);
        self.playing = true;
        self.share = share;
        self.deadline = most.into_iter().chain(self.fixed).min();
    }

    /// Whether this is a move of a game, where time is worth saving.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| self.elapsed() >= deadline)
    }

    /// Whether the move has had that many hundredths of its share of the game clock.
    pub fn has_used(&self, percent: u32) -> bool {
        self.share.is_some_and(|share| self.elapsed() >= (share / 100).saturating_mul(percent))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_stays_inside_both_clocks() {
        let times = [0, 1, 20, 100, 500, 5_000, 180_000, u64::MAX].map(Duration::from_millis);
        for (limit, left) in times.into_iter().flat_map(|limit| times.map(|left| (limit, left))) {
            for increment in times {
                let clock = Clock { move_limit: Some(limit), left: Some(left), increment };
                let (share, most) = clock.budget(Stage { stones: 10, plies_left: 215 });
                assert!(most.unwrap() <= limit && most.unwrap() <= left / 2, "{clock:?}");
                assert!(share.unwrap() <= left / 2, "{clock:?}");
            }
        }
        assert_eq!(Clock::default().budget(Stage::default()), (None, None));
    }

    #[test]
    fn a_full_board_can_be_played_though_every_move_is_delayed() {
        for (game, delay, area) in
            [(120_000, 12, 400), (5_000, 5, 400), (5_000, 7, 225), (1_000, 5, 225)]
        {
            let mut left = Duration::from_millis(game);
            for stones in (0..area).step_by(2) {
                let clock = Clock { left: Some(left), ..Clock::default() };
                let share = clock.budget(Stage { stones, plies_left: area - stones }).0.unwrap();
                let rest = left.checked_sub(share + Duration::from_millis(delay));
                left = rest.unwrap_or_else(|| panic!("{game} ms ran out at {stones} stones"));
            }
        }
    }
}

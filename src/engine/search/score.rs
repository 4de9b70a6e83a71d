use std::ops::Neg;

use crate::engine::eval::terms::SCORE_PER_LOG_ODDS;

/// How good a position is for the side to move: an estimate, or a forced win or loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(Self::FIVE + 1);
    const FIVE: i32 = 30_000;
    /// More plies than any board has points.
    const LONGEST_WIN: i32 = 1_000;
    const MAX_ESTIMATE: i32 = 6_000;

    /// 200 times the log-odds of [`Self::win_rate`]. A forced result is 30,000 less its plies.
    pub const fn value(self) -> i32 {
        self.0
    }

    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn win_rate(self) -> f64 {
        match self.mate() {
            Some(plies) => f64::from(u8::from(plies > 0)),
            None => 1.0 / (1.0 + (-f64::from(self.0) / f64::from(SCORE_PER_LOG_ODDS)).exp()),
        }
    }

    /// The plies to the end of a forced result: positive for a win, negative for a loss.
    pub fn mate(self) -> Option<i32> {
        self.is_decided().then(|| self.0.signum() * (Self::FIVE - self.0.abs()))
    }

    /// The win rate in whole percent. Rounding must not pass an estimate off as a certainty.
    #[doc(hidden)]
    pub fn percent(self) -> String {
        let percent = 100.0 * self.win_rate();
        format!("{:.0}%", if self.is_decided() { percent } else { percent.clamp(1.0, 99.0) })
    }

    #[inline]
    pub(crate) fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// A forced win within that many plies.
    #[inline]
    pub const fn win_in(plies: usize) -> Self {
        Self(Self::FIVE - plies as i32)
    }

    #[inline]
    pub(crate) const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::FIVE)
    }

    #[inline]
    pub(crate) const fn is_win(self) -> bool {
        self.0 > Self::FIVE - Self::LONGEST_WIN
    }

    #[inline]
    pub(crate) const fn is_loss(self) -> bool {
        self.0 < Self::LONGEST_WIN - Self::FIVE
    }

    #[inline]
    pub(crate) const fn is_decided(self) -> bool {
        self.is_win() || self.is_loss()
    }

    #[inline]
    pub(crate) const fn plus(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }

    /// The same result, counted from that many plies later in the game, or if negative, earlier.
    #[inline]
    pub(crate) const fn seen_after(self, plies: i32) -> Self {
        if self.is_decided() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

/// As an object with the keys `score`, `win_rate` and `mate`.
#[cfg(feature = "serde")]
impl serde::Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Json {
            score: i32,
            win_rate: f64,
            mate: Option<i32>,
        }
        Json { score: self.value(), win_rate: self.win_rate(), mate: self.mate() }
            .serialize(serializer)
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// The scores that would matter: above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// Asks only whether the score is above `alpha`.
    #[inline]
    pub const fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha.plus(1) }
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

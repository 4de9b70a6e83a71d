//! Turns what the search and the network find into forecasts that games bear out. It acts on what
//! is reported, and so changes no move at full strength.

/// Fitted for each rule by `nacre train calibrate`. [`Self::ONE`] stands for 1.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calibration {
    /// What a point of score counts for in a small lead, a clear one and a large one. One factor
    /// would not fit caro, where a small lead is mostly drawn and a clear one won.
    pub slopes: [i16; 3],
    /// With fewer empty points than this, a lead shrinks in proportion: it is ever more often drawn.
    pub room: i16,
    /// The weight of each of the [`DrawInputs`].
    pub draw: [i16; 6],
}

/// One, the network's draw output, how few points are empty, how many stones stand, the size of
/// the lead, and how many more points are empty than the usual board has.
pub type DrawInputs = [f64; 6];

impl Default for Calibration {
    fn default() -> Self {
        Self { slopes: [Self::ONE; 3], room: 1, draw: [0, Self::ONE, 0, 0, 0, 0] }
    }
}

impl Calibration {
    pub const ONE: i16 = 256;
    /// The score at which each slope ends.
    const ENDS: [i32; 3] = [100, 300, i16::MAX as i32];

    pub fn is_in_range(&self) -> bool {
        self.slopes.iter().all(|slope| (Self::ONE / 4..=4 * Self::ONE).contains(slope))
            && (1..=1024).contains(&self.room)
            && self.draw.iter().all(|weight| (-16 * Self::ONE..=16 * Self::ONE).contains(weight))
    }

    /// The score to report for an estimate, with that many points empty. It keeps the order of scores.
    pub fn score(&self, estimate: i32, empty: usize) -> i32 {
        let (mut start, mut sum) = (0, 0);
        for (end, slope) in Self::ENDS.into_iter().zip(self.slopes) {
            sum += (estimate.abs().clamp(start, end) - start) * i32::from(slope);
            start = end;
        }
        let (score, room) = (sum / i32::from(Self::ONE), i32::from(self.room));
        estimate.signum() * score * room.min(empty as i32) / room
    }

    /// The estimate that a reported score came from, but for rounding.
    pub fn estimate(&self, score: i32, empty: usize) -> i32 {
        let (mut low, mut high) = (0, Self::ENDS[2]);
        while low < high {
            let middle = low.midpoint(high);
            let is_short = self.score(middle, empty) < score.abs();
            (low, high) = if is_short { (middle + 1, high) } else { (low, middle) };
        }
        score.signum() * low
    }

    /// The log-odds that the side which is behind draws, if it does not lose.
    pub fn draw_log_odds(&self, inputs: DrawInputs) -> f64 {
        let terms = self.draw.iter().zip(inputs).map(|(&weight, input)| f64::from(weight) * input);
        terms.sum::<f64>() / f64::from(Self::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slope_acts_on_its_own_stretch_and_on_both_sides() {
        let calibration = Calibration { slopes: [128, 512, 256], ..Calibration::default() };
        let estimates = [0, 60, 100, 150, 300, 1000, -150];
        let scores = estimates.map(|it| calibration.score(it, 9));
        assert_eq!(scores, [0, 30, 50, 150, 450, 1150, -150]);
        assert_eq!(scores.map(|it| calibration.estimate(it, 9)), estimates);
        assert_eq!(estimates.map(|it| Calibration::default().score(it, 1)), estimates);
    }

    #[test]
    fn a_lead_shrinks_once_room_is_short() {
        let calibration = Calibration { room: 200, ..Calibration::default() };
        let scores = [400, 200, 150, 20].map(|empty| calibration.score(-300, empty));
        assert_eq!(scores, [-300, -300, -225, -30]);
        assert_eq!(calibration.estimate(-225, 150), -300);
    }
}

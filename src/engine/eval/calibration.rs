//! Turns what the search and the network find into forecasts that games bear out. It acts on what
//! is reported, and so changes no move.

/// Fitted for each rule by `nacre train calibrate`. [`Self::ONE`] stands for 1.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calibration {
    /// What a point of score counts for in a small lead, a clear one and a large one. One factor
    /// would not fit caro, where a small lead is mostly drawn and a clear one won.
    pub slopes: [i16; 3],
    /// The weight of each of the [`DrawInputs`].
    pub draw: [i16; 5],
}

/// One, the network's draw output, how few points are empty, how many stones stand, and the size
/// of the lead.
pub type DrawInputs = [f64; 5];

impl Default for Calibration {
    fn default() -> Self {
        Self { slopes: [Self::ONE; 3], draw: [0, Self::ONE, 0, 0, 0] }
    }
}

impl Calibration {
    pub const ONE: i16 = 256;
    pub const SLOPES: std::ops::RangeInclusive<i16> = Self::ONE / 4..=4 * Self::ONE;
    /// The score at which each slope ends.
    const ENDS: [i32; 3] = [100, 300, i16::MAX as i32];

    /// The score to report for an estimate. It keeps the order of scores.
    pub fn score(&self, estimate: i32) -> i32 {
        let (mut start, mut sum) = (0, 0);
        for (end, slope) in Self::ENDS.into_iter().zip(self.slopes) {
            sum += (estimate.abs().clamp(start, end) - start) * i32::from(slope);
            start = end;
        }
        estimate.signum() * (sum / i32::from(Self::ONE))
    }

    /// The estimate that a reported score came from, but for rounding.
    pub fn estimate(&self, score: i32) -> i32 {
        let (mut low, mut high) = (0, Self::ENDS[2]);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.score(middle) < score.abs() { (middle + 1, high) } else { (low, middle) };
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
        assert_eq!(estimates.map(|it| calibration.score(it)), [0, 30, 50, 150, 450, 1150, -150]);
        assert_eq!(estimates.map(|it| calibration.estimate(calibration.score(it))), estimates);
        assert_eq!(estimates.map(|it| Calibration::default().score(it)), estimates);
    }
}

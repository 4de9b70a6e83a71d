//! One engine's results against another, and the strength that they show.

/// Standard deviations each way that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// The two games of an opening are not independent, since it may favour a colour. So they are
/// counted as one sample, worth 0 to 4 half points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// Pairs, by their half points.
    pub pairs: [u64; 5],
    /// Games whose partner is unfinished or left out, by their half points.
    singles: [u64; 3],
}

/// A share of the points, with its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub score: f64,
    pub low: f64,
    pub high: f64,
}

impl Tally {
    /// Counts a game, given the half points of its partner if that was counted before.
    pub fn add(&mut self, half_points: usize, partner: Option<usize>) {
        self.games[half_points] += 1;
        if let Some(partner) = partner {
            self.singles[partner] -= 1;
            self.pairs[partner + half_points] += 1;
        } else {
            self.singles[half_points] += 1;
        }
    }

    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    /// Wilson's interval, for as many tosses of a coin as would give the variance seen between
    /// samples. Unlike the normal interval, which it nears, it holds at scores near 0 and 1.
    pub fn estimate(&self) -> Option<Estimate> {
        let games = Some(self.count() as f64).filter(|&games| games > 0.0)?;
        let score = (self.games[2] as f64 + self.games[1] as f64 / 2.0) / games;
        let squares = |counts: &[u64], games_each: f64| -> f64 {
            let error = |half_points: usize| half_points as f64 / 2.0 - games_each * score;
            counts.iter().enumerate().map(|(at, &count)| count as f64 * error(at).powi(2)).sum()
        };
        let squares = squares(&self.pairs, 2.0) + squares(&self.singles, 1.0);
        let tosses = if squares > 1e-9 {
            score * (1.0 - score) * games * games / squares
        } else {
            // Samples that all agree do not show that there is no variance: assume the most.
            self.pairs.iter().chain(&self.singles).sum::<u64>() as f64
        };
        let weight = Z_95 * Z_95 / tosses;
        let centre = (score + weight / 2.0) / (1.0 + weight);
        let reach = (weight * (score * (1.0 - score) + weight / 4.0)).sqrt() / (1.0 + weight);
        let (low, high) = ((centre - reach).clamp(0.0, score), (centre + reach).clamp(score, 1.0));
        Some(Estimate { score, low, high })
    }
}

impl Estimate {
    /// The difference in Elo and its margin, which is the same each way. Neither is finite when
    /// one side has all the points.
    pub fn elo(&self) -> Option<(f64, f64)> {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let finite = 0.0 < self.score && self.score < 1.0;
        finite.then(|| (elo(self.score), (elo(self.high) - elo(self.low)) / 2.0))
    }
}

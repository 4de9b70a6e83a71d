//! How a search has gone over its iterations, and so how much of the clock it deserves.

use super::Score;
use super::root::RootMove;
use crate::engine::board::Cell;

/// How the best move has fared over the iterations.
#[derive(Default)]
pub struct Trend {
    /// The root's, which only the network knows.
    swings: Option<i32>,
    best: Option<(Cell, Score)>,
    /// Iterations for which the best move has stayed the same.
    stability: u32,
    /// How far the score has lately moved, up or down.
    volatility: f64,
    /// Iterations for which every line has had the same forced result.
    pub decided: u32,
}

impl Trend {
    pub fn new(swings: Option<i32>) -> Self {
        Self { swings, ..Self::default() }
    }

    pub fn follow(&mut self, lines: &[RootMove]) {
        let (cell, score) = (lines[0].pick.cell, lines[0].score);
        let (old_cell, old_score) = self.best.replace((cell, score)).unwrap_or((cell, score));
        self.stability = if cell == old_cell { self.stability + 1 } else { 0 };
        self.volatility = 0.7 * self.volatility + f64::from((old_score.0 - score.0).abs().min(200));
        let decided = lines.iter().all(|line| line.score.is_decided());
        self.decided = if decided { self.decided + 1 } else { 0 };
    }

    /// After how many hundredths of its share of the clock a move begins no new iteration. The best
    /// move is first.
    pub fn patience(&self, moves: &[RootMove]) -> u32 {
        (80.0 * self.doubt(moves) * urgency(moves[0].score, self.swings)) as u32
    }

    /// How much one more iteration is likely to gain, where one is usual. Each term is near zero
    /// in a usual search.
    fn doubt(&self, moves: &[RootMove]) -> f64 {
        let nodes: u64 = moves.iter().map(|it| it.nodes).sum();
        // If the other moves took little refuting, or the policy dislikes them, the choice is clear.
        let effort = moves[0].nodes as f64 / nodes.max(1) as f64;
        let rivals = moves[1..].iter().filter(|it| !it.is_lost());
        let rival_gap = rivals.map(|it| it.pick.gap).fold(256, i32::min);
        let log = 0.3 * ((self.volatility + 10.0) / 107.0).ln()
            - 0.24 * (f64::from(self.stability.min(8)) - 4.0)
            - 1.45 * (effort - 0.61)
            - 0.3 * (f64::from(rival_gap) / 64.0 - 0.5);
        log.exp() * length_factor(nodes)
    }
}

/// The longer a search, the more settled it looks, until the signs of doubt level off. This makes
/// up for that, so that a game uses the same part of a long clock as of a short one.
fn length_factor(iteration_nodes: u64) -> f64 {
    const USUAL_NODES: f64 = 7000.0;
    (iteration_nodes as f64 / USUAL_NODES).clamp(1.0, 100.0).powf(0.2)
}

/// A sharp or lopsided game is likely to be over soon, and time that is saved in it is never used.
fn urgency(score: Score, swings: Option<i32>) -> f64 {
    let score = score.0.clamp(-600, 600);
    let sharpness = swings.map_or(0, |swings| swings.min(600) - 250);
    1.0 + f64::from(30 * sharpness + 20 * (score.abs() - 120) - 9 * score) / 25_600.0
}

#[cfg(test)]
mod tests {
    use super::super::order::ScoredMove;
    use super::*;

    fn root_move(point: &str, score: i32, nodes: u64, gap: i32) -> RootMove {
        let pick = ScoredMove { cell: Cell::of(point.parse().unwrap()), gap };
        RootMove { score: Score(score), nodes, ..RootMove::new(pick) }
    }

    /// After iterations that ended with those best moves and scores.
    fn patience(bests: &[(&str, i32)], rival: RootMove, swings: i32) -> u32 {
        let (mut trend, mut moves) = (Trend::new(Some(swings)), [rival.clone(), rival]);
        for &(point, score) in bests {
            moves[0] = root_move(point, score, 1000, 0);
            trend.follow(&moves[..1]);
        }
        trend.patience(&moves)
    }

    #[test]
    fn each_sign_of_doubt_or_of_an_early_end_earns_more_time() {
        let (steady, rival) = ([("h8", 0); 4], || root_move("a1", 0, 500, 100));
        let usual = patience(&steady, rival(), 250);
        for (sign, patience) in [
            ("new move", patience(&[("i9", 0), ("i9", 0), ("i9", 0), ("h8", 0)], rival(), 250)),
            ("new score", patience(&[("h8", 90), ("h8", 90), ("h8", 90), ("h8", 0)], rival(), 250)),
            ("stubborn rival", patience(&steady, root_move("a1", 0, 5000, 100), 250)),
            ("likely rival", patience(&steady, root_move("a1", 0, 500, 0), 250)),
            ("sharp", patience(&steady, rival(), 600)),
            ("ahead", patience(&[("h8", 600); 4], rival(), 250)),
            ("behind", patience(&[("h8", -600); 4], rival(), 250)),
        ] {
            assert!(patience > usual, "{sign}: {patience} against {usual}");
        }
        let lost = RootMove { proven: Some(Score::loss_in(6)), ..rival() };
        assert!(patience(&steady, lost, 250) < usual);
    }

    #[test]
    fn a_usual_search_of_any_length_gets_about_as_much_of_its_share() {
        // What searches of three lengths showed on average, in games.
        let patience = |nodes: u64, stability, best_percent: u64| {
            let best = root_move("h8", 0, nodes * best_percent / 100, 0);
            let rival = root_move("a1", 0, nodes - best.nodes, 48);
            Trend { stability, volatility: 120.0, ..Trend::default() }.patience(&[best, rival])
        };
        let short = patience(7000, 6, 76);
        for long in [patience(100_000, 7, 86), patience(2_000_000, 8, 86), patience(1 << 40, 8, 90)]
        {
            assert!(long.abs_diff(short) < short / 2 && long >= short, "{long} against {short}");
        }
    }
}

//! Play at a level: a short search, and a choice among its best moves that is blurred.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::level::Level;
use crate::engine::{Analysis, Engine, Request, Score};
use crate::game::Position;

/// No move looks worse than the best by more than this, so only a level with a greater blur can
/// overlook a forced result.
const GROSS_ERROR: i32 = 500;
/// Every level makes a five, and blocks a four.
const OBVIOUS_PLIES: i32 = 2;

/// Plays at a [`Level`]: it searches less, and sometimes takes a worse move. With one seed, the
/// same requests in the same order get the same moves.
///
/// ```
/// use nacre::analysis::{Handicap, Level};
/// use nacre::{Engine, Point, Position, Request, Rule, Size};
///
/// let mut position = Position::new(Rule::Freestyle, Size::default());
/// position.play("h8".parse::<Point>()?)?;
/// let mut beginner = Handicap::new(Level::new(2).expect("it is from 1 to 10"), 7);
/// let analysis = beginner.think(&mut Engine::new(), &position, &Request::default());
/// position.play(analysis.best().expect("the game is not over"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Handicap {
    level: Level,
    random: Xoshiro256PlusPlus,
}

impl Handicap {
    /// A player at that level. The seed decides its errors.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// As [`Engine::think`], with the chosen line alone.
    pub fn think(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        request: &Request,
    ) -> Analysis {
        let mut request = self.level.limit(request);
        // Even a beginner starts in the middle.
        if position.grid().stones().next().is_none() {
            request.lines = 1;
        }
        let mut analysis = engine.think(position, &request, |_| {});
        let chosen = self.choose(std::mem::take(&mut analysis.lines), |line| line.score);
        analysis.lines.extend(chosen);
        analysis
    }

    /// One of the choices, which come best first.
    pub fn choose<T>(&mut self, choices: Vec<T>, score: impl Fn(&T) -> Score) -> Option<T> {
        let (best, blur) = (score(choices.first()?), self.level.skill().blur);
        choices.into_iter().min_by_key(|choice| {
            error(best, score(choice)).saturating_add(self.random.random_range(0..=blur))
        })
    }
}

/// How much worse than the best a move looks, before it is blurred.
fn error(best: Score, score: Score) -> i32 {
    let is_obvious = |score: Score| score.mate().is_some_and(|plies| plies.abs() <= OBVIOUS_PLIES);
    if score == best {
        0
    } else if is_obvious(best) || is_obvious(score) {
        i32::MAX
    } else if best.is_decided() {
        // Or a slower win would do as well as the quickest, and the game would drag on.
        GROSS_ERROR
    } else {
        (best.value() - score.value()).min(GROSS_ERROR)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::{Point, Rule, Size};

    fn replies(level: u8, moves: &str) -> BTreeSet<String> {
        let mut position = Position::new(Rule::Freestyle, Size::default());
        for point in moves.split(' ') {
            position.play(point.parse::<Point>().unwrap()).unwrap();
        }
        let (level, mut engine) = (level.to_string().parse().unwrap(), Engine::new());
        let reply = |seed| {
            let analysis =
                Handicap::new(level, seed).think(&mut engine, &position, &Request::default());
            analysis.best().unwrap().to_string()
        };
        (0..40).map(reply).collect()
    }

    #[test]
    fn every_level_makes_a_five_and_blocks_a_four() {
        for level in 1..=5 {
            assert_eq!(replies(level, "a1 h8 b1 i8 c1 j8 d1 k8"), ["e1".into()].into());
            assert_eq!(replies(level, "a1 h8 b1 i9 c1 l8 d1"), ["e1".into()].into());
        }
    }

    #[test]
    fn only_the_low_levels_overlook_a_three() {
        let blocks: BTreeSet<_> = ["g8".into(), "k8".into()].into();
        assert!(replies(1, "h8 h9 i8 c3 j8").is_superset(&blocks));
        assert!(replies(1, "h8 h9 i8 c3 j8").len() > 4);
        assert!(replies(5, "h8 h9 i8 c3 j8").is_subset(&blocks));
    }
}

//! Weaker play on request: a shallow search, and a choice among its best moves that is blurred.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Analysis, Engine, Line, Request};
use crate::rules::Position;

const FULL_STRENGTH: u32 = 100;
/// The moves that a weakened engine chooses from.
const CHOICES: usize = 5;
/// Each step of this much strength looks one move further.
const STRENGTH_PER_PLY: u32 = 8;
/// For each point of strength given up, a move may be misjudged by this much.
const BLUR_PER_POINT: u32 = 4;

/// The same requests in the same order get the same moves, yet one game differs from the next.
pub(crate) struct Handicap {
    strength: u32,
    random: Xoshiro256PlusPlus,
}

impl Handicap {
    /// The handicap for a strength from 0 to 100; none at full strength.
    pub(crate) fn new(strength: u32) -> Option<Self> {
        let random = Xoshiro256PlusPlus::seed_from_u64(strength.into());
        (strength < FULL_STRENGTH).then_some(Self { strength, random })
    }

    /// As [`Engine::think`], with the chosen line alone.
    pub(crate) fn think(
        &mut self,
        engine: &mut Engine,
        position: &Position,
        request: &Request,
    ) -> Analysis {
        let reach = 1 + self.strength / STRENGTH_PER_PLY;
        let depth = Some(request.depth.map_or(reach, |depth| depth.min(reach)));
        let request = Request { depth, start_depth: 1, lines: CHOICES, ..request.clone() };
        let mut analysis = engine.think(position, &request, |_| {});
        let chosen = analysis.lines.drain(..).max_by_key(|line| self.appeal(line));
        analysis.lines.extend(chosen);
        analysis
    }

    /// A forced result is not blurred: even a weak player finishes a win that it has seen.
    fn appeal(&mut self, line: &Line) -> i32 {
        let blur = ((FULL_STRENGTH - self.strength) * BLUR_PER_POINT) as i32;
        match line.score.mate() {
            Some(_) => line.score.value(),
            None => line.score.value() + self.random.random_range(-blur..=0),
        }
    }
}

//! Random openings that the engine finds level, for matches and self-play.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use rayon::prelude::*;

use crate::engine::{Engine, Request, Setup};
use crate::game::Symmetry;
use crate::game::{Color, Point, Position, Rule, Size};

/// The largest score that counts as level: a win rate from 45% to 55%.
pub const LEVEL: i32 = 40;

/// Most candidates are lopsided, so short searches sift them first. Each filter is a divisor of the
/// node budget, and how far beyond the margin a score still passes.
const FILTERS: [(u64, i32); 2] = [(64, 3 * LEVEL), (8, LEVEL)];

/// Level openings come more easily with some numbers of stones, and near the edge. Staying with one
/// patch for many candidates keeps those from crowding out the rest.
const CANDIDATES_PER_PATCH: usize = 100;
const PATCHES: usize = 30;

/// So many repeats in a row mean that few openings, if any, are left to find.
const MAX_REPEATS: usize = 100;

/// The kind of opening wanted.
#[derive(Clone, Debug)]
pub struct OpeningSpec {
    pub rule: Rule,
    pub size: Size,
    /// Not empty.
    pub stones: RangeInclusive<usize>,
    /// The budget of the search that has the last word on an opening.
    pub nodes: u64,
    /// The largest score that it may have, for either side.
    pub margin: i32,
}

/// One level opening, without a foul, or none if thousands of candidates were all lopsided.
///
/// The engine is cleared, so with one thread and a given table size the result depends on `rng`
/// alone.
pub fn level_opening(
    engine: &mut Engine,
    rng: &mut impl Rng,
    spec: &OpeningSpec,
) -> Option<Position> {
    engine.clear();
    (0..PATCHES).find_map(|_| {
        let patch = Patch::random(rng, spec);
        (0..CANDIDATES_PER_PATCH)
            .filter_map(|_| patch.scatter(rng, spec))
            .find(|candidate| is_level(engine, candidate, spec))
    })
}

fn is_level(engine: &mut Engine, position: &Position, spec: &OpeningSpec) -> bool {
    let OpeningSpec { nodes, margin, .. } = *spec;
    let within = |engine: &mut Engine, nodes: u64, margin: i32| {
        let request = Request { nodes: Some(nodes.max(1)), ..Request::default() };
        let analysis = engine.think(position, &request, |_| {});
        analysis.lines.first().is_some_and(|best| best.score.value().abs() <= margin)
    };
    if !FILTERS.iter().all(|&(divisor, slack)| within(engine, nodes / divisor, margin + slack)) {
        return false;
    }
    // From a clean table, so that anyone can repeat the verdict.
    engine.clear();
    within(engine, nodes, margin)
}

/// A square patch anywhere on the board, and the number of stones to put in it.
struct Patch {
    points: Vec<Point>,
    stones: usize,
}

impl Patch {
    fn random(rng: &mut impl Rng, spec: &OpeningSpec) -> Self {
        let size = spec.size;
        let stones = rng.random_range(spec.stones.clone());
        // Crowds need room, or one side nearly always has a forced win.
        let reach = rng.random_range(2..=4) + stones as i32 / 10;
        // Most of a board lies near an edge, so an even spread would all but miss the centre.
        let stray = rng.random_range(0..=100);
        let [column, row] = [size.width(), size.height()].map(|side| {
            let farthest = (side / 2 * stray + 50) / 100;
            (side / 2 + rng.random_range(-farthest..=farthest)).clamp(1, side - 2)
        });
        let near = |point: &Point| {
            (point.column() - column).abs() <= reach && (point.row() - row).abs() <= reach
        };
        Self { points: size.points().filter(near).collect(), stones }
    }

    fn scatter(&self, rng: &mut impl Rng, spec: &OpeningSpec) -> Option<Position> {
        let mut position = Position::new(spec.rule, spec.size);
        for &point in self.points.sample(rng, self.stones) {
            position.play(point).ok()?;
        }
        (position.moves().len() == self.stones && position.outcome().is_none()).then_some(position)
    }
}

/// Level openings, no two alike under any symmetry, found on the current rayon pool. They come in
/// an order that depends on the seed but not on the threads, and end when no more can be found.
pub struct LevelOpenings {
    spec: OpeningSpec,
    setup: Setup,
    seeds: Xoshiro256PlusPlus,
    drawn: VecDeque<Option<Position>>,
    seen: HashSet<Layout>,
}

impl LevelOpenings {
    pub fn new(spec: OpeningSpec, setup: Setup, seed: u64) -> Self {
        let seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { spec, setup, seeds, drawn: VecDeque::new(), seen: HashSet::new() }
    }

    fn draw(&mut self) -> Option<Position> {
        if self.drawn.is_empty() {
            self.drawn = self.draw_batch();
        }
        self.drawn.pop_front().flatten()
    }

    fn draw_batch(&mut self) -> VecDeque<Option<Position>> {
        // Several for each thread, since some openings take much longer to find than others.
        let count = 4 * rayon::current_num_threads() - 3;
        let seeds: Vec<_> = (0..count).map(|_| self.seeds.next_u64()).collect();
        let find = |seed| {
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            level_opening(&mut self.setup.engine(), rng, &self.spec)
        };
        seeds.into_par_iter().map(find).collect()
    }
}

impl Iterator for LevelOpenings {
    type Item = Position;

    fn next(&mut self) -> Option<Position> {
        for _ in 0..MAX_REPEATS {
            let opening = self.draw()?;
            if self.seen.insert(layout(&opening)) {
                return Some(opening);
            }
        }
        None
    }
}

/// Each colour's stones, the same in every symmetry and order of play.
type Layout = [Vec<Point>; 2];

fn layout(position: &Position) -> Layout {
    let image = |symmetry: Symmetry| {
        Color::BOTH.map(|color| {
            let mut stones: Vec<_> =
                position.stones(color).map(|stone| symmetry.apply(stone)).collect();
            stones.sort();
            stones
        })
    };
    Symmetry::all(position.size()).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::move_list;
    use crate::game::Replay;

    fn layout_of(list: &str) -> Layout {
        let moves = move_list::parse(list).unwrap();
        layout(&Replay::new(Rule::Freestyle, Size::default(), &moves).unwrap().position)
    }

    #[test]
    fn a_layout_ignores_symmetry_and_order_but_not_colour_or_place() {
        assert_eq!(layout_of("b1 c3 e2"), layout_of("n11 m13 o14"));
        assert_ne!(layout_of("b1 c3 e2"), layout_of("c3 b1 e2"));
        assert_ne!(layout_of("b1 c3 e2"), layout_of("c1 d3 f2"));
    }
}

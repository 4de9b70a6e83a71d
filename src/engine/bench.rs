//! A fixed search over all the rules. With one thread its node count is the search's signature.

use std::hint::black_box;
use std::time::Duration;

use super::{Analysis, Engine, Request};
use crate::engine::Instant;
use crate::engine::board::Cell;
use crate::engine::eval::PatternEval;
use crate::engine::simd::Simd;
use crate::game::{Point, Position, Rule, Size};

const DEPTH: u32 = 14;
/// The table's size is part of the signature.
pub const HASH_BYTES: usize = 16 << 20;
const PAIRS_PER_POSITION: usize = 200_000;

/// Openings and middle games, none of them decided.
const POSITIONS: &[(Rule, i32, &str)] = &[
    (Rule::Freestyle, 15, "h8 i9 j6"),
    (Rule::Freestyle, 15, "d4 f5 c7 e8 e4 e6 d7 e7 e9 d8 f4 c4 d5 d6 c6 f3 c9 c8 f8 g7 d9 f9"),
    (Rule::Freestyle, 20, "c3 f4 f6 d7"),
    (Rule::Freestyle, 20, "k10 l12 o9 m7 h15 m9 m8 k11 l9 n7 j10 l10 n8 o8 l7 k6 j9 j12 i13"),
    (Rule::Standard, 15, "h8 h9 j6 g7"),
    (Rule::Standard, 15, "l12 j11 m9 j10 k13 k9 m11 n10 m10 m12 l11 k12 l13 l10 i11 h10 i10"),
    (Rule::Renju, 15, "h8 h9 h6 i10 i6 i9"),
    (Rule::Renju, 15, "h8 h9 h6 i10 i6 i9 g9 g8 j11 i7 i8 k10"),
    (Rule::Caro, 15, "h8 i9 j6 g9 i6 f8 h6 g6 j7 g8"),
    (Rule::CaroOverline, 15, "e11 f9 h12"),
];

/// The totals of a bench run.
pub struct BenchResult {
    pub nodes: u64,
    pub nps: u64,
    /// Pairs of make and undo, with patterns, threats and the evaluation brought up to date.
    pub moves_per_s: u64,
    pub simd: &'static str,
}

/// The positions that the bench searches.
pub fn positions() -> impl Iterator<Item = Position> {
    POSITIONS.iter().map(|&(rule, side, moves)| {
        let mut position =
            Position::new(rule, Size::new(side, side).expect("the size is in range"));
        for point in moves.split(' ') {
            position.play(point.parse::<Point>().expect("it is a point")).expect("it is legal");
        }
        position
    })
}

/// Searches each position, by default to the depth of the signature.
pub fn run(
    engine: &mut Engine,
    depth: Option<u32>,
    mut each: impl FnMut(&Position, &Analysis),
) -> BenchResult {
    let request = Request { depth: depth.or(Some(DEPTH)), ..Request::default() };
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for position in positions() {
        engine.clear();
        engine.prepare(position.rule(), &request);
        let analysis = engine.think(&position, &request, |_| {});
        (nodes, time) = (nodes + analysis.nodes, time + analysis.time);
        each(&position, &analysis);
    }
    BenchResult {
        nodes,
        nps: per_second(nodes, time),
        moves_per_s: moves_per_second(),
        simd: Simd::chosen().name(),
    }
}

/// Plays each position's moves from the empty board and takes them back, over and over.
fn moves_per_second() -> u64 {
    let (mut pairs, mut time) = (0, Duration::ZERO);
    for position in positions() {
        let pattern_eval = PatternEval::embedded(position.rule());
        let mut board = pattern_eval.board(&Position::new(position.rule(), position.size()));
        let cells: Vec<_> =
            position.moves().iter().filter_map(|it| it.point()).map(Cell::of).collect();
        let (rounds, started) = (PAIRS_PER_POSITION / cells.len(), Instant::now());
        for _ in 0..rounds {
            for &cell in &cells {
                board.make(cell);
                black_box(pattern_eval.value(&board));
            }
            cells.iter().for_each(|_| board.undo());
        }
        time += started.elapsed();
        pairs += (rounds * cells.len()) as u64;
    }
    per_second(pairs, time)
}

fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64().max(1e-9)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::Eval;

    /// A change in play changes these numbers, and its commit gives the new ones with a match result.
    #[test]
    fn the_signature_is_that_of_this_search() {
        for (eval, signature) in [(Eval::Network, 3_138_315), (Eval::Tables, 1_112_069)] {
            let mut engine = Engine::new();
            engine.set_eval(eval);
            engine.set_hash_size(Some(HASH_BYTES));
            assert_eq!(run(&mut engine, None, |_, _| {}).nodes, signature, "{eval:?}");
        }
    }
}

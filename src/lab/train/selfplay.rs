//! Games between engines in this process, limited by nodes so that a seed decides them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt, SeedableRng};

use super::openings::{LEVEL, OpeningSpec, level_opening};
use super::shard::{Header, SelfPlayGame, Turn};
use crate::engine::board::{Board, Cell, scramble};
use crate::engine::eval::PatternEval;
use crate::engine::{Engine, Request, Score, Setup};
use crate::game::{Color, Point, Position};

/// A game that has lasted this long is called a draw: little is left to learn from it.
pub const MOST_STONES: usize = 140;
/// Level openings give long games, but only uneven ones teach what an early lead is worth, and
/// people's openings are mostly uneven.
const OPENING_MARGINS: [i32; 3] = [2 * LEVEL, 4 * LEVEL, 10 * LEVEL];

/// The random numbers of one game of a run.
pub fn game_rng(seed: u64, number: u32) -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ u64::from(number))
}

/// A level opening, or the empty board where there is none to be found.
pub fn opening(engine: &mut Engine, rng: &mut impl Rng, spec: &OpeningSpec) -> Position {
    level_opening(engine, rng, spec).unwrap_or_else(|| Position::new(spec.rule, spec.size))
}

/// The game with that number in a run.
pub fn play(header: Header, setup: &Setup, number: u32) -> SelfPlayGame {
    let Header { rule, size, nodes, slips, .. } = header;
    let (mut rng, mut engine) = (game_rng(header.seed, number), setup.engine());
    let pattern_eval = &engine.pattern_eval(rule);
    let margin = *OPENING_MARGINS.choose(&mut rng).expect("there are some");
    let spec = OpeningSpec { rule, size, stones: 2..=7, nodes: nodes / 2, margin };
    let mut position = opening(&mut engine, &mut rng, &spec);
    let points = position.moves().iter().filter_map(|played| played.point());
    let mut turns: Vec<_> = points.map(|point| Turn { point, score: None, random: true }).collect();
    let request = Request { nodes: Some(nodes), ..Request::default() };
    let (mut board, mut score) = (pattern_eval.board(&position), Score::DRAW);
    while position.outcome().is_none() && (turns.len() < MOST_STONES || score.is_decided()) {
        let turn = if let Some(point) = only_block(&board) {
            Turn { point, score: None, random: false }
        } else {
            let analysis = engine.think(&position, &request, |_| {});
            let Some(best) = analysis.lines.first() else { break };
            score = best.score;
            let errs = slips > 0 && !score.is_decided() && rng.random_ratio(1, slips.into());
            let slip = errs.then(|| slip(&board, pattern_eval, &mut rng)).flatten();
            Turn {
                point: slip.unwrap_or(best.moves[0]),
                score: Some(score),
                random: slip.is_some(),
            }
        };
        position.play(turn.point).expect("the point is empty and the game is on");
        board.make(Cell::of(turn.point));
        turns.push(turn);
    }
    let winner: Option<Color> = position.outcome().and_then(|outcome| outcome.winner());
    SelfPlayGame { number, winner, turns }
}

/// The one answer to a four. It teaches nothing, and so gets no search.
fn only_block(board: &Board) -> Option<Point> {
    let blocks = (board.must_block() && board.quick_win().is_none()).then(|| board.blocks())?;
    (blocks.len() == 1).then(|| blocks[0].point())
}

/// A move that is plausible but seldom best: the likeliest of a few drawn at random. A search mostly
/// meets positions that follow a poor move, so the games need some too.
fn slip(board: &Board, pattern_eval: &PatternEval, rng: &mut impl Rng) -> Option<Point> {
    const DRAWN: usize = 16;
    let (cells, mode) = super::targets::choices(board)?;
    let legal = cells.iter().filter(|&cell| board.is_legal(cell));
    let drawn = legal.sample(rng, DRAWN);
    let score = pattern_eval.move_scorer(board, mode);
    (drawn.len() == DRAWN)
        .then(|| drawn.into_iter().max_by_key(|&cell| score(cell)))?
        .map(|cell| cell.point())
}

//! Games between engines in this process, limited by nodes so that a seed decides them.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::openings::{Recipe, level_opening};
use super::shard::{Game, Header, Turn};
use crate::board::scramble;
use crate::engine::{Engine, Request, Score};
use crate::eval::{Evaluator, Model};
use crate::rules::{Color, Point, Position};

/// A game that has lasted this long is called a draw: little is left to learn from it.
pub const MOST_STONES: usize = 140;
/// A search mostly meets positions that follow a poor move, so the games need some too.
const RANDOM_MOVE_ONE_IN: u32 = 30;

/// The random numbers of one game of a run.
pub fn game_rng(seed: u64, number: u32) -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ u64::from(number))
}

/// A level opening, or the empty board where there is none to be found.
pub fn opening(engine: &mut Engine, rng: &mut impl Rng, recipe: &Recipe) -> Position {
    level_opening(engine, rng, recipe).unwrap_or_else(|| Position::new(recipe.rule, recipe.size))
}

/// The game with that number in a run.
pub fn play(header: Header, model: &Arc<Model>, number: u32) -> Game {
    let Header { rule, size, nodes, .. } = header;
    let (mut rng, mut engine) = (game_rng(header.seed, number), Engine::new());
    engine.set_model(Some(model.clone()));
    let evaluator = &engine.evaluator(rule);
    let mut position =
        opening(&mut engine, &mut rng, &Recipe { rule, size, stones: 2..=7, nodes: nodes / 2 });
    let points = position.moves().iter().filter_map(|played| played.point());
    let mut turns: Vec<_> = points.map(|point| Turn { point, score: None, random: true }).collect();
    let request = Request { nodes: Some(nodes), ..Request::default() };
    let mut score = Score::DRAW;
    while turns.len() < MOST_STONES || score.is_decided() {
        let Some(best) = engine.think(&position, &request, |_| {}).lines.into_iter().next() else {
            break;
        };
        score = best.score;
        let errs = !score.is_decided() && rng.random_ratio(1, RANDOM_MOVE_ONE_IN);
        let slip = errs.then(|| slip(&position, evaluator, &mut rng)).flatten();
        let point = slip.unwrap_or(best.moves[0]);
        turns.push(Turn { point, score: Some(score), random: slip.is_some() });
        position.play(point).expect("the point is empty and the game is on");
    }
    let winner: Option<Color> = position.outcome().and_then(|outcome| outcome.winner());
    Game { number, winner, turns }
}

/// A move that is plausible but seldom best: the likeliest of a few drawn at random.
fn slip(position: &Position, evaluator: &Evaluator, rng: &mut impl Rng) -> Option<Point> {
    const DRAWN: usize = 16;
    let board = evaluator.board(position);
    let (cells, stance) = super::lessons::choices(&board)?;
    let legal = cells.iter().filter(|&cell| board.is_legal(cell));
    let drawn = legal.sample(rng, DRAWN);
    let score = evaluator.move_scorer(&board, stance);
    (drawn.len() == DRAWN)
        .then(|| drawn.into_iter().max_by_key(|&cell| score(cell)))?
        .map(|cell| cell.point())
}

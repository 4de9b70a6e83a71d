mod board;
mod tactics;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Analysis, Engine, Greedy};
use crate::engine::search::Request;
use crate::game::sister::{Due, Game, Position, Rules};

/// Every position between the turns of a game that is part greedy and part random, and so is rich
/// in threats. Odd seeds get a small board, which may fill.
fn random_game(game: Game, seed: u64) -> Vec<Position> {
    let size = "9x7".parse().ok().filter(|_| seed % 2 == 1 && game != Game::Unbounded);
    let mut position = Position::new(Rules::new(game, size, None).unwrap());
    let (mut random, mut greedy) = (Xoshiro256PlusPlus::seed_from_u64(seed), Greedy::new(seed));
    let mut positions = vec![position.clone()];
    while position.outcome().is_none() && position.stones().len() < 80 {
        if position.due() == Due::Stone && random.random_ratio(1, 4) {
            position.play(greedy.turn(&position).unwrap()).unwrap();
        } else if position.due() == Due::RedOrEnd && random.random_ratio(3, 4) {
            position.end_turn().unwrap();
        } else {
            let way = (random.random_range(-4..=4), random.random_range(-3..=3));
            let near = position.rules().centre().step(way, 1);
            let point = position.duty().map_or(near, |duty| duty.points[0]);
            let far = point.step((9, 7), position.stones().len() as i32);
            if position.place(point).is_err() && (size.is_some() || position.place(far).is_err()) {
                if size.is_none() && position.stones().len() > 55 {
                    break;
                }
                continue;
            }
        }
        positions.extend(position.begun().is_none().then(|| position.clone()));
    }
    positions
}

fn within(nodes: u64) -> Request {
    Request { nodes: Some(nodes), ..Request::default() }
}

fn think(position: &Position, request: &Request) -> Analysis {
    Engine::with_hash(Some(1 << 18)).unwrap().think(position, request, |_| {})
}

//! The public library, as a program that embeds the engine meets it.

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "cli")]
mod batch;
mod engine;
mod layers;
mod puzzles;
mod referee;

use nacre::{Analysis, Engine, Point, Position, Request, Rule, Size};

fn points(list: &str) -> Vec<Point> {
    list.split_whitespace().map(|point| point.parse().unwrap()).collect()
}

fn played(rule: Rule, moves: &str) -> Position {
    let mut position = Position::new(rule, Size::default());
    points(moves).into_iter().for_each(|point| position.play(point).unwrap());
    position
}

fn to_depth(depth: u32) -> Request {
    let mut request = Request::default();
    request.depth = Some(depth);
    request
}

fn think(position: &Position, request: &Request) -> Analysis {
    let mut engine = Engine::new();
    engine.set_hash_size(Some(1 << 20));
    engine.think(position, request, |_| {})
}

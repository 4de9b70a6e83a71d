//! On the unbounded board, setting up every stone of a huge position would take longer than a move
//! may. So stones that are far from play, and that no single stone could turn into a threat, stay
//! dormant: they make no windows of their own, but count in any window that reaches them.

use std::collections::HashMap;

use crate::game::Point;
use crate::game::procedure::distance;
use crate::game::referee::LINES;
use crate::game::sister::{Color, Game, Position};

/// So many of the stones nearest to the last move are always set up.
const NEAREST: usize = 400;

pub fn dormant_stones(position: &Position) -> HashMap<Point, Color> {
    if position.game() != Game::Unbounded || position.stones().len() <= NEAREST {
        return HashMap::new();
    }
    let all: HashMap<_, _> = position.stones().collect();
    let mut stones: Vec<_> = position.stones().collect();
    let focus = position.turns().last().map_or(stones[0].0, |turn| turn.stone);
    stones.sort_by_key(|&(point, _)| distance(point, focus));
    let is_in_a_three = |point: Point, color: Color| {
        LINES.into_iter().any(|line| {
            let stretch: [_; 9] =
                std::array::from_fn(|at| all.get(&point.step(line, at as i32 - 4)));
            stretch.windows(5).any(|window| {
                let stones = window.iter().flatten();
                stones.clone().count() >= 3 && stones.into_iter().all(|&&other| other == color)
            })
        })
    };
    stones.drain(NEAREST..).filter(|&(point, color)| !is_in_a_three(point, color)).collect()
}

mod lines;
mod readers;
mod values;

use crate::formats::move_list;
use crate::game::{Point, Position, Rule, Size};

fn position(moves: &str) -> Position {
    let mut position = Position::new(Rule::Freestyle, Size::default());
    move_list::parse(moves).unwrap().into_iter().for_each(|played| position.play(played).unwrap());
    position
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

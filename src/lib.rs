//! Nacre is a five-in-a-row engine for gomoku, renju and caro.

mod rules;

pub use rules::{Color, Foul, Move, MoveError, Outcome, ParseError, Point, Position, Rule, Size};

//! The JSON form of a checked proof.

use serde::Serialize;

use super::{Proof, Refutation};
use crate::game::{Color, Move, Point, Rule, Size};

#[derive(Serialize)]
struct Verification {
    valid: bool,
    reason: Option<String>,
    /// The moves that refute it.
    line: Vec<Move>,
    rule: Rule,
    size: Size,
    black: Vec<Point>,
    white: Vec<Point>,
    to_move: Color,
    winner: Option<Color>,
    moves: usize,
}

impl Proof {
    /// What `nacre verify --json` prints, given the error of [`Self::verify`] if there was one.
    pub fn json(&self, refutation: Option<&Refutation>) -> impl Serialize + use<> {
        let position = self.position();
        Verification {
            valid: refutation.is_none(),
            reason: refutation.map(Refutation::to_string),
            line: refutation.map(|it| it.line().to_vec()).unwrap_or_default(),
            rule: position.rule(),
            size: position.size(),
            black: position.stones(Color::Black).collect(),
            white: position.stones(Color::White).collect(),
            to_move: position.to_move(),
            winner: refutation.is_none().then(|| position.to_move()),
            moves: self.moves(),
        }
    }
}

//! A new move's first proof and disproof numbers (df-pn+). They steer the search, and decide
//! nothing.
//!
//! Effort is counted in 64ths of a doubling. The constants were tuned for the fewest nodes on half
//! of the puzzles that `docs/solving.md` measures.

use super::child::Child;
use super::table::ProofNumbers;
use crate::engine::board::{Board, Cell, Pattern, Shape};
use crate::engine::eval::PatternEval;

/// The number for an effort: 64 at zero, and never less than 1.
#[inline]
fn number(effort: i32) -> u32 {
    let effort = (effort + 6 * 64).clamp(0, 20 * 64) as u32;
    (64 + effort % 64) << (effort / 64) >> 6
}

#[inline]
fn child(cell: Cell, edge_cost: u32, proof: i32, disproof: i32) -> Child {
    let numbers = ProofNumbers { proof: number(proof), disproof: number(disproof) };
    Child { cell, fresh: true, edge_cost, numbers }
}

/// The effort that the mover's advantage saves. The evaluation's extremes say no more than this.
pub fn advantage(pattern_eval: &PatternEval, board: &Board) -> i32 {
    pattern_eval.value(board).clamp(-900, 900) / 5
}

/// What is in favour of an attacking move. The engine's move scores add little to this, as they
/// also favour quiet moves.
pub struct AttackFeatures {
    pub pattern: Pattern,
    /// It threatens a four-three or a double four.
    pub threatens_fork: bool,
    /// It is in line with the attacker's last move.
    pub follows_up: bool,
}

impl AttackFeatures {
    /// The effort that they save.
    #[inline]
    pub fn promise(&self) -> i32 {
        let line = |shape| match shape {
            Shape::NarrowThree => 100,
            Shape::Three => 88,
            Shape::Four => 76,
            Shape::Two | Shape::WideTwo => 22,
            Shape::ClosedThree | Shape::WideClosedThree => 14,
            Shape::NarrowTwo => 8,
            _ => 0,
        };
        self.pattern.shapes().map(line).iter().sum::<i32>()
            + 62 * i32::from(self.threatens_fork)
            + 38 * i32::from(self.follows_up)
    }
}

/// An attack of that promise, where the best has `most`.
#[inline]
pub fn attack(cell: Cell, promise: i32, most: i32, advantage: i32) -> Child {
    let behind = most - promise;
    let edge_cost = number((behind - advantage) * 2 / 3);
    child(cell, edge_cost, 280 - promise - advantage, -behind)
}

/// A defence whose move score is that far behind the best one's. A four seldom does more than
/// delay, so it adds little to a proof and is tried late.
#[inline]
pub fn defence(cell: Cell, behind: i32, is_four: bool, advantage: i32) -> Child {
    let four = i32::from(is_four);
    let edge_cost = number(behind + 140 * four - 230);
    let proof = advantage * 4 / 5 - behind * 4 / 9 - 175 * four - 60;
    child(cell, edge_cost, proof, behind * 3 / 2 + 75 * four + 110)
}

/// Either side's answer to a four.
pub fn block(cell: Cell) -> Child {
    child(cell, 0, -60, 0)
}

/// Lowers the guess for a move that won in a like position; the more so, the more alike.
pub fn favour(child: &mut Child, closely: bool) {
    let most = number(if closely { -230 } else { -115 });
    child.edge_cost = child.edge_cost.min(most);
    if child.fresh {
        child.numbers.proof = child.numbers.proof.min(most);
    }
}

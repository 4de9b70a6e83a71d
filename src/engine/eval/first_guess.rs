//! Crude weights from a player's common sense. Training starts from these.

use super::terms::{PolicyMode, THREAT_KINDS, Term, WORTH_PER_SCORE};
use crate::engine::board::{Pattern, Shape, Threat};

/// The weight of a term for a player with or without fouls.
pub fn weight(term: Term, has_fouls: bool) -> i32 {
    let promise = |combination: usize| promise(Pattern::combinations()[combination], has_fouls);
    match term {
        Term::Worth { combination, on_move } => {
            promise(combination).min(120) * WORTH_PER_SCORE * if on_move { 5 } else { 4 } / 12
        }
        Term::Initiative(held) => {
            let threatened = held >> (2 * THREAT_KINDS - 1) != 0;
            if threatened { -40 } else { 20 }
        }
        Term::Move { combination, by_owner, mode } => match (mode, by_owner) {
            (PolicyMode::Free, true) => 4 * promise(combination),
            (PolicyMode::Defending, true) => 2 * promise(combination),
            (_, false) => 5 * promise(combination) / 2,
        },
        Term::Nearness { distance, .. } => {
            if distance == 0 {
                0
            } else {
                40 - distance as i32
            }
        }
    }
}

/// Each line counts, and two useful lines that cross count for more than their sum.
fn promise(pattern: Pattern, has_fouls: bool) -> i32 {
    let lines = pattern.shapes().map(|shape| match shape {
        Shape::Dead | Shape::ClosedOne | Shape::DoubleFour | Shape::Overline => 0,
        Shape::One => 1,
        Shape::ClosedTwo => 2,
        Shape::NarrowTwo => 6,
        Shape::Two => 8,
        Shape::WideTwo | Shape::ClosedThree => 10,
        Shape::WideClosedThree => 12,
        Shape::Four => 16,
        Shape::NarrowThree => 20,
        Shape::Three => 26,
        Shape::OpenFour => 70,
        Shape::Five => 300,
    });
    let sum: i32 = lines.iter().sum();
    let crossings = (sum * sum - lines.iter().map(|line| line * line).sum::<i32>()) / 2;
    match Threat::of(pattern, has_fouls) {
        Threat::Foul | Threat::DoubleThree | Threat::SuspectFour if has_fouls => 0,
        _ => sum + (crossings / 8).min(80),
    }
}

//! The solver against brute force and against its checker, and the checker against damaged proofs.

mod brute_force;
mod proofs;
mod verdicts;

use super::*;
use crate::game::{Color, Position};

fn task(attack: Attack, max_threats: Option<u32>) -> Task {
    Task { attack, max_threats, proof: true, ..Task::default() }
}

/// As arguments for `nacre solve`.
fn describe(position: &Position) -> String {
    let [black, white] = Color::BOTH
        .map(|color| position.stones(color).map(|it| it.to_string()).collect::<String>());
    let (rule, size, mover) = (position.rule(), position.size(), position.to_move());
    format!("--rule {rule} --size {size} --black {black} --white {white} --to-move {mover}")
}

/// Solves, and holds a win to its promises: a proof that is accepted, and a line that wins.
fn solve(solver: &mut Solver, position: &Position, task: &Task) -> Solution {
    let (solution, name) = (solver.solve(position, task), describe(position));
    if solution.verdict == Verdict::Win {
        assert_eq!(solution.proof.as_ref().expect(&name).verify(), Ok(()), "{name}");
        let mut end = position.clone();
        solution.line.iter().for_each(|&point| end.play(point).expect(&name));
        assert_eq!(end.outcome().and_then(|it| it.winner()), Some(position.to_move()), "{name}");
    }
    solution
}

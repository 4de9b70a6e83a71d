//! Proves that one given first move wins. The solver stops at any winning move, so this solves the
//! position after each defence, and joins the results into one proof for the checker.

use std::cmp::Reverse;

use crate::engine::solve::{Attack, NodeId, Proof, Sequel, Solution, Solver, Task, Verdict};
use crate::game::{Move, Outcome, Point, Position, Threats};

/// How often the checker may name a defence that was overlooked.
const MOST_REPAIRS: usize = 8;

/// The line against the longest defence, if the move is a threat and the checker accepts its win.
/// The task's limits hold for each defence.
pub fn prove(
    solver: &mut Solver,
    position: &Position,
    first: Point,
    task: &Task,
) -> Option<Vec<Point>> {
    let attacked = after(position, first)?;
    if let Some(outcome) = attacked.outcome() {
        return (outcome == Outcome::Five(position.to_move())).then(|| vec![first]);
    }
    let (passed, by_fours) =
        (after(&attacked, Move::Pass)?, Task { attack: Attack::Vcf, ..task.clone() });
    let threat = win(solver, &passed, &by_fours)?.line;
    if task.attack == Attack::Vcf && threat.len() > 1 {
        return None;
    }
    let mut defences = defences(solver, &attacked, &threat, task)?;

    let mut proof = Proof::new(position.clone());
    let node = proof.add(NodeId::ROOT, first.into());
    let threat_proof = win(solver, &passed, &Task { proof: true, ..by_fours })?.proof?;
    graft(&mut proof, node, Move::Pass, &threat_proof);
    let (task, mut lines) = (&Task { proof: true, ..task.clone() }, Vec::new());
    for _ in 0..=MOST_REPAIRS {
        for defence in defences.drain(..) {
            let defended = after(&attacked, defence)?;
            let solution = win(solver, &defended, task)?;
            graft(&mut proof, node, defence.into(), &solution.proof?);
            let only_delays = !Threats::of(&defended, attacked.to_move()).fours.is_empty();
            lines.push((only_delays, [&[first, defence], &solution.line[..]].concat()));
        }
        match proof.verify() {
            Ok(()) => {
                let longest = lines.into_iter().min_by_key(|it| (it.0, Reverse(it.1.len())));
                // With no legal defence, Black's block is a foul.
                return Some(longest.map_or_else(|| vec![first, threat[0]], |(_, line)| line));
            }
            Err(refutation) => defences.push(refutation.line().get(1)?.point()?),
        }
    }
    None
}

/// The replies that change the threatened line, unless the attacker fails to win after any reply.
fn defences(
    solver: &mut Solver,
    attacked: &Position,
    threat: &[Point],
    task: &Task,
) -> Option<Vec<Point>> {
    let mut replies: Vec<_> = attacked.legal_points().collect();
    // Most first moves fail, and mostly to a stone on the threatened line.
    replies.sort_by_key(|reply| threat.iter().position(|it| it == reply).unwrap_or(usize::MAX));
    let mut defences = Vec::new();
    for reply in replies {
        if win(solver, &after(attacked, reply)?, task)?.line != threat {
            defences.push(reply);
        }
    }
    Some(defences)
}

pub fn win(solver: &mut Solver, position: &Position, task: &Task) -> Option<Solution> {
    Some(solver.solve(position, task)).filter(|solution| solution.verdict == Verdict::Win)
}

fn after(position: &Position, played: impl Into<Move>) -> Option<Position> {
    let mut next = position.clone();
    next.play(played).ok().map(|()| next)
}

/// Adds a reply to a node, and below it the proof of the position that the reply leads to.
fn graft(proof: &mut Proof, node: NodeId, reply: Move, branch: &Proof) {
    // Each node's place in the whole. A parent comes before its children.
    let mut places = vec![proof.add(node, reply); branch.moves() + 1];
    for parent in branch.ids() {
        for &child in branch.children(parent) {
            places[child.index()] = proof.add(places[parent.index()], branch.played(child));
        }
    }
    for node in branch.ids() {
        if let Sequel::SameAs(other) = branch.sequel(node) {
            proof.set_sequel(places[node.index()], Sequel::SameAs(places[other.index()]));
        }
    }
}

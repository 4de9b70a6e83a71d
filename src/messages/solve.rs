//! The messages for the solver: wins, their proofs, and defences.

use serde::Deserialize;
use serde_json::json;

use super::context::{Answer, Context, Result, json, millis};
use super::line::{Line, parse_move};
use crate::engine::solve::{Attack, Defences, Proof, Solver, Task};
use crate::formats;

#[derive(Deserialize)]
pub struct Solve {
    line: Line,
    fours_only: bool,
    time_ms: Option<u32>,
}

impl Solve {
    /// Finds a win, and keeps its proof once the checker has accepted it.
    pub fn prove(&self, kept: &mut Option<Proof>, context: &Context) -> Answer {
        *kept = None;
        let (position, task) = (self.line.position()?, Task { proof: true, ..self.task(context) });
        let mut solution = solver(context, 1).solve(&position, &task);
        if let Some(proof) = solution.proof.take() {
            proof.verify().map_err(|fault| format!("the checker rejects the proof: {fault}"))?;
            *kept = Some(proof);
        }
        let proof_moves = kept.as_ref().map(Proof::moves);
        json(&json!({ "solution": solution.json(&position, &task), "proof_moves": proof_moves }))
    }

    pub fn defences(&self, context: &Context) -> Answer {
        let (position, task) = (self.line.position()?, self.task(context));
        let count = context.options.threads.max(1);
        let mut solvers: Vec<_> = (0..count).map(|_| solver(context, count)).collect();
        json(&Defences::find(&mut solvers, &position, &task).json(&position, &task))
    }

    fn task(&self, context: &Context) -> Task {
        let attack = if self.fours_only { Attack::Vcf } else { Attack::Vct };
        let (time, control) = (self.time_ms.map(millis), context.control.clone());
        Task { attack, time, control, ..Task::default() }
    }
}

/// One of that many solvers, which share the memory.
fn solver(context: &Context, count: usize) -> Solver {
    Solver::with_hash_size(context.options.hash_bytes.unwrap_or(Solver::DEFAULT_HASH_BYTES) / count)
}

/// Plays the last proof out against these defences.
#[derive(Deserialize)]
pub struct Follow {
    defences: Vec<String>,
}

impl Follow {
    pub fn answer(&self, proof: Option<&Proof>) -> Answer {
        let proof = proof.ok_or(NO_PROOF)?;
        let defences = self.defences.iter().map(|name| parse_move(name, proof.position().size()));
        let line = proof.follow(&defences.collect::<Result<Vec<_>>>()?);
        let line = line.ok_or("that defence cannot be played")?;
        json(&json!({ "moves": line.moves, "defences": line.defences }))
    }
}

const NO_PROOF: &str = "there is no proof: solve the position again";

pub fn proof_file(proof: Option<&Proof>) -> Answer {
    json(&formats::proof::write(proof.ok_or(NO_PROOF)?))
}

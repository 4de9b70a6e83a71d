//! `nacre solve --batch`: a table of puzzles, in parallel.

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

use super::{Args, save_proof};
use crate::batch::{self, Batch, ID_LETTERS, Item};
use crate::{Error, Result, output};
use nacre::draw::terminal::solution::counted;
use nacre::engine::solve::{SolutionReport, Solver, Task};
use nacre::formats::move_list;
use nacre::store::save::{self, Kind, Output};

#[derive(Serialize)]
struct Row {
    id: String,
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Solved(SolutionReport),
    /// A row that could not be read has a null result.
    Unread {
        result: (),
    },
}

#[derive(Default, Serialize)]
struct Totals {
    rows: Vec<Row>,
    wins: usize,
    no_wins: usize,
    unknown: usize,
    errors: usize,
    nodes: u64,
    time_ms: f64,
}

pub fn run(args: &Args, path: &Path) -> Result {
    let batch = Batch::read(path, &args.position.file, args.json)?;
    let puzzles = &batch.items;
    let solvers = args.solvers(&batch.rules(), args.engine.threads.min(puzzles.len()))?;
    let proofs = args.proof.as_deref().map(|folder| proof_files(args, folder, path, puzzles));
    let (proofs, task) = (proofs.transpose()?, args.task());
    let solve = |solver: &mut Solver, place: usize| {
        Row::new(solver, &puzzles[place], &task, proofs.as_ref().map(|files| &files[place]))
    };
    let mut totals = Totals::default();
    batch.print("id", &format!("result   plies {:>11} {:>10}  line", "nodes", "ms"))?;
    batch.run(solvers, &task.control, solve, |puzzle, row| {
        row.error.iter().for_each(|cause| batch.complain(puzzle, cause));
        batch.print(&row.id, &row.text())?;
        totals.add(row);
        Ok(())
    })?;
    if args.json { output::json(&totals) } else { output::print(totals.text()) }?;
    batch::conclude(totals.errors)
}

/// A file for each puzzle, named after its id in letters that every system takes, and no two alike.
fn proof_files(args: &Args, folder: &Path, input: &Path, puzzles: &[Item]) -> Result<Vec<Output>> {
    save::make_folder(folder).map_err(|cause| Error::in_file(folder, cause))?;
    let mut taken = HashSet::new();
    let file = |puzzle: &Item| {
        let safe =
            |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
        let name: String = puzzle.id.chars().take(ID_LETTERS).map(safe).collect();
        let is_first = taken.insert(name.to_lowercase());
        folder.join(if is_first {
            format!("{name}.sgf")
        } else {
            format!("{name}.{}.sgf", puzzle.line)
        })
    };
    puzzles.iter().map(file).map(|path| args.force.output(&path, Kind::Proof, &[input])).collect()
}

impl Row {
    fn new(solver: &mut Solver, puzzle: &Item, task: &Task, proof: Option<&Output>) -> Self {
        let (outcome, error) = match &puzzle.position {
            Ok(position) => {
                let solution = solver.solve(position, task);
                let error = proof.and_then(|file| save_proof(&solution, file).err());
                let report = SolutionReport::new(position, task, &solution);
                (Outcome::Solved(report), error.map(|cause| cause.to_string()))
            }
            Err(cause) => (Outcome::Unread { result: () }, Some(cause.clone())),
        };
        Self { id: puzzle.id.clone(), outcome, error }
    }

    fn text(&self) -> String {
        let Outcome::Solved(SolutionReport { result, kind, line, nodes, time_ms, .. }) =
            &self.outcome
        else {
            return "error".to_owned();
        };
        let result = kind.map_or(result.to_string(), |kind| format!("{result} {kind}"));
        let plies = if line.is_empty() { String::new() } else { line.len().to_string() };
        format!("{result:8} {plies:>5} {nodes:>11} {time_ms:>10.2}  {}", move_list::write(line))
    }
}

impl Totals {
    fn add(&mut self, row: Row) {
        self.errors += usize::from(row.error.is_some());
        if let Outcome::Solved(report) = &row.outcome {
            *match report.result {
                "win" => &mut self.wins,
                "no-win" => &mut self.no_wins,
                _ => &mut self.unknown,
            } += 1;
            self.nodes += report.nodes;
            self.time_ms += report.time_ms;
        }
        self.rows.push(row);
    }

    fn text(&self) -> String {
        let Self { rows, wins, no_wins, unknown, errors, nodes, time_ms } = self;
        let (puzzles, seconds) = (counted(rows.len(), "puzzle", "puzzles"), time_ms / 1000.0);
        let results = format!("{wins} win, {no_wins} no-win, {unknown} unknown, {errors} failed");
        format!("\nTotal: {puzzles}: {results}; {nodes} nodes in {seconds:.2} s\n")
    }
}

//! Forced wins, the defences to them, and their proofs.

use std::path::Path;
use std::time::Duration;

use nacre::engine::solve::Defences;
use nacre::formats::{proof, sgf};
use nacre::store::save::Kind;
use nacre::{Attack, Proof, Solver, Task, Verdict};
use pyo3::prelude::*;

use crate::args::{self, FilePath, Time};
use crate::errors::{self, FormatError};
use crate::job;
use crate::position::Position;
use crate::report::{self, Report};
use crate::turn::Turn;

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Looks for a forced win of the side to move, within `time` or `nodes`, or else 10 seconds.
///
/// `mode` is "vct", by continuous threats, or "vcf", by continuous fours. `shortest` goes on until
/// the win has as few threats as possible. With `proof=True` a win has its proof as SGF text, and
/// with a path the proof is also saved there.
#[pyfunction]
#[pyo3(signature = (
    position, *, time=None, nodes=None, mode="vct", max_threats=None, shortest=false, proof=None,
    force=false
))]
pub fn solve<'py>(
    py: Python<'py>,
    position: Position,
    time: Option<Time>,
    nodes: Option<i64>,
    mode: &str,
    max_threats: Option<i64>,
    shortest: bool,
    proof: Option<&Bound<'py, PyAny>>,
    force: bool,
) -> PyResult<Report<'py>> {
    let (position, mut task) = (position.plain(), task(time, nodes, mode, max_threats)?);
    let (wants_proof, output) = match proof.map(|given| given.extract().map_err(|_| given)) {
        None => (false, None),
        Some(Ok(wanted)) => (wanted, None),
        Some(Err(path)) => (true, Some(path.extract::<FilePath>()?.output(Kind::Proof, force)?)),
    };
    (task.shortest, task.proof) = (shortest, wants_proof);
    let solution = job::run(py, &task.control, || Solver::new().solve(position, &task))?;
    let text = solution.proof.as_ref().map(proof::write);
    if let (Some(output), Some(text)) = (output, &text) {
        output.write(text.as_bytes()).map_err(errors::unsaved)?;
    } else if wants_proof && text.is_none() && solution.verdict == Verdict::Win {
        let warning = format!("it has more than {} moves, and is left out", Proof::MAX_MOVES);
        errors::warn(py, Path::new("the proof"), &[warning])?;
    }
    let report = report::of(py, "Solution", &solution.json(position, &task))?;
    report.setattr("proof", text).map(|()| report)
}

/// Finds the opponent's forced win, and which moves stop it. The arguments are those of `solve`,
/// and `threads` is by default one for each core.
#[pyfunction]
#[pyo3(signature = (position, *, time=None, nodes=None, mode="vct", max_threats=None, threads=None))]
pub fn defences<'py>(
    py: Python<'py>,
    position: Position,
    time: Option<Time>,
    nodes: Option<i64>,
    mode: &str,
    max_threats: Option<i64>,
    threads: Option<i64>,
) -> PyResult<Report<'py>> {
    let (position, task) = (position.plain(), &task(time, nodes, mode, max_threats)?);
    let threads = args::threads(threads)?;
    let found = job::on_threads(py, &task.control, threads, || {
        let solver = |_| Solver::with_hash_size(Solver::DEFAULT_HASH_BYTES / threads);
        Defences::find(&mut (0..threads).map(solver).collect::<Vec<_>>(), position, task)
    })?;
    report::of(py, "Defences", &found.json(position, task))
}

/// Checks a proof by the rules alone. It is a file's path, or SGF text such as `Solution.proof`.
///
/// The result is true only if the proof is valid. Raises FormatError if it is no proof at all.
#[pyfunction]
pub fn verify<'py>(py: Python<'py>, proof: &Bound<'py, PyAny>) -> PyResult<Report<'py>> {
    let (name, text) = match proof.extract::<String>() {
        Ok(text) if text.trim_start().starts_with("(;") => ("the text".into(), Ok(text)),
        _ => {
            let path: FilePath = proof.extract()?;
            let _turn = Turn::take(py, &path)?;
            (path.0.clone(), sgf::read_text(path.existing()?))
        }
    };
    let checked = py.detach(|| {
        let proof = proof::read(&text?)?;
        Ok(proof.json(proof.verify().err().as_ref()))
    });
    let refusal = |cause: nacre::formats::FormatError| errors::in_file::<FormatError>(&name, cause);
    report::of(py, "Verification", &checked.map_err(refusal)?)
}

fn task(
    time: Option<Time>,
    nodes: Option<i64>,
    mode: &str,
    max_threats: Option<i64>,
) -> PyResult<Task> {
    let mut task = Task::default();
    task.attack = attack(mode)?;
    task.time = Time::limit(time, nodes.is_some(), USUAL_TIME);
    task.nodes = args::at_least("nodes", nodes, 1)?;
    task.max_threats = args::at_least("max_threats", max_threats, 0)?;
    Ok(task)
}

pub fn attack(mode: &str) -> PyResult<Attack> {
    let mut attacks = [Attack::Vcf, Attack::Vct].into_iter();
    let named = attacks.find(|attack| attack.name().eq_ignore_ascii_case(mode));
    named.ok_or_else(|| errors::value(format!("{mode:?} is not a mode (vcf or vct)")))
}

//! `nacre.puzzles`.

use nacre::analysis::puzzle::{self, PuzzleFinder, PuzzleOptions};
use nacre::game::ReplayError;
use pyo3::prelude::*;

use crate::errors::bad_move;
use crate::report::{self, Report};
use crate::{args, game, job, solve};

/// Finds the forced wins in a Game or an iterable of games, the missed ones first.
///
/// `mode` is "vct" or "vcf", and `nodes` limits the search of each position. A puzzle's `game` is
/// its game's place among those given, from 1.
#[pyfunction]
#[pyo3(signature = (games, *, mode="vct", nodes=None, missed_only=false))]
pub fn puzzles<'py>(
    py: Python<'py>,
    games: &Bound<'py, PyAny>,
    mode: &str,
    nodes: Option<i64>,
    missed_only: bool,
) -> PyResult<Vec<Report<'py>>> {
    let (records, mut options) = (game::records(games)?, PuzzleOptions::default());
    (options.attack, options.missed_only) = (solve::attack(mode)?, missed_only);
    options.nodes = args::at_least("nodes", nodes, 1)?.unwrap_or(options.nodes);
    let control = &options.control.clone();
    let found = job::run(py, control, || {
        let (mut finder, mut all) = (PuzzleFinder::new(options), Vec::new());
        for (number, record) in (1..).zip(&records).take_while(|_| !control.is_stopped()) {
            let mut found = finder.find(record)?;
            found.iter_mut().for_each(|puzzle| puzzle.game = Some(number));
            all.append(&mut found);
        }
        puzzle::arrange(&mut all);
        Ok::<_, ReplayError>(all)
    })?;
    found.map_err(bad_move)?.iter().map(|puzzle| report::of(py, "Puzzle", puzzle)).collect()
}

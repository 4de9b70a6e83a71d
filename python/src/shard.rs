//! `nacre.ShardWriter`.

use nacre::Rule;
use nacre::lab::batch::{Label, action, labelled_game};
use nacre::lab::train::game::Policy;
use nacre::lab::train::shard::{Header, ShardError, Writer};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::args::{BoardSize, FilePath, Named};
use crate::arrays;
use crate::errors::{self, FormatError};
use crate::position::Position;
use crate::turn::Turn;

/// Adds labelled games to a .games file, from which `nacre train fit` learns.
///
/// `seed`, `nodes` and `weights` are numbers that tell this run from others. A file of the same run
/// is continued, and any other file is refused. `len` counts the games in the file.
#[pyclass(module = "nacre")]
pub struct ShardWriter {
    path: FilePath,
    header: Header,
    /// None once it is closed.
    writer: Option<Writer>,
    games: u32,
}

#[pymethods]
impl ShardWriter {
    #[new]
    #[pyo3(signature = (path, rule, size, *, seed, nodes, weights))]
    fn new(
        py: Python<'_>,
        path: FilePath,
        rule: Named<Rule>,
        size: BoardSize,
        seed: u64,
        nodes: u64,
        weights: u64,
    ) -> PyResult<Self> {
        let (rule, size, lines) = (rule.0, size.0, Policy::MOST_MOVES as u8);
        let header = Header { rule, size, seed, nodes, weights, lines, slips: 0, branches: 0 };
        let _turn = Turn::take(py, &path)?;
        let (writer, games) = Writer::open(&path, header).map_err(|cause| match cause {
            ShardError::Io(cause) => errors::os(&path, &cause),
            ShardError::InUse => errors::in_file::<PyOSError>(&path, cause),
            _ => errors::in_file::<FormatError>(&path, cause),
        })?;
        Ok(Self { path, header, writer: Some(writer), games: games.len() as u32 })
    }

    /// Adds the game that led to a position. One that is not over counts as a draw.
    ///
    /// The labels are for the position before each of the game's last moves: the mover's expected
    /// score from 0 to 1, and a row with a probability for each action. Exactly 0 or 1 is a forced
    /// result. The moves before those are the opening.
    fn add(
        &mut self,
        position: Position,
        win_rates: &Bound<'_, PyAny>,
        policies: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let (end, Header { rule, size, .. }) = (position.plain(), self.header);
        if (end.rule(), end.size()) != (rule, size) {
            return Err(errors::value(format!("the file holds games of {rule} on {size}")));
        }
        let (moves, actions) = (win_rates.len()?, action::count(size));
        let win_rates = arrays::floats("win_rates", win_rates, &[moves])?;
        let policies = arrays::floats("policies", policies, &[moves, actions])?;
        let labels = win_rates.into_iter().zip(policies.chunks(actions));
        let labels: Vec<_> = labels.map(|(win_rate, policy)| Label { win_rate, policy }).collect();
        let game = labelled_game(self.games, end, &labels).map_err(errors::value)?;
        // After a failed write the file ends in a part of a game, which only opening it removes.
        let mut writer = self.writer.take().ok_or_else(|| errors::value("the file is closed"))?;
        writer.add(&game).map_err(|cause| errors::os(&self.path, &cause))?;
        (self.writer, self.games) = (Some(writer), self.games + 1);
        Ok(())
    }

    /// Lets other programs add to the file. Each game was written as it was added.
    fn close(&mut self) {
        self.writer = None;
    }

    fn __len__(&self) -> usize {
        self.games as usize
    }

    fn __enter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&mut self, _exception: &Bound<'_, PyAny>) {
        self.close();
    }
}

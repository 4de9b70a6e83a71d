//! `nacre.Batch`.

use nacre::lab::batch::{self, BatchError, FastPosition, action};
use nacre::{Color, Outcome, Rule, Size};
use numpy::Element;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;

use crate::args::{self, BoardSize, Named};
use crate::arrays::{self, Array};
use crate::errors::{self, bad_move};
use crate::position::{self, Position};

/// The action of a game that does not move.
const WAIT: i64 = -1;

/// Up to 8,192 games of one rule and size, which are stepped in one call.
///
/// They start from the empty board, and `batch[i] = position` gives one another start. `batch[i]`
/// is a copy of that game as a Position. The work is shared among `threads`, by default one for each
/// core, and no result depends on their number. `seed` decides `random_actions`.
#[pyclass(module = "nacre", sequence)]
pub struct Batch(batch::Batch);

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (games, rule=None, size=None, *, threads=None, seed=0))]
    fn new(
        py: Python<'_>,
        games: i64,
        rule: Option<Named<Rule>>,
        size: Option<BoardSize>,
        threads: Option<i64>,
        seed: u64,
    ) -> PyResult<Self> {
        let games = args::within("games", games, 1..=batch::Batch::MAX_GAMES as i64)?;
        let size = size.map_or_else(Size::default, |size| size.0);
        let start = nacre::Position::new(rule.unwrap_or_default().0, size);
        let threads = args::threads(threads)?;
        Ok(Self(py.detach(|| batch::Batch::new(&start, games, threads, seed))))
    }

    /// The rule of every game.
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rule().name()
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> [i32; 2] {
        position::sides(self.0.size())
    }

    /// Whether each game is over.
    #[getter]
    fn done<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.each(py, FastPosition::is_over)
    }

    /// For each game, 1 if Black is to move and -1 if White is.
    #[getter]
    fn to_move<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        self.each(py, |game| sign(game.plain().to_move()))
    }

    /// For each game, 1 if Black has won, -1 if White has, and else 0.
    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        self.each(py, |game| game.plain().outcome().and_then(Outcome::winner).map_or(0, sign))
    }

    /// Plays an action in each game. A game waits if its action is -1, or if it is over. A foul is
    /// accepted, and loses.
    ///
    /// Raises MoveError, and changes no game, if any of the actions cannot be played.
    fn step(&mut self, py: Python<'_>, actions: &Bound<'_, PyAny>) -> PyResult<()> {
        let action = |(game, number): (usize, i64)| match usize::try_from(number) {
            Err(_) if number == WAIT => Ok(None),
            Err(_) => Err(bad_move(format!("game {game}: the board has no action {number}"))),
            Ok(number) => Ok(Some(number)),
        };
        let numbers = arrays::integers("actions", actions, self.__len__())?;
        let actions = numbers.into_iter().enumerate().map(action).collect::<PyResult<Vec<_>>>()?;
        py.detach(|| self.0.step(&actions)).map_err(refused)
    }

    /// Takes back that many moves of each game, no further than to its start.
    fn undo(&mut self, py: Python<'_>, counts: &Bound<'_, PyAny>) -> PyResult<()> {
        let counts = arrays::integers("counts", counts, self.__len__())?.into_iter();
        let counts = counts.map(|count| args::within("a count", count, 0..=i64::MAX));
        let counts = counts.collect::<PyResult<Vec<_>>>()?;
        py.detach(|| self.0.undo(&counts)).map_err(refused)
    }

    /// Takes games back to their starts: all of them, or those that the booleans `which` choose.
    #[pyo3(signature = (which=None))]
    fn reset(&mut self, py: Python<'_>, which: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let games = self.__len__();
        let which =
            which.map_or(Ok(vec![true; games]), |it| arrays::booleans("which", it, games))?;
        py.detach(|| self.0.reset(&which)).map_err(refused)
    }

    /// Each game's `Position.planes`, of the shape (games, planes, rows, columns).
    #[pyo3(signature = (*, threats=false))]
    fn planes<'py>(&mut self, py: Python<'py>, threats: bool) -> PyResult<Array<'py, u8>> {
        let (planes, [count, rows, columns]) = position::planes_of(self.0.size(), threats);
        arrays::of(py, py.detach(|| self.0.planes(planes)), &[self.__len__(), count, rows, columns])
    }

    /// Each game's `Position.legal_mask`, of the shape (games, actions).
    fn legal_masks<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.by_action(py, batch::Batch::masks)
    }

    /// As `legal_masks`, but only the actions that a tree search need try: the move of a quick win,
    /// or else the blocks of a five, or else all the legal ones.
    fn candidates<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        self.by_action(py, batch::Batch::candidates)
    }

    /// Whether each game's mover wins within five plies, as far as that shows without a search.
    fn quick_wins<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        arrays::of(py, py.detach(|| self.0.quick_wins()), &[self.__len__()])
    }

    /// A legal action for each game, drawn evenly, or -1 if the game is over.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let actions = py.detach(|| self.0.random_actions()).into_iter();
        let numbers = actions.map(|action| action.map_or(WAIT, |action| action as i64));
        arrays::of(py, numbers.collect(), &[self.__len__()])
    }

    fn __len__(&self) -> usize {
        self.0.games().len()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Position> {
        Ok(self.0.games()[self.place(index)?].plain().clone().into())
    }

    fn __setitem__(&mut self, index: isize, start: Position) -> PyResult<()> {
        self.0.set(self.place(index)?, start.plain()).map_err(refused)
    }

    fn __delitem__(&self, _index: isize) -> PyResult<()> {
        Err(PyTypeError::new_err("a batch has a fixed number of games"))
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} games, {} on {}>", self.__len__(), self.0.rule(), self.0.size())
    }
}

impl Batch {
    fn place(&self, index: isize) -> PyResult<usize> {
        let games = self.__len__();
        let place = if index < 0 { games.checked_add_signed(index) } else { Some(index as usize) };
        let missing = || PyIndexError::new_err(format!("the batch has only {games} games"));
        place.filter(|&place| place < games).ok_or_else(missing)
    }

    fn each<'py, T: Element>(
        &self,
        py: Python<'py>,
        fact: impl Fn(&FastPosition) -> T,
    ) -> PyResult<Array<'py, T>> {
        arrays::of(py, self.0.games().iter().map(fact).collect(), &[self.__len__()])
    }

    fn by_action<'py>(
        &mut self,
        py: Python<'py>,
        masks: fn(&mut batch::Batch) -> Vec<bool>,
    ) -> PyResult<Array<'py, bool>> {
        let shape = [self.__len__(), action::count(self.0.size())];
        arrays::of(py, py.detach(|| masks(&mut self.0)), &shape)
    }
}

fn sign(color: Color) -> i8 {
    if color == Color::Black { 1 } else { -1 }
}

fn refused(error: BatchError) -> PyErr {
    match error {
        BatchError::Length { .. } | BatchError::OtherGame(..) => errors::value(error),
        _ => bad_move(error),
    }
}

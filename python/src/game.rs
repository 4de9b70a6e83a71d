//! `nacre.Game`.

use std::path::Path;

use nacre::formats::{self, Format, ReadOptions, sgf};
use nacre::game::{GameResult, NodeId};
use nacre::store::archive::Winner;
use nacre::{Color, Record};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::args::{self, Named};
use crate::errors::{FormatError, bad_move};
use crate::moves;
use crate::position::{self, Position};

/// A game with its players and its result, as `read` gives it and `write` takes it.
///
/// A game from a file also keeps its variations and marks, for `write`. Texts that are unknown are
/// empty.
#[pyclass(module = "nacre", frozen, eq)]
#[derive(PartialEq)]
pub struct Game(pub Record);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (position, *, black="", white="", result=None, date="", event=""))]
    fn new(
        position: Position,
        black: &str,
        white: &str,
        result: Option<Named<Winner>>,
        date: &str,
        event: &str,
    ) -> PyResult<Self> {
        let mut record = Record::from_position(position.plain());
        record.players.0 = [black, white].map(str::to_owned);
        record.result = result.map(|it| it.0).or(Winner::of(&record)).map(|winner| match winner {
            Winner::Black => GameResult::Win(Color::Black),
            Winner::White => GameResult::Win(Color::White),
            Winner::Draw => GameResult::Draw,
        });
        for (property, text) in [("DT", date), ("EV", event)] {
            if !text.is_empty() {
                record.notes_mut(NodeId::ROOT).add(property, text);
            }
        }
        Ok(Self(record))
    }

    /// The name of Black's player.
    #[getter]
    fn black(&self) -> &str {
        &self.0.players[Color::Black]
    }

    /// The name of White's player.
    #[getter]
    fn white(&self) -> &str {
        &self.0.players[Color::White]
    }

    /// "black", "white", "draw" or None: what the record states, or else what the board shows.
    #[getter]
    fn result(&self) -> Option<String> {
        Winner::of(&self.0).map(|winner| winner.to_string())
    }

    /// When it was played, such as "2026-01-02".
    #[getter]
    fn date(&self) -> &str {
        self.0.notes(NodeId::ROOT).get("DT").unwrap_or_default()
    }

    /// The tournament.
    #[getter]
    fn event(&self) -> &str {
        self.0.notes(NodeId::ROOT).get("EV").unwrap_or_default()
    }

    /// The rule's name.
    #[getter]
    fn rule(&self) -> &'static str {
        self.0.rule.name()
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> [i32; 2] {
        position::sides(self.0.size)
    }

    /// The moves of the main line.
    #[getter]
    fn moves(&self) -> Vec<String> {
        moves::names(self.0.moves())
    }

    /// The comment on the game, and then the one on each move.
    #[getter]
    fn comments(&self) -> Vec<&str> {
        let nodes = std::iter::once(NodeId::ROOT).chain(self.0.main_line());
        nodes.map(|node| self.0.notes(node).comment.as_str()).collect()
    }

    /// The position after that many moves, or at the end.
    #[pyo3(signature = (r#move=None))]
    fn position(&self, r#move: Option<i64>) -> PyResult<Position> {
        let mut positions = self.positions()?;
        let last = positions.len() as i64 - 1;
        Ok(positions.swap_remove(args::within("move", r#move.unwrap_or(last), 0..=last)?))
    }

    /// The position before the first move, and after each.
    fn positions(&self) -> PyResult<Vec<Position>> {
        Ok(self.0.positions().map_err(bad_move)?.into_iter().map(Position::from).collect())
    }

    /// The whole game as SGF text.
    fn sgf(&self) -> String {
        sgf::write(&self.0)
    }

    /// Unpickles a game.
    #[staticmethod]
    fn _of_sgf(text: &str) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.format = Some(Format::Sgf);
        let file = formats::read(text.as_bytes(), Path::new(""), &options);
        let record = file.and_then(|mut file| file.games.swap_remove(0));
        record.map(Self).map_err(|cause| FormatError::new_err(cause.to_string()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("_of_sgf")?, (self.sgf(),)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (black, white, moves) = (self.black(), self.white(), self.0.main_line().count());
        let result = self.result().unwrap_or_else(|| "unknown".to_owned());
        format!("<Game {black:?} against {white:?}, {moves} moves, result {result}>")
    }
}

/// The record of a Game, or of the moves that led to a Position.
pub fn record(given: &Bound<'_, PyAny>) -> PyResult<Record> {
    match given.cast::<Position>() {
        Ok(position) => Ok(Record::from_position(position.try_borrow()?.plain())),
        Err(_) => Ok(given.cast::<Game>()?.get().0.clone()),
    }
}

/// The records of one such, or of an iterable of them.
pub fn records(given: &Bound<'_, PyAny>) -> PyResult<Vec<Record>> {
    record(given).map(|one| vec![one]).or_else(|_| args::each(given, |item| record(&item)))
}

//! Moves and points, to and from Python.

use nacre::formats::move_list;
use nacre::lab::batch::action;
use nacre::{Move, Point, Size};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyString};

use crate::args;
use crate::errors::bad_move;

const SIDE: usize = Size::MAX_SIDE as usize;
/// A stone on every point, with passes between them and at the end.
const LONGEST_GAME: usize = 2 * SIDE * SIDE + 2;

/// A move's name or its action.
pub fn one(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Move> {
    if given.is_instance_of::<PyString>() {
        let text: PyBackedStr = given.extract()?;
        return match text.parse::<Point>() {
            Ok(point) => Ok(point.into()),
            Err(cause) => match move_list::parse(&text).as_deref() {
                Ok(&[played]) => Ok(played),
                _ => Err(bad_move(cause)),
            },
        };
    }
    match given.extract::<i64>() {
        Ok(number) if !given.is_instance_of::<PyBool>() => of_action(number, size),
        _ => Err(PyTypeError::new_err(format!(
            "a move is a name such as \"h8\" or the number of an action, not this {}",
            given.get_type().name()?
        ))),
    }
}

pub fn of_action(number: i64, size: Size) -> PyResult<Move> {
    let played = usize::try_from(number).ok().and_then(|number| action::to_move(size, number));
    played.ok_or_else(|| bad_move(format!("the board has no action {number}")))
}

/// A move list as text, or any iterable of moves.
pub fn many(given: Option<&Bound<'_, PyAny>>, size: Size) -> PyResult<Vec<Move>> {
    let Some(given) = given else { return Ok(Vec::new()) };
    if given.is_instance_of::<PyString>() {
        return move_list::parse(&given.extract::<PyBackedStr>()?).map_err(bad_move);
    } else if given.is_instance_of::<PyBytes>() {
        return Err(PyTypeError::new_err("moves are text, not bytes"));
    }
    let mut count = 0;
    args::each(given, |item| {
        count += 1;
        if count > LONGEST_GAME {
            return Err(bad_move("there are more moves than any game has"));
        }
        one(&item, size)
    })
}

/// As [`many`], with no pass.
pub fn points(given: Option<&Bound<'_, PyAny>>, size: Size) -> PyResult<Vec<Point>> {
    let point = |played: Move| played.point().ok_or_else(|| bad_move("a pass is not a point"));
    many(given, size)?.into_iter().map(point).collect()
}

/// The name of a move that is on the board. The strings are made once, as a list of the legal
/// moves would else spend most of its time on them.
pub fn name<'py>(py: Python<'py>, played: Move) -> &'py Bound<'py, PyString> {
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let names = NAMES.get_or_init(py, || {
        let points = (0..SIDE * SIDE).map(|at| Point::new((at % SIDE) as i32, (at / SIDE) as i32));
        let moves = points.map(Move::from).chain([Move::Pass]);
        moves.map(|played| PyString::intern(py, &played.to_string()).unbind()).collect()
    });
    let place = |point: Point| point.row() as usize * SIDE + point.column() as usize;
    names[played.point().map_or(SIDE * SIDE, place)].bind(py)
}

pub fn names(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    moves.into_iter().map(|played| played.to_string()).collect()
}

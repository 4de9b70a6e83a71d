//! `nacre.Position`.

use nacre::draw::terminal::{Diagram, Look, Summary};
use nacre::draw::{self, Figure, PictureStyle};
use nacre::formats::move_list;
use nacre::game::{ByColor, CanonicalOpening, Replay, SetUp};
use nacre::lab::batch::{FastPosition, Planes, action};
use nacre::{Color, Move, MoveError, Point, Record, Rule, Size};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::args::{self, BoardSize, Named};
use crate::arrays::{self, Array};
use crate::errors::{self, bad_move};
use crate::moves;
use crate::report::{self, Report};

/// A game in progress, and its referee.
///
/// `moves` is a move list such as "h8 i9 j10", an opening's name such as "kagetsu", or an iterable
/// of moves. `black` and `white` set up stones before them, and `to_move` says who then starts.
/// The rule is freestyle and the size 15, unless they are given or an opening's name implies renju.
///
/// Positions are equal if they have the same rule, stones, side to move and result, whatever the
/// order of their moves.
#[pyclass(module = "nacre", from_py_object, eq)]
#[derive(Clone)]
pub struct Position(FastPosition);

impl From<nacre::Position> for Position {
    fn from(plain: nacre::Position) -> Self {
        Self(plain.into())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &nacre::Position| (it.rule(), it.to_move(), it.outcome());
        self.plain().grid() == other.plain().grid() && facts(self.plain()) == facts(other.plain())
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (moves=None, rule=None, size=None, black=None, white=None, to_move=None))]
    fn new(
        moves: Option<&Bound<'_, PyAny>>,
        rule: Option<Named<Rule>>,
        size: Option<BoardSize>,
        black: Option<&Bound<'_, PyAny>>,
        white: Option<&Bound<'_, PyAny>>,
        to_move: Option<Named<Color>>,
    ) -> PyResult<Self> {
        let size = size.map_or_else(Size::default, |size| size.0);
        let mut record = match moves.filter(|it| it.is_instance_of::<PyString>()) {
            Some(text) => typed(&text.extract::<String>()?, size)?,
            None => Record::from_moves(Rule::default(), size, moves::many(moves, size)?),
        };
        record.rule = rule.map_or(record.rule, |rule| rule.0);
        let stones = ByColor([moves::points(black, size)?, moves::points(white, size)?]);
        record.set_up = SetUp::by_count(stones);
        record.set_up.to_move = to_move.map_or(record.set_up.to_move, |color| color.0);
        let Replay { position, .. } = record.replay(record.end()).map_err(bad_move)?;
        Ok(position.into())
    }

    /// "freestyle", "standard", "renju", "caro" or "caro-overline".
    #[getter]
    fn rule(&self) -> &'static str {
        self.plain().rule().name()
    }

    /// The board's width and height.
    #[getter]
    fn size(&self) -> [i32; 2] {
        sides(self.plain().size())
    }

    /// "black" or "white".
    #[getter]
    fn to_move(&self) -> String {
        self.plain().to_move().to_string()
    }

    /// "black", "white" or "draw", or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<String> {
        let winner = self.plain().outcome()?.winner();
        Some(winner.map_or_else(|| "draw".to_owned(), |winner| winner.to_string()))
    }

    /// The moves since the empty board or the set-up.
    #[getter]
    fn moves(&self) -> Vec<String> {
        moves::names(self.plain().moves())
    }

    /// Black's stones.
    #[getter]
    fn black(&self) -> Vec<String> {
        moves::names(self.plain().stones(Color::Black))
    }

    /// White's stones.
    #[getter]
    fn white(&self) -> Vec<String> {
        moves::names(self.plain().stones(Color::White))
    }

    /// Makes a move: a point, "pass" or an action. A foul is accepted, and loses.
    ///
    /// Raises MoveError if the point is taken or off the board, or the game is over.
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        let played = moves::one(r#move, self.plain().size())?;
        self.0.play(played).map_err(bad_move)
    }

    /// Takes back the last move and returns it. Raises MoveError if there is none.
    fn undo(&mut self) -> PyResult<String> {
        let last = self.0.undo().ok_or_else(|| bad_move("there is no move to take back"))?;
        Ok(last.to_string())
    }

    /// Maps each point that is forbidden to Black, whoever is to move, to "overline",
    /// "double-four" or "double-three".
    fn fouls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fouls = PyDict::new(py);
        for (point, foul) in self.plain().fouls() {
            fouls.set_item(point.to_string(), foul.to_string())?;
        }
        Ok(fouls)
    }

    /// The empty points that are no foul for the side to move, in the order of their actions.
    ///
    /// If Black has only fouls left it is ["pass"], and in a finished game it is empty.
    fn legal_moves<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (size, mask) = (self.plain().size(), self.mask());
        let mut legal = Vec::with_capacity(mask.len());
        for (row, points) in (0..).zip(mask.chunks_exact(size.width() as usize)) {
            let columns = (0..).zip(points).filter(|(_, is_legal)| **is_legal);
            legal.extend(columns.map(|(column, _)| Move::from(Point::new(column, row))));
        }
        legal.extend(mask[action::pass(size)].then_some(Move::Pass));
        PyList::new(py, legal.into_iter().map(|played| moves::name(py, played)))
    }

    /// The legal moves as an array of booleans, one for each action.
    fn legal_mask<'py>(&mut self, py: Python<'py>) -> PyResult<Array<'py, bool>> {
        arrays::of(py, self.mask(), &[action::count(self.plain().size())])
    }

    /// The position as uint8 zeros and ones, of the shape (planes, rows, columns), with a1 at [0, 0].
    ///
    /// The five planes are the mover's stones, the opponent's stones, all ones if Black is to move,
    /// Black's fouls, and the last move. `threats` adds six for the mover and six for the opponent:
    /// the points that make a three, a double three, a four, a four-three, an open or double four,
    /// and a five.
    #[pyo3(signature = (*, threats=false))]
    fn planes<'py>(&mut self, py: Python<'py>, threats: bool) -> PyResult<Array<'py, u8>> {
        let (planes, shape) = planes_of(self.plain().size(), threats);
        let mut values = vec![0; shape.iter().product()];
        self.0.write_planes(planes, &mut values);
        arrays::of(py, values, &shape)
    }

    /// A move's action: row * width + column, from 0 at a1. The last action is the pass.
    fn action_of(&self, r#move: &Bound<'_, PyAny>) -> PyResult<usize> {
        let played = moves::one(r#move, self.plain().size())?;
        match played.point().filter(|&point| !self.plain().size().contains(point)) {
            Some(point) => Err(bad_move(MoveError::OffBoard(point))),
            None => Ok(action::of_move(self.plain().size(), played).expect("it is on the board")),
        }
    }

    /// The move that an action stands for.
    fn move_of(&self, action: i64) -> PyResult<String> {
        Ok(moves::of_action(action, self.plain().size())?.to_string())
    }

    /// What `nacre show --json` prints, with the opening's name and each side's fours and threes.
    fn describe<'py>(&self, py: Python<'py>) -> PyResult<Report<'py>> {
        report::of(py, "Description", &self.plain().json())
    }

    /// A diagram as SVG text, in the style "wood" or "print".
    #[pyo3(signature = (*, style="wood", numbers=true))]
    fn svg(&self, style: &str, numbers: bool) -> PyResult<String> {
        Ok(draw::svg(&self.figure(numbers), picture_style(style)?))
    }

    /// A diagram as a PNG file's bytes, with `scale` times 40 pixels from line to line.
    #[pyo3(signature = (*, style="wood", numbers=true, scale=2))]
    fn png(&self, style: &str, numbers: bool, scale: i64) -> PyResult<Vec<u8>> {
        let (style, scale) = (picture_style(style)?, args::within("scale", scale, 1..=8)?);
        Ok(draw::png(&self.figure(numbers), style, scale))
    }

    /// An independent copy, with the same moves to take back.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let SetUp { stones, to_move } = Record::from_position(self.plain()).set_up;
        let [black, white] = stones.0.map(moves::names);
        let args = (self.moves(), self.rule(), self.size(), black, white, to_move.to_string());
        (py.get_type::<Self>(), args, (self.plain().outcome().is_none(),)).into_pyobject(py)
    }

    /// Restores a game that went on after a foul, which its moves alone would end.
    fn __setstate__(&mut self, state: (bool,)) {
        if state.0 {
            self.0.lapse_foul();
        }
    }

    fn __repr__(&self) -> String {
        let (record, [width, height]) = (Record::from_position(self.plain()), self.size());
        let size = if width == height { width.to_string() } else { format!("({width}, {height})") };
        let (moves, rule) = (move_list::write(self.plain().moves()), self.rule());
        let mut text = format!("Position('{moves}', rule='{rule}', size={size}");
        if record.set_up != SetUp::default() {
            let ([black, white], first) = (record.set_up.stones.0, record.set_up.to_move);
            let [black, white] = [black, white].map(move_list::write);
            text += &format!(", black='{black}', white='{white}', to_move='{first}'");
        }
        text + ")"
    }

    fn __str__(&self) -> String {
        let (position, look) = (self.plain(), Look::Plain);
        let text = format!("{}\n{}", Diagram::new(position, look), Summary::new(position, look));
        anstream::adapter::strip_str(text.trim_end()).to_string()
    }

    /// A notebook draws this.
    fn _repr_svg_(&self) -> String {
        draw::svg(&self.figure(true), PictureStyle::Wood)
    }
}

impl Position {
    pub fn plain(&self) -> &nacre::Position {
        self.0.plain()
    }

    fn mask(&mut self) -> Vec<bool> {
        let mut mask = vec![false; action::count(self.plain().size())];
        self.0.write_mask(&mut mask);
        mask
    }

    fn figure(&self, has_numbers: bool) -> Figure {
        Figure::new(self.plain()).numbered(if has_numbers { self.plain().moves() } else { &[] }, 1)
    }
}

/// A move list, which may begin with an opening's name.
fn typed(text: &str, size: Size) -> PyResult<Record> {
    let opening = CanonicalOpening::expand(text, size).map_err(bad_move)?;
    let mut record =
        move_list::parse_game(opening.as_deref().unwrap_or(text), size).map_err(bad_move)?;
    record.rule = if opening.is_some() { Rule::Renju } else { Rule::default() };
    Ok(record)
}

fn picture_style(name: &str) -> PyResult<PictureStyle> {
    match name {
        "wood" => Ok(PictureStyle::Wood),
        "print" => Ok(PictureStyle::Print),
        _ => Err(errors::value(format!("{name:?} is not a style (wood or print)"))),
    }
}

pub fn sides(size: Size) -> [i32; 2] {
    [size.width(), size.height()]
}

/// The planes that were asked for, and their shape.
pub fn planes_of(size: Size, has_threats: bool) -> (Planes, [usize; 3]) {
    let planes = if has_threats { Planes::WithThreats } else { Planes::Basic };
    (planes, [planes.count(), size.height() as usize, size.width() as usize])
}

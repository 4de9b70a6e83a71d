//! All that the arbiter and the interfaces know of a game in progress, whatever its rules.

use super::EnginePlayer;
#[cfg(feature = "diagrams")]
use crate::draw::Figure;
use crate::engine::{Request, Score};
use crate::game::procedure::{self, Course};
use crate::game::{GameResult, ParseError, Point, sister};

/// A player's place, from 0 for the one who begins. A swap changes a seat's colour.
pub type Seat = usize;

pub trait Playable: Send {
    /// The rule and the board.
    fn title(&self) -> String;

    /// A further line about the game, such as the name of its opening.
    fn subtitle(&self) -> Option<String>;

    /// The colour that each seat now has.
    fn colors(&self) -> Vec<sister::Color>;

    fn state(&self) -> State;

    /// Who is to act, unless the game is over.
    fn actor(&self) -> Option<Seat> {
        match self.state() {
            State::Turn(prompt) => Some(prompt.seat),
            State::Over(_) => None,
        }
    }

    #[cfg(feature = "diagrams")]
    fn figure(&self) -> Figure;

    /// The moves so far, as a move list has them.
    fn moves(&self) -> Vec<String>;

    /// The opening procedure as far as it has come, if the game has one.
    fn course(&self) -> Option<&Course> {
        None
    }

    /// How many games make a match, if the rules say.
    fn rounds(&self) -> Option<usize> {
        None
    }

    fn notation(&self) -> Notation {
        Notation::Letters
    }

    /// Acts for the seat whose turn it is, in a game that is not over. It says what that player did
    /// ("played h8"), or why it is refused, and then nothing has changed.
    fn act(&mut self, action: Action) -> Result<String, String>;

    /// Takes back the last move or decision, if there is one.
    fn undo(&mut self) -> bool;

    /// What the engine would do now, in a game that is not over.
    fn think(&self, player: &mut EnginePlayer, request: &Request) -> Advice;

    fn sgf(&self, header: &Header) -> String;

    fn duplicate(&self) -> Box<dyn Playable>;
}

pub enum State {
    Turn(Prompt),
    Over(Ending),
}

/// What may be done now, and by whom.
pub struct Prompt {
    pub seat: Seat,
    /// What follows the player's name: "to move".
    pub task: String,
    /// What may be done besides placing a stone or passing.
    pub choices: Vec<Action>,
    /// Where a stone may go, if the rules narrow that.
    pub zone: Vec<Point>,
}

impl Prompt {
    pub fn new(seat: Seat, task: impl Into<String>) -> Self {
        Self { seat, task: task.into(), choices: Vec::new(), zone: Vec::new() }
    }
}

pub struct Ending {
    pub winner: Option<Seat>,
    pub reason: String,
}

/// One step of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays, offers or keeps a stone there, as the game calls for.
    Place(Point),
    /// A whole turn of two stones.
    Pair(Point, Point),
    Pass,
    /// Claims that Black's last move was a foul.
    Claim,
    /// Announces a red stone for this turn.
    Red,
    /// Does without the red stone after all.
    NoRed,
    /// A step of an opening procedure.
    Opening(procedure::Action),
}

impl Action {
    /// As it is typed.
    pub fn word(self, notation: Notation) -> String {
        match self {
            Self::Place(point) => notation.write(point),
            Self::Pair(one, other) => format!("{}+{}", notation.write(one), notation.write(other)),
            Self::Pass => "pass".into(),
            Self::Claim => "claim".into(),
            Self::Red => "red".into(),
            Self::NoRed => "no-red".into(),
            Self::Opening(step) => step.to_string(),
        }
    }

    pub fn points(self) -> Vec<Point> {
        match self {
            Self::Place(point) => vec![point],
            Self::Pair(one, other) => vec![one, other],
            Self::Opening(step) => step.point().into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The refusal of an action that the game has no use for at this point.
    pub fn out_of_place(self, notation: Notation) -> String {
        format!("{}: that cannot be done now", self.word(notation))
    }
}

/// How points are typed and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Letters,
    /// The signed pairs of the unbounded board.
    Numbers,
}

impl Notation {
    pub fn write(self, point: Point) -> String {
        match self {
            Self::Letters => point.to_string(),
            Self::Numbers => sister::Game::Unbounded.write_point(point),
        }
    }

    pub fn parse(self, text: &str) -> Result<Point, ParseError> {
        match self {
            Self::Letters => text.parse(),
            Self::Numbers => sister::Game::Unbounded.parse_point(text),
        }
    }
}

/// The engine's choice. There is at least one action.
pub struct Advice {
    pub actions: Vec<Action>,
    /// For the player who acts, if the search gave one.
    pub score: Option<Score>,
}

impl Advice {
    /// Whether Nacre takes a draw from the player who was advised.
    pub fn merits_draw(&self) -> bool {
        const DRAWISH: f64 = 0.45;
        self.score.is_some_and(|score| score.win_rate() >= DRAWISH)
    }
}

/// What a saved game says besides its moves.
pub struct Header {
    /// By seat.
    pub names: Vec<String>,
    pub result: Option<GameResult>,
    /// The value of [`Terms::PROPERTY`](super::Terms::PROPERTY).
    pub terms: String,
}

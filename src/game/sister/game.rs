//! Which game is played, on what board, and how its points are written.

use std::fmt;
use std::str::FromStr;

use super::{Color, Turn};
use crate::game::{ParseError, Point, Rule, Size};

/// Which sister game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// White adds one red stone to move 6.
    RedBasic,
    /// White and Black take turns to hold a red stone, which they may add to any move.
    RedAdvanced,
    /// Black, White and Red play in turn.
    ThreePlayer,
    /// Two stones a turn after the first, and six in a row wins.
    Connect6,
    /// Five in a row on a board with no edge.
    Unbounded,
}

impl Game {
    /// Every sister game.
    #[doc(hidden)]
    pub const ALL: [Self; 5] =
        [Self::RedBasic, Self::RedAdvanced, Self::ThreePlayer, Self::Connect6, Self::Unbounded];

    /// Its name, as `--rule` takes it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::RedBasic => "red-basic",
            Self::RedAdvanced => "red-advanced",
            Self::ThreePlayer => "three-player",
            Self::Connect6 => "connect6",
            Self::Unbounded => "unbounded",
        }
    }

    /// The players, in the order of play.
    pub fn seats(self) -> &'static [Color] {
        if self == Self::ThreePlayer { &Color::ALL } else { &Color::ALL[..2] }
    }

    /// Who moves after that player.
    pub fn after(self, color: Color) -> Color {
        match color {
            Color::Black => Color::White,
            Color::White if self == Self::ThreePlayer => Color::Red,
            _ => Color::Black,
        }
    }

    /// The shortest run that wins.
    pub const fn run(self) -> usize {
        if matches!(self, Self::Connect6) { 6 } else { 5 }
    }

    /// Whether red stones are blockers that belong to nobody.
    pub const fn has_reds(self) -> bool {
        matches!(self, Self::RedBasic | Self::RedAdvanced)
    }

    /// `j10`, or on the unbounded board `-1,2`.
    pub fn write_point(self, point: Point) -> String {
        match self {
            Self::Unbounded => format!("{},{}", point.column(), point.row()),
            _ => point.to_string(),
        }
    }

    /// Points in this game's notation.
    pub fn write_points(self, points: impl IntoIterator<Item = Point>) -> Vec<String> {
        points.into_iter().map(|point| self.write_point(point)).collect()
    }

    /// The moves of a list. A red stone belongs to its move, as in `j10+k11`, and each stone of
    /// Connect6 is a move.
    pub fn write_moves(self, turns: &[Turn]) -> Vec<String> {
        let moves = |turn: &Turn| {
            let points = self.write_points(turn.points());
            if self.has_reds() { vec![points.join("+")] } else { points }
        };
        turns.iter().flat_map(moves).collect()
    }

    /// Reads a point in this game's notation.
    pub fn parse_point(self, text: &str) -> Result<Point, ParseError> {
        if self != Self::Unbounded {
            return text.parse();
        }
        let parse = || {
            let (x, y) = text.split_once(',')?;
            let point = Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?);
            is_within_reach(point).then_some(point)
        };
        let expected = "a point (such as -1,2, with each number within a billion of zero)";
        parse().ok_or_else(|| ParseError::new(text, expected))
    }
}

/// Coordinates stop where sums of them could overflow, further out than play can go.
fn is_within_reach(point: Point) -> bool {
    [point.column(), point.row()].iter().all(|at| at.unsigned_abs() <= 1_000_000_000)
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value of `--rule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum AnyRule {
    /// Gomoku, renju or caro.
    Main(Rule),
    /// A sister game.
    Sister(Game),
}

impl fmt::Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Main(rule) => rule.fmt(f),
            Self::Sister(game) => game.fmt(f),
        }
    }
}

impl FromStr for AnyRule {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let expected = "a rule (freestyle, standard, renju, caro, caro-overline, red-basic, \
                        red-advanced, three-player, connect6 or unbounded)";
        match Game::ALL.into_iter().find(|game| text.trim().eq_ignore_ascii_case(game.name())) {
            Some(game) => Ok(Self::Sister(game)),
            None => text.parse().map(Self::Main).map_err(|_| ParseError::new(text, expected)),
        }
    }
}

/// A game with all that its players agree on beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    game: Game,
    size: Option<Size>,
    reds: usize,
}

/// Why a size or a number of red stones does not fit a game.
#[allow(missing_docs, reason = "each message says it")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    #[error("the unbounded board has no size")]
    Sized,
    #[error("red-basic has one red stone; red-advanced has 1, 3 or 5")]
    BasicReds,
    #[error("red-advanced has 1, 3 or 5 red stones, not {0}")]
    AdvancedReds(usize),
    #[error("only red-basic and red-advanced have a number of red stones")]
    NoReds,
}

impl Rules {
    /// What is not given takes the game's default.
    pub fn new(game: Game, size: Option<Size>, reds: Option<usize>) -> Result<Self, RulesError> {
        let usual = Self::from(game);
        match (game, reds) {
            (Game::Unbounded, _) if size.is_some() => Err(RulesError::Sized),
            (_, None) | (Game::RedBasic, Some(1)) | (Game::RedAdvanced, Some(1 | 3 | 5)) => {
                Ok(Self { game, size: size.or(usual.size), reds: reds.unwrap_or(usual.reds) })
            }
            (Game::RedBasic, _) => Err(RulesError::BasicReds),
            (Game::RedAdvanced, Some(reds)) => Err(RulesError::AdvancedReds(reds)),
            _ => Err(RulesError::NoReds),
        }
    }

    /// Which game it is.
    pub const fn game(self) -> Game {
        self.game
    }

    /// None for the unbounded board.
    pub const fn size(self) -> Option<Size> {
        self.size
    }

    /// The blocking stones of a whole game.
    pub const fn reds(self) -> usize {
        self.reds
    }

    /// Whether the point lies on the board.
    pub fn contains(self, point: Point) -> bool {
        self.size.map_or_else(|| is_within_reach(point), |size| size.contains(point))
    }

    /// The middle point, which is `0,0` on the unbounded board.
    pub fn centre(self) -> Point {
        self.size.map_or(Point::new(0, 0), Size::centre)
    }
}

impl From<Game> for Rules {
    fn from(game: Game) -> Self {
        let reds = match game {
            Game::RedBasic => 1,
            Game::RedAdvanced => 5,
            _ => 0,
        };
        Self { game, size: Size::new(19, 19).filter(|_| game != Game::Unbounded), reds }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.game)?;
        if let Some(size) = self.size {
            write!(f, ", {size}")?;
        }
        match (self.game, self.reds) {
            (Game::RedAdvanced, 1) => write!(f, ", 1 red stone"),
            (Game::RedAdvanced, reds) => write!(f, ", {reds} red stones"),
            _ => Ok(()),
        }
    }
}

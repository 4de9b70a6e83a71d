//! What a record says besides its moves.

use crate::game::{ByColor, Color, Point, Position};

/// The stones that stand before the first move, and who makes that move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetUp {
    /// Each player's stones.
    pub stones: ByColor<Vec<Point>>,
    /// Who makes the first move.
    pub to_move: Color,
}

impl SetUp {
    /// A position's stones and its side to move.
    pub fn of(position: &Position) -> Self {
        let stones = ByColor::from_fn(|color| position.stones(color).collect());
        Self { stones, to_move: position.to_move() }
    }

    /// For when nothing says who moves: White does if Black has more stones.
    pub fn by_count(stones: ByColor<Vec<Point>>) -> Self {
        let black_leads = stones[Color::Black].len() > stones[Color::White].len();
        Self { stones, to_move: if black_leads { Color::White } else { Color::Black } }
    }
}

/// The empty board, with Black to move.
impl Default for SetUp {
    fn default() -> Self {
        Self::by_count(ByColor::default())
    }
}

/// The result that a record states, which its moves need not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameResult {
    /// A win on the board, or for a reason that is not given.
    Win(Color),
    /// The other player resigned.
    WinByResignation(Color),
    /// The other player ran out of time.
    WinOnTime(Color),
    /// The other player forfeited the game.
    WinByForfeit(Color),
    /// Nobody won.
    Draw,
}

impl GameResult {
    /// Who won, unless it is a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner)
            | Self::WinByResignation(winner)
            | Self::WinOnTime(winner)
            | Self::WinByForfeit(winner) => Some(winner),
            Self::Draw => None,
        }
    }
}

/// What is said of one node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// Free text, which may have several lines.
    pub comment: String,
    /// Text on points of the board, as it stands after the node's move.
    pub labels: Vec<(Point, String)>,
    /// Whatever else SGF says here: shapes on points, clocks, offers, the date. These are read and
    /// written unchanged, as names in capitals with one value each, so a name may recur.
    pub properties: Vec<(String, String)>,
}

impl Notes {
    /// The private SGF property for the milliseconds spent on a move.
    pub const MOVE_TIME: &str = "MS";

    /// Adds a line to the comment.
    pub fn add_comment(&mut self, line: &str) {
        if !self.comment.is_empty() && !line.is_empty() {
            self.comment.push('\n');
        }
        self.comment.push_str(line);
    }

    /// Adds a value to a property.
    pub fn add(&mut self, name: &str, value: impl ToString) {
        self.properties.push((name.to_owned(), value.to_string()));
    }

    /// A property's values.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.properties.iter().filter(move |(own, _)| own == name);
        named.map(|(_, value)| value.as_str())
    }

    /// A property's first value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Adds all that other notes say.
    pub fn append(&mut self, other: Self) {
        self.add_comment(&other.comment);
        self.labels.extend(other.labels);
        self.properties.extend(other.properties);
    }
}

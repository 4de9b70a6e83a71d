use super::{Color, Foul, Grid, Move, Point, Rule, Size, Stone, Symmetry, referee};

/// How a game ended on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// That player made a five.
    Five(Color),
    /// Black played a forbidden point, and White wins.
    Foul(Foul),
    /// The board is full, or both players passed.
    Draw,
}

impl Outcome {
    /// Who won, unless it is a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Five(color) => Some(color),
            Self::Foul(_) => Some(Color::White),
            Self::Draw => None,
        }
    }
}

/// Why a move or a set-up was refused. The position is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The point does not lie on the board.
    #[error("{0}: the point is off the board")]
    OffBoard(Point),
    /// The point already holds a stone.
    #[error("{0}: the point is taken")]
    Taken(Point),
    /// The game ended before this move.
    #[error("{0}: the game is already over")]
    GameOver(Move),
    /// A set-up in which nobody could have won first.
    #[error("both players have a five")]
    TwoWinners,
}

/// A game in progress, judged by the plain referee.
///
/// ```
/// use nacre::{Color, Outcome, Point, Position, Rule, Size};
///
/// let mut position = Position::new(Rule::Freestyle, Size::default());
/// for point in ["h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9", "l8"] {
///     position.play(point.parse::<Point>()?)?;
/// }
/// assert_eq!(position.outcome(), Some(Outcome::Five(Color::Black)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    grid: Grid,
    to_move: Color,
    moves: Vec<Move>,
    outcome: Option<Outcome>,
}

impl Position {
    /// The empty board, with Black to move.
    pub fn new(rule: Rule, size: Size) -> Self {
        let grid = Grid::new(size);
        Self { rule, grid, to_move: Color::Black, moves: Vec::new(), outcome: None }
    }

    /// A position with any numbers of stones and no history.
    pub fn set_up(
        rule: Rule,
        size: Size,
        black: &[Point],
        white: &[Point],
        to_move: Color,
    ) -> Result<Self, MoveError> {
        let black = black.iter().map(|&point| (point, Stone::Of(Color::Black)));
        let white = white.iter().map(|&point| (point, Stone::Of(Color::White)));
        Self::from_stones(rule, size, black.chain(white), to_move)
    }

    /// As [`Self::set_up`], for stones of any kind.
    pub(crate) fn from_stones(
        rule: Rule,
        size: Size,
        stones: impl IntoIterator<Item = (Point, Stone)>,
        to_move: Color,
    ) -> Result<Self, MoveError> {
        let mut position = Self { to_move, ..Self::new(rule, size) };
        for (point, stone) in stones {
            position.put(point, stone)?;
        }
        let has_five = |color| {
            let mut stones = position.stones(color);
            stones.any(|stone| referee::is_five(&position.grid, rule, stone, color))
        };
        position.outcome = match Color::BOTH.map(has_five) {
            [true, true] => return Err(MoveError::TwoWinners),
            [true, false] => Some(Outcome::Five(Color::Black)),
            [false, true] => Some(Outcome::Five(Color::White)),
            [false, false] => position.draw(),
        };
        Ok(position)
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The moves since the empty board or the set-up.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The stones that won the game, if a five did.
    pub fn five(&self) -> Vec<Point> {
        let Some(Outcome::Five(winner)) = self.outcome else { return Vec::new() };
        let wins = |&stone: &Point| referee::is_five(&self.grid, self.rule, stone, winner);
        self.stones(winner).filter(wins).collect()
    }

    /// The colour of the stone on a point, if there is one.
    pub fn stone_at(&self, point: Point) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.grid.holds(point, color))
    }

    /// One player's stones, column by column.
    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.size().points().filter(move |&point| self.grid.holds(point, color))
    }

    /// The foul that a black stone on this point would be, whoever is to move.
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        if !self.rule.has_fouls(Color::Black) || !self.grid.is_empty(point) {
            return None;
        }
        self.grid.clone().trying(point, Color::Black, |grid| referee::foul(grid, point))
    }

    /// Every point forbidden to Black, column by column.
    pub fn fouls(&self) -> impl Iterator<Item = (Point, Foul)> {
        self.size().points().filter_map(|point| Some((point, self.foul_at(point)?)))
    }

    /// Makes a move for the side to move. A foul is accepted, and loses.
    pub fn play(&mut self, played: impl Into<Move>) -> Result<(), MoveError> {
        let played = played.into();
        if self.outcome.is_some() {
            return Err(MoveError::GameOver(played));
        }
        if let Move::Place(point) = played {
            self.put(point, Stone::Of(self.to_move))?;
        }
        self.moves.push(played);
        self.outcome = played.point().and_then(|point| self.judge(point)).or_else(|| self.draw());
        self.to_move = self.to_move.opponent();
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        if let Move::Place(point) = last {
            self.grid.set(point, None);
        }
        self.to_move = self.to_move.opponent();
        self.outcome = None;
        Some(last)
    }

    /// Lets the game go on after a foul that White did not claim, and returns that foul.
    pub fn lapse_foul(&mut self) -> Option<Foul> {
        let Some(Outcome::Foul(foul)) = self.outcome else { return None };
        self.outcome = self.draw();
        Some(foul)
    }

    /// The stones on the board.
    #[doc(hidden)]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The empty points where the side to move commits no foul.
    pub(crate) fn legal_points(&self) -> impl Iterator<Item = Point> {
        let has_fouls = self.rule.has_fouls(self.to_move);
        self.grid.empty_points().filter(move |&point| !has_fouls || self.foul_at(point).is_none())
    }

    /// Whether the game goes on, but every empty point is a foul for the side to move.
    pub fn must_pass(&self) -> bool {
        self.outcome.is_none() && self.legal_points().next().is_none()
    }

    /// The rotations and reflections that leave the stones as they are, other than the identity.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all(self.size()).skip(1).filter(|&symmetry| self.is_kept_by(symmetry))
    }

    /// The symmetry of the position that makes one move the mirror image of another.
    pub(crate) fn symmetry_between(&self, from: Point, to: Point) -> Option<Symmetry> {
        Symmetry::all(self.size()).find(|&it| it.apply(from) == to && self.is_kept_by(it))
    }

    fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        self.grid.stones().all(|(point, stone)| self.grid.get(symmetry.apply(point)) == Some(stone))
    }

    fn put(&mut self, point: Point, stone: Stone) -> Result<(), MoveError> {
        if !self.size().contains(point) {
            return Err(MoveError::OffBoard(point));
        }
        if !self.grid.is_empty(point) {
            return Err(MoveError::Taken(point));
        }
        self.grid.set(point, Some(stone));
        Ok(())
    }

    fn judge(&mut self, stone: Point) -> Option<Outcome> {
        if referee::is_five(&self.grid, self.rule, stone, self.to_move) {
            Some(Outcome::Five(self.to_move))
        } else if self.rule.has_fouls(self.to_move) {
            referee::foul(&mut self.grid, stone).map(Outcome::Foul)
        } else {
            None
        }
    }

    fn draw(&self) -> Option<Outcome> {
        let full = self.grid.empty_points().next().is_none();
        (full || self.moves.ends_with(&[Move::Pass, Move::Pass])).then_some(Outcome::Draw)
    }
}

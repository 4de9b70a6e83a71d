use std::collections::BTreeMap;

use super::stones::Stones;
use super::{Color, Due, Duty, Fault, Game, Refusal, Rules, Turn};
use crate::game::Point;

/// How a sister game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That player made a winning run.
    Win(Color),
    /// The board is full.
    Draw,
}

impl Outcome {
    /// Who won, unless it is a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(color) => Some(color),
            Self::Draw => None,
        }
    }
}

/// A sister game in progress, perhaps in the middle of a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    stones: Stones,
    turns: Vec<Turn>,
    to_move: Color,
    due: Due,
    outcome: Option<Outcome>,
}

impl Position {
    /// In `red-basic`, White's stone that the red one goes with.
    pub(crate) const RED_WITH_WHITE_STONE: usize = 3;

    /// The empty board, with Black to move.
    pub fn new(rules: Rules) -> Self {
        let stones = Stones { rules, colors: BTreeMap::new() };
        Self { stones, turns: Vec::new(), to_move: Color::Black, due: Due::Stone, outcome: None }
    }

    /// A position at the start of a turn, with no history. Its red stones count as used.
    pub fn set_up(
        rules: Rules,
        stones: impl IntoIterator<Item = (Point, Color)>,
        to_move: Color,
    ) -> Result<Self, Refusal> {
        let mut position = Self { to_move, ..Self::new(rules) };
        let game = rules.game();
        if !game.seats().contains(&to_move) {
            return Err(Refusal { place: "the side to move".to_owned(), fault: Fault::NoSeat });
        }
        for (point, color) in stones {
            position.check_empty(point)?;
            if !game.seats().contains(&color) {
                if position.reds_left() == 0 {
                    let fault = if game.has_reds() { Fault::NoRedLeft } else { Fault::NoReds };
                    return Err(position.refusal(point, fault));
                }
            } else if position.stones.wins(point, color) {
                if position.outcome.is_some_and(|outcome| outcome != Outcome::Win(color)) {
                    return Err(position.refusal(point, Fault::TwoWinners));
                }
                position.outcome = Some(Outcome::Win(color));
            }
            position.stones.colors.insert(point, color);
        }
        position.outcome = position.outcome.or(position.stones.is_full().then_some(Outcome::Draw));
        Ok(position)
    }

    /// The game, its board and its red stones.
    pub fn rules(&self) -> Rules {
        self.stones.rules
    }

    /// Which game it is.
    pub fn game(&self) -> Game {
        self.rules().game()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// What the mover places next.
    pub fn due(&self) -> Due {
        self.due
    }

    /// The first stone of a turn that is still in progress.
    pub fn begun(&self) -> Option<Point> {
        self.turns.last().filter(|_| self.due != Due::Stone).map(|turn| turn.stone)
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The turns since the empty board or the set-up, with the one in progress.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The stone on a point.
    pub fn get(&self, point: Point) -> Option<Color> {
        self.stones.get(point)
    }

    /// Whether the point is on the board and holds no stone.
    pub fn is_empty(&self, point: Point) -> bool {
        self.stones.is_empty(point)
    }

    /// Every stone, column by column.
    pub fn stones(&self) -> impl ExactSizeIterator<Item = (Point, Color)> {
        self.stones.colors.iter().map(|(&point, &color)| (point, color))
    }

    /// The stones of one colour.
    pub fn stones_of(&self, color: Color) -> impl Iterator<Item = Point> {
        self.stones.of(color)
    }

    /// The stones that won the game, if it is won.
    pub fn winning_stones(&self) -> Vec<Point> {
        let Some(Outcome::Win(winner)) = self.outcome else { return Vec::new() };
        self.stones.of(winner).filter(|&stone| self.stones.wins(stone, winner)).collect()
    }

    /// How many red stones are still to be placed.
    pub fn reds_left(&self) -> usize {
        let total = self.rules().reds();
        total - self.stones.of(Color::Red).take(total).count()
    }

    /// Who places the next red stone, if one is left. The total is odd, and White's comes first.
    pub fn red_holder(&self) -> Option<Color> {
        let left = self.reds_left();
        (left > 0).then_some(if left % 2 == 1 { Color::White } else { Color::Black })
    }

    /// With three players, what the mover has to block.
    pub fn duty(&self) -> Option<Duty> {
        let applies = self.game() == Game::ThreePlayer && self.outcome.is_none();
        applies.then(|| Duty::of(&self.stones, self.to_move))?
    }

    /// Places the stone that is due, and ends the turn if no other can follow.
    pub fn place(&mut self, point: Point) -> Result<(), Refusal> {
        if self.outcome.is_some() {
            return Err(self.refusal(point, Fault::GameOver));
        }
        self.check_empty(point)?;
        let is_red = matches!(self.due, Due::Red | Due::RedOrEnd);
        let wins = !is_red && self.stones.wins(point, self.to_move);
        if let Some(duty) = self.duty().filter(|duty| !wins && !duty.points.contains(&point)) {
            return Err(self.refusal(point, Fault::Ignores(duty)));
        }
        self.stones.colors.insert(point, if is_red { Color::Red } else { self.to_move });
        match self.turns.last_mut() {
            Some(turn) if self.due != Due::Stone => turn.second = Some(point),
            _ => self.turns.push(point.into()),
        }
        let full = self.stones.is_full().then_some(Outcome::Draw);
        self.outcome = wins.then_some(Outcome::Win(self.to_move)).or(full);
        let goes_on = self.outcome.is_none() && self.due == Due::Stone;
        match self.second_stone().filter(|_| goes_on) {
            Some(due) => self.due = due,
            None => self.hand_over(),
        }
        Ok(())
    }

    /// Ends the turn in progress, if there is one, without its red stone.
    pub fn end_turn(&mut self) -> Result<(), Refusal> {
        let Some(stone) = self.begun() else { return Ok(()) };
        match self.due {
            Due::SecondStone => return Err(self.refusal(stone, Fault::SecondStoneDue)),
            Due::Red => return Err(self.refusal(stone, Fault::RedDue)),
            Due::Stone | Due::RedOrEnd => self.hand_over(),
        }
        Ok(())
    }

    /// Plays a whole turn. If one is in progress, this must begin with the same stone.
    pub fn play(&mut self, turn: Turn) -> Result<(), Refusal> {
        let begun = self.begun();
        match begun {
            None => self.place(turn.stone)?,
            Some(stone) if stone == turn.stone => {}
            Some(_) => return Err(self.refusal(turn.stone, Fault::Begun)),
        }
        let ended = match turn.second {
            None => self.end_turn(),
            Some(point) if self.due == Due::Stone => Err(self.refusal(point, self.no_second())),
            Some(point) => self.place(point),
        };
        if ended.is_err() && begun.is_none() {
            self.undo();
        }
        ended
    }

    /// Takes back the turn in progress, or else the last one.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.turns.pop()?;
        self.to_move = self.stones.get(turn.stone)?;
        for point in turn.points() {
            self.stones.colors.remove(&point);
        }
        (self.due, self.outcome) = (Due::Stone, None);
        Some(turn)
    }

    /// Refuses a point that is taken or off the board.
    pub fn check_empty(&self, point: Point) -> Result<(), Refusal> {
        if self.is_empty(point) {
            return Ok(());
        }
        let on_board = self.rules().contains(point);
        Err(self.refusal(point, if on_board { Fault::Taken } else { Fault::OffBoard }))
    }

    /// What follows the first stone of the mover's turn, which is on the board.
    fn second_stone(&self) -> Option<Due> {
        let holds_red = self.red_holder() == Some(self.to_move);
        match self.game() {
            Game::Connect6 => (self.stones().len() > 1).then_some(Due::SecondStone),
            Game::RedAdvanced => holds_red.then_some(Due::RedOrEnd),
            Game::RedBasic => {
                let white = self.stones_of(Color::White).count();
                (holds_red && white == Self::RED_WITH_WHITE_STONE).then_some(Due::Red)
            }
            Game::ThreePlayer | Game::Unbounded => None,
        }
    }

    /// Why the turn that has just ended takes no second stone.
    fn no_second(&self) -> Fault {
        match (self.game(), self.red_holder()) {
            _ if self.outcome.is_some() => Fault::GameOver,
            (Game::RedBasic, _) => Fault::RedNotNow,
            (Game::RedAdvanced, Some(holder)) => Fault::RedOf(holder),
            (Game::RedAdvanced, None) => Fault::NoRedLeft,
            _ => Fault::OneStone,
        }
    }

    fn hand_over(&mut self) {
        (self.due, self.to_move) = (Due::Stone, self.game().after(self.to_move));
    }

    fn refusal(&self, point: Point, fault: Fault) -> Refusal {
        Refusal { place: self.game().write_point(point), fault }
    }
}

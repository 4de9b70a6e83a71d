//! The positions of the sister games, drawn and summed up.

use std::fmt;
use std::ops::Range;

use super::{Figure, Frame, Look, Paint, STRONG, fact};
use crate::game::Point;
use crate::game::sister::{Color, Due, Game, Outcome, Position};

/// The view of the unbounded board has this many lines at least and at most, and where it can,
/// leaves this many round the stones.
const VIEW_LINES: (i32, i32) = (15, 25);
const VIEW_MARGIN: i32 = 3;
/// The stones outside the view that are named.
const NAMED_STONES: usize = 12;

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
            Color::Red => Self::Red,
        }
    }
}

impl From<&Position> for Figure {
    fn from(position: &Position) -> Self {
        let mut figure = Self::empty(frame(position));
        let seen = position.stones().filter(|&(point, _)| figure.frame.contains(point));
        figure.stones = seen.map(|(point, color)| (point, color.into())).collect();
        figure.last.extend(position.turns().last().into_iter().flat_map(|turn| turn.points()));
        figure.five = position.winning_stones();
        figure
    }
}

/// The board, or a view of the last stone and those that can be seen with it.
fn frame(position: &Position) -> Frame {
    if let Some(size) = position.rules().size() {
        return size.into();
    }
    let last = position.turns().last().map(|turn| turn.stone);
    let focus = last.or(position.stones().next().map(|(point, _)| point));
    let focus = focus.unwrap_or(position.rules().centre());
    let apart = |point: Point| {
        (point.column() - focus.column()).abs().max((point.row() - focus.row()).abs())
    };
    let near =
        || position.stones().map(|(at, _)| at).filter(|&at| apart(at) < VIEW_LINES.1 - VIEW_MARGIN);
    let lines = |axis: fn(Point) -> i32| {
        let ends = near().map(axis).min().zip(near().map(axis).max());
        view(axis(focus), ends.unwrap_or((axis(focus), axis(focus))))
    };
    Frame { columns: lines(Point::column), rows: lines(Point::row), unbounded: true }
}

/// The lines that are centred on the stones, as far as the focus allows.
fn view(focus: i32, (low, high): (i32, i32)) -> Range<i32> {
    let count = (high - low + 1 + 2 * VIEW_MARGIN).clamp(VIEW_LINES.0, VIEW_LINES.1);
    let start = low.midpoint(high) - count / 2;
    let start = start.clamp(focus + VIEW_MARGIN + 1 - count, focus - VIEW_MARGIN);
    start..start + count
}

/// What a diagram cannot say: the rules, who holds a red stone, the mover's duty, and the result.
pub struct Summary<'a> {
    /// The position to sum up.
    pub position: &'a Position,
    /// How the board beside it is drawn.
    pub look: Look,
}

impl Summary<'_> {
    fn write_unseen(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (frame, game) = (frame(self.position), self.position.game());
        let mut label = "Not shown";
        for &color in game.seats() {
            let unseen = self.position.stones_of(color).filter(|&point| !frame.contains(point));
            let mut names = game.write_points(unseen);
            if names.len() > NAMED_STONES {
                let more = names.split_off(NAMED_STONES).len();
                names.push(format!("and {more} more"));
            }
            if !names.is_empty() {
                fact(f, std::mem::take(&mut label), format_args!("{color}: {}", names.join(" ")))?;
            }
        }
        Ok(())
    }

    fn result(&self, outcome: Outcome) -> String {
        let run = self.position.game().write_points(self.position.winning_stones());
        match outcome {
            Outcome::Win(winner) => format!("{winner} wins with {}", run.join(" ")),
            Outcome::Draw => "draw: the board is full".to_owned(),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, game) = (self.position, self.position.game());
        fact(f, "Rule", position.rules())?;
        self.write_unseen(f)?;
        let moves = game.write_moves(position.turns());
        if let Some(last) = moves.last() {
            fact(f, "Last move", format_args!("{}. {last}", moves.len()))?;
        }
        if let Some(outcome) = position.outcome() {
            return fact(f, "Result", format_args!("{STRONG}{}{STRONG:#}", self.result(outcome)));
        }
        match (game, position.red_holder()) {
            (Game::RedBasic, Some(_)) => fact(f, "Reds", "white adds one to move 6")?,
            (_, Some(holder)) => {
                fact(
                    f,
                    "Reds",
                    format_args!("{} left; {holder} holds the next", position.reds_left()),
                )?;
            }
            _ if game.has_reds() => fact(f, "Reds", "none left")?,
            _ => {}
        }
        if let Some(duty) = position.duty() {
            fact(f, "Duty", duty)?;
        }
        let mover = position.to_move();
        let note = if position.due() == Due::SecondStone { ", with one stone left" } else { "" };
        match self.look {
            Look::Plain => {
                fact(f, "To move", format_args!("{mover} ({}){note}", self.look.stone(mover)))
            }
            Look::Wood => fact(f, "To move", format_args!("{STRONG}{mover}{STRONG:#}{note}")),
        }
    }
}

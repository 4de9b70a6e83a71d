//! The position of a sister game, summed up.

use std::fmt;

use super::{Look, STRONG, fact};
use crate::draw::sister::frame;
use crate::game::sister::{Due, Game, Outcome, Position};

/// The stones outside the view that are named.
const NAMED_STONES: usize = 12;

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

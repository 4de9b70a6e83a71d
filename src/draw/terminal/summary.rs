use std::fmt;

use super::{Look, STRONG, fact};
use crate::formats::move_list;
use crate::game::{CanonicalOpening, Color, Foul, Outcome, Position, Threat, Threats};

/// What a diagram cannot say: the rule, the opening, threats, fouls, and who moves or has won.
pub struct Summary<'a> {
    position: &'a Position,
    look: Look,
}

impl<'a> Summary<'a> {
    /// The summary of a position.
    pub fn new(position: &'a Position, look: Look) -> Self {
        Self { position, look }
    }

    fn write_threats(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [black, white] = Color::BOTH.map(|color| Threats::of(self.position, color));
        for (mut label, aim, threats) in [
            ("Fours", "five", [black.fours, white.fours]),
            ("Threes", "open four", [black.threes, white.threes]),
        ] {
            for (color, threats) in Color::BOTH.into_iter().zip(threats) {
                for Threat { stones, points } in threats {
                    let (stones, points) = (move_list::write(stones), move_list::write(points));
                    let text =
                        format!("{color}: {stones} ({aim} at {})", points.replace(' ', " or "));
                    fact(f, std::mem::take(&mut label), text)?;
                }
            }
        }
        Ok(())
    }

    fn write_fouls(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fouls: Vec<_> = self.position.fouls().collect();
        let mut label = format!("Fouls {}", self.look.foul());
        for kind in [Foul::DoubleThree, Foul::DoubleFour, Foul::Overline] {
            let points = fouls.iter().filter(|(_, foul)| *foul == kind).map(|(point, _)| point);
            let points = move_list::write(points);
            if !points.is_empty() {
                fact(f, &std::mem::take(&mut label), format_args!("{kind}: {points}"))?;
            }
        }
        Ok(())
    }

    fn result(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Five(winner) => {
                format!("{winner} wins with {}", move_list::write(self.position.five()))
            }
            Outcome::Foul(foul) => format!("white wins by black's foul ({foul})"),
            Outcome::Draw if self.position.grid().empty_points().next().is_none() => {
                "draw: the board is full".to_owned()
            }
            Outcome::Draw => "draw: both players passed".to_owned(),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.position;
        fact(f, "Rule", format_args!("{}, {}", position.rule(), position.size()))?;
        if let Some(opening) = CanonicalOpening::of(position) {
            fact(f, "Opening", format_args!("{} {}", opening.code, opening.name))?;
        }
        if let Some(last) = position.moves().last() {
            fact(f, "Last move", format_args!("{}. {last}", position.moves().len()))?;
        }
        if let Some(outcome) = position.outcome() {
            return fact(f, "Result", format_args!("{STRONG}{}{STRONG:#}", self.result(outcome)));
        }
        self.write_threats(f)?;
        self.write_fouls(f)?;
        let mover = position.to_move();
        match self.look {
            Look::Plain => fact(f, "To move", format_args!("{mover} ({})", self.look.stone(mover))),
            Look::Wood => fact(f, "To move", format_args!("{STRONG}{mover}{STRONG:#}")),
        }
    }
}

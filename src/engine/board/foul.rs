//! Renju fouls. The tables settle all but the double threes, whose truth can hang on distant
//! stones and so is never cached.

use super::cell::Axis;
use super::ray::Span;
use super::shape_table::LineFacts;
use super::state::along;
use super::{Board, Cell, Pattern, Threat};
use crate::game::Color;

/// Stones imagined on the board: a list that lives on the call stack, so it has no limit.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub cell: Cell,
    pub color: Color,
    pub earlier: Option<&'a Trial<'a>>,
}

impl Board {
    /// Whether the side to move may play on an empty cell.
    #[inline]
    pub fn is_legal(&self, cell: Cell) -> bool {
        !self.rule().has_fouls(self.to_move()) || !self.is_foul(cell)
    }

    /// Whether a black stone on an empty cell would be a foul. The rule must be renju.
    #[inline]
    pub fn is_foul(&self, cell: Cell) -> bool {
        match self.threat(Color::Black, cell) {
            Threat::Foul => true,
            Threat::DoubleThree | Threat::SuspectFour => self.imagine(cell, None) == Threat::Foul,
            _ => false,
        }
    }

    /// What a black stone would amount to after some trial stones. A suspect that proves to be a
    /// foul is reported as [`Threat::Foul`].
    pub(super) fn imagine(&self, cell: Cell, earlier: Option<&Trial<'_>>) -> Threat {
        let lines = Axis::ALL.map(|axis| self.imagine_line(cell, axis, earlier));
        let threat = self.table.threat(Color::Black, Pattern::new(lines.map(|line| line.shape)));
        if !matches!(threat, Threat::DoubleThree | Threat::SuspectFour) {
            return threat;
        }
        let trial = Trial { cell, color: Color::Black, earlier };
        let is_real_three = |&axis: &Axis| {
            let line = lines[axis as usize];
            let opens =
                |point| !matches!(self.imagine(point, Some(&trial)), Threat::Foul | Threat::Five);
            line.shape.is_three() && along(cell, axis, line.open_four_points).any(opens)
        };
        if Axis::ALL.into_iter().filter(is_real_three).nth(1).is_some() {
            Threat::Foul
        } else {
            threat
        }
    }

    pub(super) fn imagine_line(
        &self,
        cell: Cell,
        axis: Axis,
        trials: Option<&Trial<'_>>,
    ) -> LineFacts {
        let mut span = self.lines.span(cell, axis, Color::Black);
        for trial in std::iter::successors(trials, |trial| trial.earlier) {
            let bit = axis.steps(cell, trial.cell).map_or(0, Span::bit);
            span = match trial.color {
                Color::Black => span.with_own(bit),
                Color::White => span.with_enemy(bit),
            };
        }
        self.shapes[Color::Black].facts(span)
    }
}

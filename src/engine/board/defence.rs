//! The few moves worth trying against a threat to win. Too many cost time; one too few is a false
//! win, so a property test plays out every move that is left out.

use super::cell::Axis;
use super::state::along;
use super::{Board, Cell, CellSet, Shape, Threat};
use crate::game::Color;

/// The moves that may stop a threat. Some may be fouls.
#[derive(Clone)]
pub struct Defences {
    pub cells: CellSet,
    /// Within how many plies any other move loses, itself included.
    pub plies: usize,
}

impl Board {
    /// The defences, if the opponent threatens an open four, a double four or a winning
    /// four-three. Neither side may have a five to play.
    #[inline]
    pub fn defences(&self) -> Option<Defences> {
        let attacker = self.to_move().opponent();
        let threatened = self.has_any(attacker, [Threat::OpenFour, Threat::FourThree]);
        if threatened { self.find_defences(attacker) } else { None }
    }

    fn find_defences(&self, attacker: Color) -> Option<Defences> {
        let mut cells = self.empty.clone();
        let mut plies = None;
        if self.has(attacker, Threat::OpenFour) {
            for threat in self.cells(attacker, Threat::OpenFour) {
                cells &= &self.spoilers(attacker, threat, Shape::is_four);
            }
            plies = Some(4);
        } else {
            for fork in self.cells(attacker, Threat::FourThree) {
                if self.four_three_wins(attacker, fork) {
                    cells &= &self.four_three_defences(attacker, fork);
                    plies = Some(6);
                }
            }
        }
        let plies = plies?;
        // A four must be answered first, so it is always worth a try.
        cells |= self.fours_or_more();
        Some(Defences { cells, plies })
    }

    /// Where the side to move can make a four or more. Some may be fouls.
    #[inline]
    pub fn fours_or_more(&self) -> &CellSet {
        self.fours(self.to_move())
    }

    /// The same for either side.
    #[inline]
    pub fn fours(&self, color: Color) -> &CellSet {
        &self.patterns.fours[color]
    }

    /// The cell itself, and those that weaken one of its shapes that pass the test.
    fn spoilers(&self, attacker: Color, cell: Cell, test: fn(Shape) -> bool) -> CellSet {
        let mut cells = CellSet::default();
        cells.insert(cell);
        let pattern = self.pattern(attacker, cell);
        for axis in Axis::ALL.into_iter().filter(|&axis| test(pattern.shape(axis))) {
            cells.extend(along(cell, axis, self.facts(cell, axis, attacker).defences));
        }
        cells
    }

    fn four_three_defences(&self, attacker: Color, fork: Cell) -> CellSet {
        let mut cells = self.spoilers(attacker, fork, |shape| shape.urgency() > 0);
        // A stone that turns the forced block into a four gains the move.
        for block in self.blocks_of_fork(attacker, fork) {
            for axis in Axis::ALL {
                let four_points = self.facts(block, axis, attacker.opponent()).four_points;
                cells.extend(along(block, axis, four_points));
            }
        }
        let mut add_line = |test| {
            let axis = self.axis_of(attacker, fork, test);
            cells.extend(along(fork, axis, self.lines.span(fork, axis, attacker).room()));
        };
        // A stone may leave Black's three standing, but with only a foul to extend it.
        if self.rule().has_fouls(attacker) {
            add_line(Shape::is_three);
        }
        // A stone at one end of the four makes the other end a second block.
        if self.rule().has_boxing() {
            add_line(Shape::is_four);
        }
        cells
    }
}

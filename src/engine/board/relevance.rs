//! Where one more stone could matter to a four, a fork, a five or a foul. The solver asks these.

use super::cell::Axis;
use super::foul::Trial;
use super::state::along;
use super::{Board, Cell, CellSet, Shape, Threat};
use crate::game::Color;

impl Board {
    /// Whether a four of the mover's would open up another, or strengthen one that is there.
    #[inline]
    pub fn four_leads_on(&self, cell: Cell) -> bool {
        let pattern = self.pattern(self.to_move(), cell);
        let shapes = Axis::ALL.map(|axis| (axis, pattern.shape(axis)));
        shapes.iter().any(|(_, shape)| shape.is_closed_three())
            || shapes.iter().filter(|(_, shape)| shape.is_two()).any(|&(axis, _)| {
                let room = self.lines.span(cell, axis, self.to_move()).room();
                along(cell, axis, room).any(|other| self.fours_or_more().contains(other))
            })
    }

    /// Adds the cells where the mover's stone may make this cell a four-three or a double four.
    #[inline]
    pub fn add_fork_makers(&self, cell: Cell, cells: &mut CellSet) {
        let (mover, pattern) = (self.to_move(), self.pattern(self.to_move(), cell));
        if !pattern.reaches(Shape::NarrowThree) {
            return;
        }
        for axis in Axis::ALL {
            let shape = pattern.shape(axis);
            if shape.is_closed_three() {
                cells.extend(along(cell, axis, self.facts(cell, axis, mover).four_points));
            } else if shape.is_two() && pattern.reaches(Shape::Four) {
                let near = self.lines.span(cell, axis, mover).room();
                let makes_three = |&it: &Cell| self.pattern(mover, it).shape(axis).is_two();
                cells.extend(along(cell, axis, near).filter(makes_three));
            }
        }
    }

    /// Adds the opponent's five cells, and in caro the ends of those fives.
    pub fn add_five_cells(&self, cells: &mut CellSet) {
        let attacker = self.to_move().opponent();
        for five in self.cells(attacker, Threat::Five) {
            cells.insert(five);
            if !self.rule().has_boxing() {
                continue;
            }
            let pattern = self.pattern(attacker, five);
            for axis in Axis::ALL.into_iter().filter(|&axis| pattern.shape(axis) == Shape::Five) {
                cells.extend(along(five, axis, self.lines.span(five, axis, attacker).ends()));
            }
        }
    }

    /// Adds the cells where a stone of that colour would turn an empty cell from a foul into a
    /// legal move, or the other way round. The rule must be renju.
    pub fn add_foul_changers(&self, cell: Cell, color: Color, cells: &mut CellSet) {
        let (is_foul, mut seen) = (self.is_foul(cell), CellSet::default());
        self.add_seen(cell, None, &mut seen);
        cells.extend(seen.iter().filter(|&other| other != cell).filter(|&other| {
            let trial = Trial { cell: other, color, earlier: None };
            (self.imagine(cell, Some(&trial)) == Threat::Foul) != is_foul
        }));
    }

    /// Adds every empty cell that [`Self::imagine`] could look at. No other can change its answer.
    fn add_seen(&self, cell: Cell, earlier: Option<&Trial<'_>>, seen: &mut CellSet) {
        for axis in Axis::ALL {
            seen.extend(along(cell, axis, self.lines.span(cell, axis, Color::Black).room()));
        }
        let lines = Axis::ALL.map(|axis| (axis, self.imagine_line(cell, axis, earlier)));
        let threes = lines.iter().filter(|(_, line)| line.shape.is_three());
        if threes.clone().count() > 1 {
            let trial = Trial { cell, color: Color::Black, earlier };
            for point in threes.flat_map(|&(axis, line)| along(cell, axis, line.open_four_points)) {
                self.add_seen(point, Some(&trial), seen);
            }
        }
    }
}

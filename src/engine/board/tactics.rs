//! Wins that can be read off the board without a search.

use smallvec::SmallVec;

use super::cell::Axis;
use super::foul::Trial;
use super::state::along;
use super::{Board, Cell, Shape, Threat};
use crate::game::Color;

/// A forced win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub cell: Cell,
    /// Moves of both sides, up to and including the five.
    pub plies: usize,
}

/// The answers to a four: one at most, or in caro two.
pub type Blocks = SmallVec<[Cell; 2]>;

impl Board {
    /// A win in five plies or fewer that no defence can stop. Finding none proves nothing.
    #[inline]
    pub fn quick_win(&self) -> Option<Win> {
        use Threat::{DoubleThree, Five, FourThree, OpenFour};
        let any = self.has_any(self.to_move(), [Five, OpenFour, FourThree, DoubleThree]);
        if any { self.find_quick_win() } else { None }
    }

    fn find_quick_win(&self) -> Option<Win> {
        let (mover, opponent) = (self.to_move(), self.to_move().opponent());
        let first =
            |threat, plies| self.cells(mover, threat).next().map(|cell| Win { cell, plies });
        if self.has(mover, Threat::Five) {
            return first(Threat::Five, 1);
        }
        if self.must_block() {
            return None;
        }
        if self.has(mover, Threat::OpenFour) {
            return first(Threat::OpenFour, 3);
        }
        if self.has(mover, Threat::FourThree) {
            let mut forks = self.cells(mover, Threat::FourThree);
            if let Some(cell) = forks.find(|&cell| self.four_three_wins(mover, cell)) {
                return Some(Win { cell, plies: 5 });
            }
        }
        if !self.has(mover, Threat::DoubleThree)
            || self.rule().has_fouls(mover)
            || self.may_make_a_four(opponent)
        {
            return None;
        }
        first(Threat::DoubleThree, 5)
    }

    /// A foul counts, since the next stone may break one of its fours and so make it legal.
    #[inline]
    fn may_make_a_four(&self, color: Color) -> bool {
        use Threat::*;
        self.has_any(color, [Four, FourPlus, FourThree, OpenFour, Foul])
    }

    /// The line of a fork on which it makes a shape that passes the test.
    pub(super) fn axis_of(&self, color: Color, fork: Cell, test: fn(Shape) -> bool) -> Axis {
        let pattern = self.pattern(color, fork);
        let axis = Axis::ALL.into_iter().find(|&axis| test(pattern.shape(axis)));
        axis.expect("the cell's threat includes that shape")
    }

    /// The cells that would answer the four of a four-three.
    pub(super) fn blocks_of_fork(&self, attacker: Color, fork: Cell) -> impl Iterator<Item = Cell> {
        let axis = self.axis_of(attacker, fork, Shape::is_four);
        along(fork, axis, self.facts(fork, axis, attacker).defences)
    }

    /// Whether no block makes a four, and the three can then become an open four.
    pub(super) fn four_three_wins(&self, attacker: Color, fork: Cell) -> bool {
        self.blocks_of_fork(attacker, fork).all(|block| {
            self.threat(attacker.opponent(), block) < Threat::Four
                && (!self.rule().has_fouls(attacker) || self.black_can_follow_up(fork, block))
        })
    }

    /// A suspect does not count even if it is legal now: then one distant white stone could make it
    /// a foul, and the defences to the fork would be incomplete.
    fn black_can_follow_up(&self, fork: Cell, block: Cell) -> bool {
        let four = Trial { cell: fork, color: Color::Black, earlier: None };
        let answer = Trial { cell: block, color: Color::White, earlier: Some(&four) };
        let axis = self.axis_of(Color::Black, fork, Shape::is_three);
        along(fork, axis, self.facts(fork, axis, Color::Black).open_four_points)
            .any(|cell| self.imagine(cell, Some(&answer)) == Threat::OpenFour)
    }

    /// Whether the opponent has a five to play.
    #[inline]
    pub fn must_block(&self) -> bool {
        self.has(self.to_move().opponent(), Threat::Five)
    }

    /// The legal moves that leave the opponent, who has a five to play, with none.
    #[inline]
    pub fn blocks(&self) -> Blocks {
        let attacker = self.to_move().opponent();
        let mut blocks = Blocks::new();
        if self.rule().has_boxing() {
            return self.caro_blocks(attacker);
        }
        if self.count(attacker, Threat::Five) == 1 {
            let five = self.cells(attacker, Threat::Five).next();
            if let Some(cell) = five.filter(|&cell| self.is_legal(cell)) {
                blocks.push(cell);
            }
        }
        blocks
    }

    /// In caro a five is also stopped by boxing it, and one stone may stop two.
    fn caro_blocks(&self, attacker: Color) -> Blocks {
        let mut common: Option<Blocks> = None;
        for five in self.cells(attacker, Threat::Five) {
            let pattern = self.pattern(attacker, five);
            for axis in Axis::ALL.into_iter().filter(|&axis| pattern.shape(axis) == Shape::Five) {
                let boxes = along(five, axis, self.facts(five, axis, attacker).defences);
                let stops: Blocks = std::iter::once(five).chain(boxes).collect();
                common.get_or_insert_with(|| stops.clone()).retain(|cell| stops.contains(cell));
            }
        }
        common.unwrap_or_default()
    }
}

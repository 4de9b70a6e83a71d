//! A position as the input of a neural network.

use super::action;
use super::position::{FastPosition, action_at};
use crate::engine::board::Threat;
use crate::game::Color;

/// Which planes to write. Each has a 0 or a 1 for every point, in the order of the actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Planes {
    /// The mover's stones, the opponent's stones, all ones if Black is to move, Black's fouls, and
    /// the last move.
    Basic,
    /// Those, and then for the mover and for the opponent the points that make a three, a double
    /// three, a four, a four-three, an open or double four, and a five. A foul is none of these.
    WithThreats,
}

impl Planes {
    const BASIC: usize = 5;
    const THREATS: usize = 6;

    pub const fn count(self) -> usize {
        match self {
            Self::Basic => Self::BASIC,
            Self::WithThreats => Self::BASIC + 2 * Self::THREATS,
        }
    }
}

impl FastPosition {
    /// Writes the planes one after another.
    pub fn write_planes(&mut self, planes: Planes, out: &mut [u8]) {
        let (size, mover) = (self.plain().size(), self.plain().to_move());
        let (basic, threats) = out.split_at_mut(Planes::BASIC * size.area());
        let mut basic = basic.chunks_exact_mut(size.area());
        let [own, other, black, fouls, last] =
            std::array::from_fn(|_| basic.next().expect("there is room for each plane"));
        for (plane, color) in [(own, mover), (other, mover.opponent())] {
            for (bit, &stone) in plane.iter_mut().zip(&self.stones) {
                *bit = u8::from(stone == Some(color));
            }
        }
        black.fill(u8::from(mover == Color::Black));
        fouls.fill(0);
        self.for_each_foul(|at| fouls[at] = 1);
        last.fill(0);
        if let Some(point) = self.plain().moves().last().and_then(|played| played.point()) {
            last[action::of_point(size, point)] = 1;
        }
        if planes == Planes::WithThreats {
            let (own, other) = threats.split_at_mut(Planes::THREATS * size.area());
            self.write_threats(mover, fouls, own);
            self.write_threats(mover.opponent(), fouls, other);
        }
    }

    fn write_threats(&mut self, color: Color, fouls: &[u8], out: &mut [u8]) {
        out.fill(0);
        let (size, board) = (self.plain().size(), self.board());
        board.empty_cells().for_each(|cell| {
            let plane = match board.threat(color, cell) {
                Threat::None | Threat::Foul => return,
                Threat::Three => 0,
                // Where it is no foul, one of Black's threes is false.
                Threat::DoubleThree => usize::from(!board.rule().has_fouls(color)),
                Threat::Four | Threat::FourPlus => 2,
                Threat::FourThree | Threat::SuspectFour => 3,
                Threat::OpenFour => 4,
                Threat::Five => 5,
            };
            let at = action_at(size, cell);
            out[plane * fouls.len() + at] = u8::from(color == Color::White || fouls[at] == 0);
        });
    }
}

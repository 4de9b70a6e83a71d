//! Dead positions. The evaluation cannot tell that a side has no room left for a five, so such a
//! side's score is capped at a draw, at every node.

use super::Score;
use crate::engine::board::Board;
use crate::game::Color;

/// Which sides can be kept from making a five.
#[derive(Clone, Copy)]
pub struct DrawBounds {
    cannot_win: bool,
    cannot_lose: bool,
}

impl DrawBounds {
    /// For the side to move.
    pub fn of(board: &Board) -> Self {
        let mover = board.to_move();
        Self {
            cannot_win: board.can_be_held(mover),
            cannot_lose: board.can_be_held(mover.opponent()),
        }
    }

    /// Whether there is nothing left to search. In renju a block of Black's may be a foul.
    pub fn is_draw(self, board: &Board) -> bool {
        let may_force_a_foul =
            || board.rule().has_fouls(Color::Black) && board.has_room_for_five(Color::White);
        self.cannot_win && self.cannot_lose && !may_force_a_foul()
    }

    /// Whether the side that a score puts behind could still win. At zero, both must be able to.
    pub fn lets_the_weaker_side_win(self, score: Score) -> bool {
        !(score <= Score::DRAW && self.cannot_win || score >= Score::DRAW && self.cannot_lose)
    }

    /// Caps an estimate. A forced result stands, as it may rest on a foul.
    pub fn clamp(self, score: Score) -> Score {
        let is_capped = if score > Score::DRAW { self.cannot_win } else { self.cannot_lose };
        if is_capped && !score.is_decided() { Score::DRAW } else { score }
    }
}

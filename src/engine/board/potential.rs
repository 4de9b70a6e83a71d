//! Whether a player still has room for a five. A window is five cells in a row, and it is live for
//! a player who could yet fill it and win.

use super::Board;
use crate::game::Color;

/// The potential of a window that is full.
const FULL: u32 = 32;

impl Board {
    /// Whether the opponent can be sure of blocking every five of that player's, fouls aside.
    ///
    /// This is the Erdős–Selfridge theorem. Let each live window count a half for each empty cell.
    /// If the sum is below 1 with the blocker to move, or below a half with the other, always
    /// blocking where the sum falls most lets no window be filled.
    pub fn can_be_held(&self, color: Color) -> bool {
        let bar = if color == self.to_move() { FULL / 2 } else { FULL };
        // Each window counts at least 1, so on an open board the first few lines settle it.
        let mut windows = 0;
        let is_open = self.live_windows(color).any(|(starts, _)| {
            windows += starts.count_ones();
            windows >= bar
        });
        !is_open && self.potential(color) < bar
    }

    /// Whether that player has a live window.
    pub fn has_room_for_five(&self, color: Color) -> bool {
        self.live_windows(color).any(|(starts, _)| starts != 0)
    }

    /// For how many plies, at least, [`Self::can_be_held`] stays false for both players.
    pub fn plies_with_room(&self) -> usize {
        /// A stone lies in 20 windows, and next to 8 that it may box or turn into an overline.
        const BLOCKED: u32 = 20 + 8;
        const SPOILED: u32 = 8;
        let count = |color| self.live_windows(color).map(|(starts, _)| starts.count_ones()).sum();
        let fewest: u32 = Color::BOTH.map(count).into_iter().min().unwrap_or_default();
        2 * (fewest.saturating_sub(FULL) / (BLOCKED + SPOILED)) as usize
    }

    /// The sum over the live windows, in 32nds.
    fn potential(&self, color: Color) -> u32 {
        let of_line = |(starts, own): (u32, u32)| {
            let places = (starts.trailing_zeros()..u32::BITS - starts.leading_zeros())
                .filter(|place| starts >> place & 1 != 0);
            places.map(|place| 1 << (own >> place & 31).count_ones()).sum::<u32>()
        };
        self.live_windows(color).map(of_line).sum()
    }

    /// For each line, a bit where each live window starts, and the player's stones.
    #[inline]
    fn live_windows(&self, color: Color) -> impl Iterator<Item = (u32, u32)> {
        let rule = self.rule();
        let (is_exact, has_boxing) = (!rule.run_wins(color, 6, false), rule.has_boxing());
        self.lines.each(color).map(move |(mine, theirs)| {
            let (own, enemy, free) = (mine & !theirs, theirs & !mine, !theirs);
            let mut starts = free & free >> 1 & free >> 2 & free >> 3 & free >> 4;
            if is_exact {
                starts &= !(own << 1 | own >> 5);
            }
            if has_boxing {
                starts &= !(enemy << 1 & enemy >> 5);
            }
            (starts, own)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::tests::games::{describe, for_each_position};
    use crate::game::referee::LINES;
    use crate::game::{Point, Position};

    /// The potential, from filling each window in turn and asking the rule.
    fn plain_potential(position: &Position, color: Color) -> u32 {
        let grid = position.grid();
        let of_window = |start: Point, line| {
            let at = |steps| start.step(line, steps);
            let stones = (0..5).filter(|&steps| grid.holds(at(steps), color)).count();
            let empty = (0..5).filter(|&steps| grid.is_empty(at(steps))).count();
            let length = 5 + [-1, 5].iter().filter(|&&end| grid.holds(at(end), color)).count();
            let boxed = [-1, 5].iter().all(|&end| grid.holds(at(end), color.opponent()));
            let wins = stones + empty == 5 && position.rule().run_wins(color, length, boxed);
            u32::from(wins) << stones
        };
        position.size().points().flat_map(|start| LINES.map(|line| of_window(start, line))).sum()
    }

    #[test]
    fn the_potential_agrees_with_a_plain_count() {
        let (mut held, mut dead) = (0, 0);
        for_each_position(7, |position, board| {
            for color in Color::BOTH {
                let potential = plain_potential(position, color);
                assert_eq!(board.potential(color), potential, "{}", describe(position));
                assert_eq!(board.has_room_for_five(color), potential > 0);
                let bar = if color == position.to_move() { 16 } else { 32 };
                assert_eq!(board.can_be_held(color), potential < bar);
                held += usize::from(potential < bar);
                dead += usize::from(potential == 0);
            }
        });
        assert!(held > dead && dead > 10, "{held} {dead}");
    }
}

//! Making a move and taking it back.

use super::patterns;
use super::undo::{Neighbours, Turn};
use super::{Board, Cell, key};
use crate::engine::simd;
use crate::game::{ByColor, Color};

/// The way to a neighbour by heading and place, the fifth included.
static OFFSETS: [[i16; 8]; 8] = {
    let mut offsets = [[0; 8]; 8];
    let mut index = 0;
    while index < 64 {
        offsets[index / 8][index % 8] = patterns::offset(index / 8, index % 8);
        index += 1;
    }
    offsets
};

impl Board {
    /// Puts a stone of the side to move on an empty cell. Neither a five nor a foul ends the game
    /// here: callers see those coming.
    pub fn make(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        self.simd.run(
            #[inline(always)]
            |_| self.put_stone(cell),
        );
    }

    #[inline(always)]
    fn put_stone(&mut self, cell: Cell) {
        let (mover, ByColor([black, white])) = (self.to_move, self.shapes);
        let keys = simd::ray_keys(self.lines.star(cell), [black.limits(), white.limits()]);
        let by_black = mover == Color::Black;
        let changes = if self.rule().has_boxing() {
            [black.changes::<true>(&keys[0], by_black), white.changes::<true>(&keys[1], !by_black)]
        } else {
            [
                black.changes::<false>(&keys[0], by_black),
                white.changes::<false>(&keys[1], !by_black),
            ]
        };
        self.toggle_stone(cell, mover);
        self.empty_count -= 1;
        self.begin_turn(cell);
        let turn = &mut self.turns[self.ply - 1];
        let [near, fifth] = simd::spread_flips(changes, &mut turn.journal.flips);
        turn.crossed_four = [Neighbours(near), Neighbours(fifth)];
        self.patterns.apply(cell, &self.table, &mut turn.journal);
        self.finish_star::<true>(cell, mover, self.ply - 1);
    }

    /// Takes back the last move made on this board.
    pub fn undo(&mut self) {
        self.ply -= 1;
        self.switch_sides();
        let turn = &self.turns[self.ply];
        let cell = turn.cell;
        self.patterns.revert(cell, &turn.journal);
        self.finish_star::<false>(cell, self.to_move, self.ply);
        self.toggle_stone(cell, self.to_move);
        self.empty_count += 1;
    }

    /// Gives the move to the other side. It is no ply: a second pass takes it back, and must come
    /// before any earlier move is taken back.
    #[inline]
    pub fn pass(&mut self) {
        self.switch_sides();
    }

    /// The part of a move that is the same when it is made and when it is taken back, except that
    /// taking it back restores the sums from the journal.
    #[inline(always)]
    fn finish_star<const SUM: bool>(&mut self, stone: Cell, mover: Color, ply: usize) {
        let turn = &self.turns[ply];
        if self.shapes[mover].reaches_fifth(true) {
            self.patterns.flip_fifths::<SUM>(mover, stone, &self.table, &turn.journal);
            if self.shapes[mover].reaches_fifth(false) {
                self.patterns.flip_fifths::<SUM>(
                    mover.opponent(),
                    stone,
                    &self.table,
                    &turn.journal,
                );
            }
            for (color, heading, _) in turn.crossed_four[1] {
                self.patterns.check_four(color, stone.offset(OFFSETS[heading][4]));
            }
        }
        for (color, heading, place) in turn.crossed_four[0] {
            self.patterns.check_four(color, stone.offset(OFFSETS[heading][place]));
        }
    }

    #[inline(always)]
    fn begin_turn(&mut self, cell: Cell) {
        if self.ply == self.turns.len() {
            self.add_turn();
        }
        self.turns[self.ply].cell = cell;
        self.ply += 1;
        self.switch_sides();
    }

    #[cold]
    fn add_turn(&mut self) {
        self.turns.push(Turn::default());
    }

    #[inline]
    fn switch_sides(&mut self) {
        self.to_move = self.to_move.opponent();
        self.key ^= key::WHITE_TO_MOVE;
    }

    #[inline(always)]
    pub(super) fn toggle_stone(&mut self, cell: Cell, color: Color) {
        self.lines.toggle(cell, color);
        self.empty.toggle(cell);
        self.key ^= key::stone(color, cell);
    }
}

use super::cell::Axis;
use super::lines::Lines;
use super::patterns::{self, Journal, Patterns};
use super::ray::Span;
use super::shape_table::{LineFacts, ShapeTable};
use super::{Cell, CellSet, Pattern, PatternTable, Threat, Worth, key};
use crate::rules::{ByColor, Color, Position, Rule, Stone};
use crate::sys;

/// A position that can make and take back moves quickly, with every pattern kept up to date.
#[derive(Clone)]
pub struct Board {
    pub(super) lines: Lines,
    pub(super) patterns: Patterns,
    pub(super) shapes: ByColor<&'static ShapeTable>,
    pub(super) table: PatternTable,
    /// The board without its dead stones.
    pub(super) in_play: CellSet,
    pub(super) empty: CellSet,
    empty_count: usize,
    to_move: Color,
    key: u64,
    /// The last two moves before the first made here, older first.
    earlier: [Option<Cell>; 2],
    /// Only the first `ply` are in use; the rest are kept to be written over.
    turns: Vec<Turn>,
    ply: usize,
}

#[derive(Clone, Default)]
struct Turn {
    cell: Cell,
    journal: Journal,
    /// The neighbours that gained or lost a four, and those beyond which the fifth cell did.
    crossed_four: [Neighbours; 2],
}

/// A bit for each colour, heading and place along the ray, in that order.
#[derive(Clone, Copy, Default)]
struct Neighbours(u64);

impl Iterator for Neighbours {
    type Item = (Color, usize, usize);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some((if bit < 32 { Color::Black } else { Color::White }, bit / 4 % 8, bit % 4))
    }
}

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
    /// Copies a position of the table's rule, working out every pattern from scratch.
    pub fn new(position: &Position, table: &PatternTable) -> Self {
        let (rule, grid) = (position.rule(), position.grid());
        assert_eq!(rule, table.rule());
        let live = position.size().points().filter(|&point| grid.get(point) != Some(Stone::Dead));
        let in_play: CellSet = live.map(Cell::of).collect();
        let recent = |back| Some(Cell::of(position.moves().iter().nth_back(back)?.point()?));
        let mut board = Self {
            lines: Lines::new(in_play.iter()),
            patterns: Patterns::new(),
            shapes: ByColor::from_fn(|color| ShapeTable::get(rule, color)),
            table: table.clone(),
            empty: in_play.clone(),
            empty_count: in_play.iter().count(),
            to_move: position.to_move(),
            key: in_play.iter().fold(rule.code().into(), |key, cell| key ^ key::in_play(cell)),
            in_play,
            earlier: [recent(1), recent(0)],
            turns: Vec::with_capacity(position.size().area()),
            ply: 0,
        };
        if board.to_move == Color::White {
            board.key ^= key::WHITE_TO_MOVE;
        }
        for color in Color::BOTH {
            for cell in position.stones(color).map(Cell::of) {
                board.toggle_stone(cell, color);
                board.empty_count -= 1;
            }
        }
        for cell in board.empty.iter() {
            for color in Color::BOTH {
                let pattern =
                    Pattern::new(Axis::ALL.map(|axis| board.facts(cell, axis, color).shape));
                board.patterns.add(color, cell, pattern, table);
            }
        }
        board
    }

    /// Puts a stone of the side to move on an empty cell. Neither a five nor a foul ends the game
    /// here: callers see those coming.
    pub fn make(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        let (mover, ByColor([black, white])) = (self.to_move, self.shapes);
        let keys = sys::ray_keys(self.lines.star(cell), [black.limits(), white.limits()]);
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
        let [near, fifth] = sys::spread_flips(changes, &mut turn.journal.flips);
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

    #[inline]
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
    fn toggle_stone(&mut self, cell: Cell, color: Color) {
        self.lines.toggle(cell, color);
        self.empty.toggle(cell);
        self.key ^= key::stone(color, cell);
    }

    #[inline]
    pub fn rule(&self) -> Rule {
        self.table.rule()
    }

    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// How many moves have been made on this board and not taken back.
    #[inline]
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// A hash of the rule, the size, the stones and the side to move.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline]
    pub fn key_after(&self, cell: Cell) -> u64 {
        self.key ^ key::stone(self.to_move, cell) ^ key::WHITE_TO_MOVE
    }

    /// The opponent's last move for 0, and the mover's own for 1.
    #[inline]
    pub fn recent_move(&self, back: usize) -> Option<Cell> {
        match self.ply.checked_sub(back + 1) {
            Some(ply) => Some(self.turns[ply].cell),
            None => self.earlier[self.ply + 1 - back],
        }
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.empty.contains(cell)
    }

    pub fn empty_cells(&self) -> &CellSet {
        &self.empty
    }

    #[inline]
    pub fn empty_count(&self) -> usize {
        self.empty_count
    }

    #[inline]
    pub fn pattern(&self, color: Color, cell: Cell) -> Pattern {
        self.patterns.get(color, cell)
    }

    #[inline]
    pub fn threat(&self, color: Color, cell: Cell) -> Threat {
        self.table.threat(color, self.pattern(color, cell))
    }

    /// The cells where a stone of that colour would make a four or more, each with its threat.
    #[inline]
    pub fn strong_cells(&self, color: Color) -> impl Iterator<Item = (Cell, Threat)> {
        self.patterns.fours[color].iter().map(move |cell| (cell, self.threat(color, cell)))
    }

    /// The cells where a stone of that colour would make that threat.
    #[inline]
    pub fn cells(&self, color: Color, threat: Threat) -> impl Iterator<Item = Cell> {
        let among = if threat >= Threat::Four { &self.patterns.fours[color] } else { &self.empty };
        among.iter().filter(move |&cell| self.threat(color, cell) == threat)
    }

    #[inline(always)]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        self.patterns.tallies[color].count(threat)
    }

    #[inline(always)]
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        self.count(color, threat) != 0
    }

    #[inline(always)]
    pub fn has_any<const N: usize>(&self, color: Color, threats: [Threat; N]) -> bool {
        let mut any = false;
        for threat in threats {
            any |= self.has(color, threat);
        }
        any
    }

    /// The sum over one player's patterns.
    #[inline]
    pub fn worth(&self, color: Color) -> Worth {
        self.patterns.tallies[color].worth()
    }

    #[inline]
    pub(super) fn facts(&self, cell: Cell, axis: Axis, color: Color) -> LineFacts {
        self.shapes[color].facts(self.lines.span(cell, axis, color))
    }
}

/// The cells that a mask of the span around `middle` stands for.
#[inline]
pub(super) fn along(middle: Cell, axis: Axis, mask: u16) -> impl Iterator<Item = Cell> {
    Span::steps(mask).map(move |steps| middle.offset(steps * axis.step()))
}

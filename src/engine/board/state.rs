use super::cell::Axis;
use super::lines::Lines;
use super::patterns::Patterns;
use super::ray::Span;
use super::shape_table::{LineFacts, ShapeTable};
use super::undo::Turn;
use super::{Cell, CellSet, Pattern, PatternTable, Threat, Worth, key};
use crate::engine::simd::Simd;
use crate::game::{ByColor, Color, Position, Rule};

/// A position that can make and take back moves quickly, with every pattern kept up to date.
#[derive(Clone)]
pub struct Board {
    pub(super) simd: Simd,
    pub(super) lines: Lines,
    pub(super) patterns: Patterns,
    pub(super) shapes: ByColor<&'static ShapeTable>,
    pub(super) table: PatternTable,
    /// The board without its dead stones.
    pub(super) in_play: CellSet,
    pub(super) empty: CellSet,
    pub(super) empty_count: usize,
    pub(super) to_move: Color,
    pub(super) key: u64,
    /// The last two moves before the first made here, older first.
    earlier: [Option<Cell>; 2],
    /// Only the first `ply` are in use; the rest are kept to be written over.
    pub(super) turns: Vec<Turn>,
    pub(super) ply: usize,
}

impl Board {
    /// Copies a position of the table's rule, working out every pattern from scratch.
    pub fn new(position: &Position, table: &PatternTable) -> Self {
        let (rule, grid) = (position.rule(), position.grid());
        assert_eq!(rule, table.rule());
        let in_play: CellSet = grid.points_in_play().map(Cell::of).collect();
        let recent = |back| Some(Cell::of(position.moves().iter().nth_back(back)?.point()?));
        let mut board = Self {
            simd: Simd::chosen(),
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

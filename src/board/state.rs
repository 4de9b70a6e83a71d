use super::cell::Axis;
use super::lines::Lines;
use super::ray::Window;
use super::shape_table::{LineFacts, ShapeTable};
use super::side::{Journal, Side};
use super::{Cell, CellSet, Pattern, PatternTable, Threat, Worth, key};
use crate::rules::{ByColor, Color, Position, Rule, Stone};

/// A position that can make and take back moves quickly, with every pattern kept up to date.
#[derive(Clone)]
pub struct Board {
    pub(super) lines: Lines,
    pub(super) sides: ByColor<Side>,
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
    /// None for a pass.
    cell: Option<Cell>,
    journals: ByColor<Journal>,
}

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
            sides: ByColor::default(),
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
                board.sides[color].add(cell, pattern, table.entries(color));
            }
        }
        board
    }

    /// Puts a stone of the side to move on an empty cell. Neither a five nor a foul ends the game
    /// here: callers see those coming.
    pub fn make(&mut self, cell: Cell) {
        debug_assert!(self.is_empty(cell));
        let mover = self.to_move;
        let stars = self.lines.stars(cell);
        let changes = ByColor([
            self.shapes[Color::Black].changes(&stars.0[0], &stars.0[1], mover == Color::Black),
            self.shapes[Color::White].changes(&stars.0[1], &stars.0[0], mover == Color::White),
        ]);
        self.toggle_stone(cell, mover);
        self.empty_count -= 1;
        self.begin_turn(Some(cell));
        let journals = &mut self.turns[self.ply - 1].journals;
        for color in Color::BOTH {
            let entries = self.table.entries(color);
            self.sides[color].apply(cell, &changes[color], entries, &mut journals[color]);
        }
    }

    pub fn pass(&mut self) {
        self.begin_turn(None);
    }

    /// Takes back the last move or pass made on this board.
    pub fn undo(&mut self) {
        self.ply -= 1;
        self.switch_sides();
        let turn = &self.turns[self.ply];
        let Some(cell) = turn.cell else { return };
        for color in Color::BOTH {
            self.sides[color].revert(self.table.entries(color), &turn.journals[color]);
        }
        self.toggle_stone(cell, self.to_move);
        self.empty_count += 1;
    }

    #[inline]
    fn begin_turn(&mut self, cell: Option<Cell>) {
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
            Some(ply) => self.turns[ply].cell,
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
        self.sides[color].patterns[cell]
    }

    #[inline]
    pub fn threat(&self, color: Color, cell: Cell) -> Threat {
        self.table.threat(color, self.pattern(color, cell))
    }

    /// Whether a stone there would make a three or more.
    #[inline]
    pub fn is_threat(&self, color: Color, cell: Cell) -> bool {
        self.pattern(color, cell).has_three_or_more()
    }

    /// The cells where a stone of that colour would make that threat.
    #[inline]
    pub fn cells(&self, color: Color, threat: Threat) -> &CellSet {
        debug_assert_ne!(threat, Threat::None);
        self.sides[color].sets.get(threat)
    }

    #[inline]
    pub fn count(&self, color: Color, threat: Threat) -> usize {
        self.sides[color].tally.count(threat)
    }

    #[inline]
    pub fn has(&self, color: Color, threat: Threat) -> bool {
        self.has_any(color, [threat])
    }

    #[inline]
    pub fn has_any<const N: usize>(&self, color: Color, threats: [Threat; N]) -> bool {
        self.sides[color].tally.has_any(threats)
    }

    /// The sum over one player's patterns.
    #[inline]
    pub fn worth(&self, color: Color) -> Worth {
        self.sides[color].sum.worth()
    }

    #[inline]
    pub(super) fn facts(&self, cell: Cell, axis: Axis, color: Color) -> LineFacts {
        self.shapes[color].facts(self.lines.window(cell, axis, color))
    }
}

/// The cells that a mask of the window around `middle` stands for.
#[inline]
pub(super) fn along(middle: Cell, axis: Axis, mask: u16) -> impl Iterator<Item = Cell> {
    Window::steps(mask).map(move |steps| middle.offset(steps * axis.step()))
}

//! Threat counting. A threat is a window that its owner could fill in one turn, and a set of
//! threats counts for as many stones as it takes to block them all.

use smallvec::{SmallVec, smallvec};

use super::board::{Board, Play, class};
use super::windows::Cell;
use crate::game::sister::{Color, Game};

/// The one or two empty cells of a threat. A lone cell stands twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap(pub [Cell; 2]);

impl Gap {
    #[inline]
    pub fn of(mut cells: impl Iterator<Item = Cell>) -> Self {
        let first = cells.next().unwrap_or_default();
        Self([first, cells.next().unwrap_or(first)])
    }

    #[inline]
    pub fn holds(self, cell: Cell) -> bool {
        self.0[0] == cell || self.0[1] == cell
    }

    /// What is left of a gap of two when a stone may have filled one cell.
    #[inline]
    pub fn without(self, cell: Cell) -> Self {
        let [one, other] = self.0;
        Self([if one == cell { other } else { one }, if other == cell { one } else { other }])
    }

    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.0.into_iter().take(if self.0[0] == self.0[1] { 1 } else { 2 })
    }
}

#[derive(Default)]
pub struct Threats(pub SmallVec<[Gap; 16]>);

/// The cells that one way of blocking takes: none, one or two.
pub type Block = [Option<Cell>; 2];

impl Threats {
    /// More stones than any turn has.
    pub const UNSTOPPABLE: usize = 3;

    pub fn of(board: &Board, color: Color) -> Self {
        let mut threats = Self::default();
        for stones in (least_stones(board.game())..board.game().run()).rev() {
            board.each_window(class(color, stones), |empties| threats.0.push(Gap::of(empties)));
        }
        threats
    }

    /// The turn that carries out the shortest threat.
    pub fn win(&self) -> Option<Play> {
        let Gap([one, other]) = *self.0.first()?;
        Some(if one == other { Play::one(one) } else { Play::pair(one, other) })
    }

    /// The fewest stones that block every threat, up to [`Self::UNSTOPPABLE`].
    pub fn need(&self) -> usize {
        let Some(first) = self.0.first() else { return 0 };
        let with = |cell| match self.first_open(cell) {
            None => 1,
            Some(gap) if gap.cells().any(|other| self.yield_to(cell, other)) => 2,
            Some(_) => Self::UNSTOPPABLE,
        };
        first.cells().map(with).min().unwrap_or_default()
    }

    /// Every way to block with two stones at most, none of them idle.
    pub fn blocks(&self) -> SmallVec<[Block; 4]> {
        let Some(first) = self.0.first() else { return smallvec![[None, None]] };
        let mut blocks = SmallVec::new();
        for cell in first.cells() {
            let Some(gap) = self.first_open(cell) else {
                blocks.push([Some(cell), None]);
                continue;
            };
            for other in gap.cells().filter(|&other| self.first_open(other).is_some()) {
                let block = [Some(cell.min(other)), Some(cell.max(other))];
                if self.yield_to(cell, other) && !blocks.contains(&block) {
                    blocks.push(block);
                }
            }
        }
        blocks
    }

    /// Whether stones on those cells block every threat.
    #[inline]
    pub fn yield_to(&self, one: Cell, other: Cell) -> bool {
        self.0.iter().all(|gap| gap.holds(one) || gap.holds(other))
    }

    /// The first threat that a stone on the cell leaves.
    #[inline]
    pub fn first_open(&self, cell: Cell) -> Option<Gap> {
        self.0.iter().copied().find(|gap| !gap.holds(cell))
    }
}

/// The stones that make a window a threat.
pub const fn least_stones(game: Game) -> usize {
    game.run() - if matches!(game, Game::Connect6) { 2 } else { 1 }
}

//! Victory by continuous fours (VCF). Every reply is forced, so this sees far at little cost.
//!
//! The solver has a VCF search of its own, which must play every four out and keep it, for
//! relevance zones and proofs. This one runs at most leaves, so it keeps nothing and stops at a
//! static win. Without that shortcut, the leaves of `nacre bench --depth 10` take 10% more nodes
//! and find 4% fewer wins.

use smallvec::SmallVec;

use super::vcf_table::VcfTable;
use crate::engine::board::{Board, Cell, CellSet, Threat, Win};
use crate::game::Color;

/// No game comes near this many fours at once.
type Fours = SmallVec<[Cell; 96]>;

/// The search made as many moves as it was allowed, and knows nothing for sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfNodes;

/// Which fours to try.
pub enum Scope<'a> {
    /// All of them: finding no win means that there is none.
    Complete(&'a mut VcfTable),
    /// Only those that build something more, each in line with one of the last two.
    Promising,
}

pub struct VcfSearch<'a> {
    pub board: &'a mut Board,
    pub scope: Scope<'a>,
    /// How many more moves may be made.
    pub nodes_left: u64,
}

impl<'a> VcfSearch<'a> {
    /// The most moves that the search may make at one leaf.
    pub const LEAF_NODES: u64 = 96;

    #[inline]
    pub fn at_leaf(board: &'a mut Board) -> Self {
        Self { board, scope: Scope::Promising, nodes_left: Self::LEAF_NODES }
    }

    /// Whether a search of the promising fours would have any to try.
    #[inline]
    pub fn is_promising(board: &Board) -> bool {
        let promising = [Threat::FourThree, Threat::FourPlus];
        board.has_any(board.to_move(), promising) || may_force_a_foul(board)
    }

    /// A win for the side to move within that many plies, not always the shortest. Its end may be
    /// any quick win.
    pub fn find(&mut self, plies: usize) -> Result<Option<Win>, OutOfNodes> {
        self.attack(plies, [None; 2])
    }

    /// As [`Self::find`], among some first moves only.
    pub fn find_from(&mut self, first: &CellSet, plies: usize) -> Result<Option<Win>, OutOfNodes> {
        let mut fours: CellSet = self.fours(|cell, _| first.contains(cell)).into_iter().collect();
        if self.board.must_block() {
            fours &= &self.board.blocks().into_iter().collect();
        }
        self.try_each(fours.iter(), plies, None)
    }

    fn attack(
        &mut self,
        plies: usize,
        recent: [Option<Cell>; 2],
    ) -> Result<Option<Win>, OutOfNodes> {
        if let Some(win) = self.board.quick_win().filter(|win| win.plies <= plies) {
            return Ok(Some(win));
        }
        let (mover, key) = (self.board.to_move(), self.board.key());
        if self.board.must_block() {
            // The attack goes on only if the block is itself a four.
            let mut blocks = self.board.blocks();
            blocks.retain(|&mut cell| self.board.threat(mover, cell).is_four());
            return self.try_each(blocks.into_iter(), plies, recent[0]);
        }
        let Scope::Complete(known) = &mut self.scope else {
            return self.attack_promising(plies, recent);
        };
        if let Some(known) = known.get(key, plies) {
            return Ok(known);
        }
        let result = self.try_each(self.fours(|_, _| true).iter().copied(), plies, None)?;
        if let Scope::Complete(known) = &mut self.scope {
            known.put(key, plies, result);
        }
        Ok(result)
    }

    fn attack_promising(
        &mut self,
        plies: usize,
        recent: [Option<Cell>; 2],
    ) -> Result<Option<Win>, OutOfNodes> {
        if !Self::is_promising(self.board) {
            return Ok(None);
        }
        let least = if may_force_a_foul(self.board) { Threat::Four } else { Threat::FourPlus };
        let follows = |cell| recent.iter().flatten().any(|it| it.shares_a_five_with(cell));
        let fours =
            self.fours(|cell, threat| threat >= least && (recent[0].is_none() || follows(cell)));
        self.try_each(fours.iter().copied(), plies, recent[0])
    }

    /// The mover's fours that pass the test. Those that build something more come first.
    #[inline]
    fn fours(&self, test: impl Fn(Cell, Threat) -> bool) -> Fours {
        let (mut fours, mut promising) = (Fours::new(), 0);
        for (cell, threat) in self.board.strong_cells(self.board.to_move()) {
            if threat.is_four() && test(cell, threat) {
                fours.push(cell);
                if threat > Threat::Four {
                    let last = fours.len() - 1;
                    fours.swap(promising, last);
                    promising += 1;
                }
            }
        }
        fours
    }

    fn try_each(
        &mut self,
        fours: impl Iterator<Item = Cell>,
        plies: usize,
        last: Option<Cell>,
    ) -> Result<Option<Win>, OutOfNodes> {
        if plies < 3 {
            return Ok(None);
        }
        for cell in fours {
            if self.board.is_legal(cell) {
                let wins =
                    self.after(cell, |search| search.defend(plies - 1, [Some(cell), last]))?;
                if let Some(plies) = wins {
                    return Ok(Some(Win { cell, plies: plies + 1 }));
                }
            }
        }
        Ok(None)
    }

    /// The plies that the longest defence to a four lasts, if all of them lose.
    fn defend(
        &mut self,
        plies: usize,
        recent: [Option<Cell>; 2],
    ) -> Result<Option<usize>, OutOfNodes> {
        let mut longest = 2;
        for block in self.board.blocks() {
            match self.after(block, |search| search.attack(plies - 1, recent))? {
                Some(win) => longest = longest.max(win.plies + 1),
                None => return Ok(None),
            }
        }
        Ok(Some(longest))
    }

    #[inline]
    fn after<T>(
        &mut self,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> Result<T, OutOfNodes>,
    ) -> Result<T, OutOfNodes> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(OutOfNodes)?;
        self.board.make(cell);
        let result = search(self);
        self.board.undo();
        result
    }
}

/// In renju even an idle four wins for White if its block is a foul.
#[inline]
fn may_force_a_foul(board: &Board) -> bool {
    board.to_move() == Color::White
        && board.rule().has_fouls(Color::Black)
        && board.has(Color::White, Threat::Four)
        && board.has_any(Color::Black, [Threat::Foul, Threat::DoubleThree])
}

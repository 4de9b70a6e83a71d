//! Killer moves: those that won in similar positions. Most defences change little, and a four with
//! its block changes less, so what beat one reply is tried first against the next.

use crate::engine::board::{Cell, scramble};

/// Two summaries of the moves that led to a position, both without the defender's fours and their
/// blocks.
#[derive(Clone, Copy, Default)]
pub struct PathHash {
    both_sides: u32,
    attacker: u32,
}

impl PathHash {
    pub fn attack(self, cell: Cell) -> Self {
        let key = scramble(cell.index() as u64);
        Self {
            both_sides: self.both_sides ^ key as u32,
            attacker: self.attacker ^ (key >> 32) as u32,
        }
    }

    pub fn defence(self, cell: Cell) -> Self {
        let key = scramble((Cell::COUNT + cell.index()) as u64);
        Self { both_sides: self.both_sides ^ key as u32, ..self }
    }

    fn keys(self) -> [u32; 2] {
        [self.both_sides, !self.attacker]
    }
}

/// A slot has the top of a key, and a cell in its low bits.
pub struct Killers(Vec<u32>);

impl Killers {
    const SLOTS: usize = 1 << 12;

    pub fn new() -> Self {
        Self(vec![1 << Cell::BITS; Self::SLOTS])
    }

    /// What won after the same defences, or failing that after the same attacks.
    pub fn get(&self, path_hash: PathHash) -> [Option<Cell>; 2] {
        path_hash.keys().map(|key| {
            let slot = self.0[key as usize % Self::SLOTS];
            ((slot ^ key) >> Cell::BITS == 0).then_some(Cell::from_bits(slot))
        })
    }

    pub fn put(&mut self, path_hash: PathHash, cell: Cell) {
        for key in path_hash.keys() {
            self.0[key as usize % Self::SLOTS] =
                key >> Cell::BITS << Cell::BITS | cell.index() as u32;
        }
    }
}

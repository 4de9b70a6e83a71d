use crate::engine::board::{Cell, Win};

/// What complete VCF searches have found. It keeps them from trying idle fours in every order,
/// lets one that ran out of nodes go on where it left off, and holds the moves of a win.
///
/// From the top, a slot has 43 bits of key, a flag for a win, the winning cell, and the plies.
#[derive(Clone)]
pub struct VcfTable {
    slots: Vec<u64>,
    wins: usize,
}

impl Default for VcfTable {
    fn default() -> Self {
        Self { slots: vec![0; Self::SLOTS], wins: 0 }
    }
}

impl VcfTable {
    const SLOTS: usize = 1 << 15;
    const MOST_PLIES: usize = 1023;
    const WIN: u64 = 1 << 20;
    const KEY: u64 = !(2 * Self::WIN - 1);

    /// The result of a search within that many plies, if it is known.
    pub fn get(&self, key: u64, plies: usize) -> Option<Option<Win>> {
        let slot = Some(self.slots[key as usize % Self::SLOTS])
            .filter(|slot| (slot ^ key) & Self::KEY == 0)?;
        let stored = slot as usize & Self::MOST_PLIES;
        if slot & Self::WIN == 0 {
            (stored >= plies.min(Self::MOST_PLIES)).then_some(None)
        } else {
            (stored <= plies)
                .then_some(Some(Win { cell: Cell::from_bits(slot as u32 >> 10), plies: stored }))
        }
    }

    /// Wins are few and hard to find again, so only another win displaces one, until they
    /// begin to crowd the table.
    pub fn put(&mut self, key: u64, plies: usize, result: Option<Win>) {
        self.wins += usize::from(result.is_some());
        if self.wins > Self::SLOTS / 4 {
            self.slots.fill(0);
            self.wins = 0;
        }
        let slot = &mut self.slots[key as usize % Self::SLOTS];
        match result {
            Some(win) => {
                *slot = key & Self::KEY | Self::WIN | (win.cell.index() << 10 | win.plies) as u64
            }
            None if *slot & Self::WIN == 0 => {
                *slot = key & Self::KEY | plies.min(Self::MOST_PLIES) as u64
            }
            None => {}
        }
    }
}

//! One player's patterns, and their incremental update.

use super::cell::Axis;
use super::lines::HEADINGS;
use super::pattern_table::{Entries, Entry};
use super::shape_table::RayChange;
use super::threat::{Tally, ThreatSets};
use super::{ByCell, Cell, Pattern};

/// A neighbour is numbered eight times its heading, plus its place along that ray.
const NEIGHBOURS: usize = 8 * HEADINGS;

/// For each neighbour, the way to it, and the lowest bit of its line's shape in a pattern.
const STAR: [(i16, u16); NEIGHBOURS] = {
    let mut star = [(0, 0); NEIGHBOURS];
    let mut neighbour = 0;
    while neighbour < NEIGHBOURS {
        let (heading, steps) = (neighbour / 8, neighbour as i16 % 8 + 1);
        let offset = Axis::ALL[heading % 4].step() * if heading < 4 { steps } else { -steps };
        star[neighbour] = (offset, 1 << (4 * (heading % 4)));
        neighbour += 1;
    }
    star
};

/// What one player could make on each empty cell.
#[derive(Clone, Default)]
pub struct Side {
    pub patterns: ByCell<Pattern>,
    pub sets: ThreatSets,
    pub tally: Tally,
    pub sum: Entry,
}

/// What a stone changed for one player, so that taking it back computes nothing.
#[derive(Clone)]
pub struct Journal {
    tally: Tally,
    sum: Entry,
    len: usize,
    /// A bit for each note whose threat changed too; bit 0 is the last note.
    threats_changed: u64,
    /// Each changed cell with its former pattern. A stone changes 41 at most.
    notes: [(Cell, Pattern); 64],
}

impl Default for Journal {
    fn default() -> Self {
        let notes = [Default::default(); 64];
        Self { tally: Tally::default(), sum: Entry::default(), len: 0, threats_changed: 0, notes }
    }
}

impl Side {
    /// Gives its pattern to a cell that had none.
    pub fn add(&mut self, cell: Cell, pattern: Pattern, entries: &Entries) {
        let entry = entries[pattern.index()];
        self.patterns[cell] = pattern;
        self.sum.0 += entry.0;
        self.tally.shift(0, entry.threat_number());
        self.sets.shift(cell, 0, entry.threat_number());
    }

    /// Follows a stone of either colour. The loops have no branch but their own, since which cells
    /// change is as good as random.
    #[inline(always)]
    pub fn apply(
        &mut self,
        stone: Cell,
        changes: &[RayChange; HEADINGS],
        entries: &Entries,
        journal: &mut Journal,
    ) {
        (journal.tally, journal.sum) = (self.tally, self.sum);
        let (mut len, mut threats_changed, mut sum) = (0, 0, self.sum.0);
        let stone_pattern = self.patterns[stone];
        let mut flip = |cell: Cell, flipped: u16| {
            let old = self.patterns[cell];
            let new = Pattern(old.0 ^ flipped);
            self.patterns[cell] = new;
            let gain = entries[new.index()].0 - entries[old.index()].0;
            sum += gain;
            threats_changed = 2 * threats_changed + u64::from(gain as u8 != 0);
            journal.notes[len % 64] = (cell, old);
            len += 1;
        };
        flip(stone, stone_pattern.0);
        let mut changed = changes.iter().rev().fold(0, |bits, ray| bits << 8 | u64::from(ray[7]));
        while changed != 0 {
            let neighbour = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let (offset, line) = STAR[neighbour];
            flip(stone.offset(offset), u16::from(changes.as_flattened()[neighbour]) * line);
        }
        (journal.len, journal.threats_changed, self.sum.0) = (len, threats_changed, sum);
        let mut tally = self.tally;
        self.shift_threats(entries, journal, |from, to| tally.shift(from, to));
        self.tally = tally;
    }

    #[inline(always)]
    pub fn revert(&mut self, entries: &Entries, journal: &Journal) {
        self.shift_threats(entries, journal, |_, _| {});
        for &(cell, old) in &journal.notes[..journal.len] {
            self.patterns[cell] = old;
        }
        (self.tally, self.sum) = (journal.tally, journal.sum);
    }

    /// Toggles the noted cells in the sets of their former and present threats.
    #[inline(always)]
    fn shift_threats(
        &mut self,
        entries: &Entries,
        journal: &Journal,
        mut each: impl FnMut(u8, u8),
    ) {
        let mut changed = journal.threats_changed;
        while changed != 0 {
            let (cell, old) =
                journal.notes[(journal.len - 1 - changed.trailing_zeros() as usize) % 64];
            changed &= changed - 1;
            let [from, to] =
                [old, self.patterns[cell]].map(|it| entries[it.index()].threat_number());
            self.sets.shift(cell, from, to);
            each(from, to);
        }
    }
}

//! The transposition table. An entry is one atomic word, so threads share it with no lock and
//! never see half of one.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::Window;
use super::{Depth, PLY, Score};
use crate::engine::board::Cell;
use crate::engine::simd::{self, Zeroed};

/// What a stored score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

impl Bound {
    #[inline]
    pub fn of(score: Score, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score > window.alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Two positions may share a key, so this needs checking before it is played.
    pub best: Option<Cell>,
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
}

impl Entry {
    /// A forced result holds at any depth.
    #[inline]
    pub fn is_proven_win(self) -> bool {
        self.score.is_win() && self.bound != Bound::Upper
    }

    #[inline]
    pub fn is_proven_loss(self) -> bool {
        self.score.is_loss() && self.bound != Bound::Lower
    }

    #[inline]
    pub fn is_proof(self) -> bool {
        self.is_proven_win() || self.is_proven_loss()
    }

    /// Whether the score is good enough for that window, if the depth is.
    #[inline]
    pub fn settles(self, window: Window) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= window.beta,
            Bound::Upper => self.score <= window.alpha,
        }
    }
}

/// From the top: 24 bits of key, 16 of score, 10 of move, 9 of depth, 3 of age and 2 of bound.
/// Zero is an empty slot. A forced result needs no depth, and is never searched again, so it uses
/// those bits for more of the key.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    const DEPTH_STEP: Depth = PLY / 4;
    /// The depth that a forced result counts as, when a slot is wanted.
    const PROOF_DEPTH: Depth = 6 * PLY;
    const NO_MOVE: usize = Cell::COUNT - 1;

    #[inline]
    fn new(key: u64, entry: Entry, age: u64) -> Self {
        let depth = (entry.depth.max(0) / Self::DEPTH_STEP).min(511) as u64;
        let depth = if entry.is_proof() { key >> 24 & 511 } else { depth };
        let best = entry.best.map_or(Self::NO_MOVE, Cell::index) as u64;
        let score = u64::from(entry.score.0 as u16);
        Self(key << 40 | score << 24 | best << 14 | depth << 5 | age << 2 | entry.bound as u64)
    }

    #[inline]
    fn is_of(self, key: u64) -> bool {
        (self.0 ^ key << 40) >> 40 == 0
            && self.0 != 0
            && (!self.entry().is_proof() || (self.0 >> 5 ^ key >> 24) & 511 == 0)
    }

    #[inline]
    fn entry(self) -> Entry {
        let best = Cell::from_bits((self.0 >> 14) as u32);
        let entry = Entry {
            best: (best.index() != Self::NO_MOVE).then_some(best),
            score: Score(i32::from((self.0 >> 24) as i16)),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][self.0 as usize % 4],
            // Rounded up, so that an entry serves a second visit at its own depth.
            depth: (self.0 >> 5 & 511) as Depth * Self::DEPTH_STEP + Self::DEPTH_STEP - 1,
        };
        if entry.is_proof() { Entry { depth: Self::PROOF_DEPTH, ..entry } } else { entry }
    }

    #[inline]
    fn searches_ago(self, age: u64) -> u64 {
        age.wrapping_sub(self.0 >> 2) % Table::AGES
    }
}

type Bucket = [AtomicU64; 4];

/// What searches have learned, by position.
pub struct Table {
    pub(super) buckets: Zeroed<Bucket>,
    pub(super) age: u64,
}

impl Table {
    pub(super) const AGES: u64 = 8;
    pub const MIN_BYTES: usize = 64 << 10;

    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { buckets: Zeroed::new(bytes.max(Self::MIN_BYTES) / size_of::<Bucket>())?, age: 0 })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    /// Lets the entries of earlier searches give way to new ones.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % Self::AGES;
    }

    /// The fraction of slots that are in use, from a sample.
    pub fn usage(&self) -> f64 {
        let sample = self.buckets[..1024].as_flattened();
        sample.iter().filter(|slot| slot.load(Relaxed) != 0).count() as f64 / sample.len() as f64
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        simd::prefetch(self.bucket(key));
    }

    /// Forced results are stored as distances from their own position, and given from the root.
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut words = self.bucket(key).iter().map(|slot| Word(slot.load(Relaxed)));
        let entry = words.find(|word| word.is_of(key))?.entry();
        Some(Entry { score: entry.score.seen_after(-(ply as i32)), ..entry })
    }

    #[inline]
    pub fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        entry.score = entry.score.seen_after(ply as i32);
        let bucket = self.bucket(key);
        let words = bucket.each_ref().map(|slot| Word(slot.load(Relaxed)));
        let slot = if let Some(slot) = words.iter().position(|word| word.is_of(key)) {
            let old = words[slot].entry();
            let much_deeper = old.depth > entry.depth + 3 * PLY;
            let final_word = entry.bound == Bound::Exact && entry.depth > 0 || entry.is_proof();
            // Another thread may have stored a proof since this one looked.
            if old.is_proof() && !entry.is_proof()
                || much_deeper && !final_word && words[slot].searches_ago(self.age) == 0
            {
                return;
            }
            entry.best = entry.best.or(old.best);
            slot
        } else {
            let worth = |&slot: &usize| match words[slot] {
                Word(0) => Depth::MIN,
                word => word.entry().depth - 4 * PLY * word.searches_ago(self.age) as Depth,
            };
            (0..words.len()).min_by_key(worth).unwrap_or_default()
        };
        bucket[slot].store(Word::new(key, entry, self.age).0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::scramble;

    #[test]
    fn an_entry_comes_back_with_its_win_counted_from_the_new_root() {
        let table = Table::new(0).unwrap();
        let best = Some(Cell::from_bits(825));
        for (index, (stored, seen)) in [
            (Score(-321), Score(-321)),
            (Score::win_in(15), Score::win_in(9)),
            (Score::loss_in(12), Score::loss_in(6)),
        ]
        .into_iter()
        .enumerate()
        {
            let key = scramble(index as u64);
            let entry = Entry { best, score: stored, bound: Bound::Lower, depth: 7 * PLY + 3 };
            let depth = if stored.is_win() { Word::PROOF_DEPTH } else { entry.depth };
            assert_eq!(table.get(key, 4), None);
            table.put(key, 10, entry);
            assert_eq!(table.get(key, 4), Some(Entry { score: seen, depth, ..entry }));
        }
    }

    #[test]
    fn no_estimate_replaces_a_proof() {
        let table = Table::new(0).unwrap();
        let proof = Entry { best: None, score: Score::win_in(9), bound: Bound::Lower, depth: 0 };
        table.put(7, 0, proof);
        table.put(7, 0, Entry { score: Score(5), bound: Bound::Exact, depth: 20 * PLY, ..proof });
        assert_eq!(table.get(7, 0).unwrap().score, proof.score);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new(0).unwrap();
        for (key, plies) in [(1, 9), (2, 3), (3, 8), (4, 7), (5, 1)] {
            let entry =
                Entry { best: None, score: Score(0), bound: Bound::Upper, depth: plies * PLY };
            table.put(key, 0, entry);
        }
        let kept = [1, 2, 3, 4, 5].map(|key| table.get(key, 0).is_some());
        assert_eq!(kept, [true, false, true, true, true]);
    }
}

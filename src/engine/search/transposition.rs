//! The transposition table. An entry is one atomic word, so threads share it with no lock and
//! never see half of one.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::Window;
use super::{Depth, PLY, Score};
use crate::engine::board::{Cell, scramble};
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

/// One slot. Zero is an empty one, and the others are of two kinds.
///
/// An entry has, from the top, 24 bits of key, 16 of score, 10 of move, 9 of depth, 3 of age and 2
/// of bound. A clash of such short keys costs an estimate little, but would make a false win. So a
/// forced result is believed only with a *confirmation* in the same bucket: a 59-bit hash of the
/// whole key and the entry, then the age, and zeros where an entry has its bound.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    const DEPTH_STEP: Depth = PLY / 4;
    /// The depth that a forced result counts as, when a slot is wanted.
    const PROOF_DEPTH: Depth = 6 * PLY;
    const NO_MOVE: usize = Cell::COUNT - 1;
    const SHORT_KEY_BITS: u32 = 24;
    const AGE_MASK: u64 = 7 << 2;

    #[inline]
    fn new(short_key: u64, entry: Entry, age: u64) -> Self {
        let depth = (entry.depth.max(0) / Self::DEPTH_STEP).min(511) as u64;
        let best = entry.best.map_or(Self::NO_MOVE, Cell::index) as u64;
        let score = u64::from(entry.score.0 as u16);
        Self(
            short_key << 40 | score << 24 | best << 14 | depth << 5 | age << 2 | entry.bound as u64,
        )
    }

    /// The confirmation that this entry is of the position with that key.
    #[inline]
    fn confirmation(self, key: u64) -> Self {
        let check = scramble(scramble(key) ^ self.0 & !Self::AGE_MASK);
        Self(check & !(Self::AGE_MASK | 3) | self.0 & Self::AGE_MASK)
    }

    /// Whether this is that confirmation, of whatever age.
    #[inline]
    fn is(self, confirmation: Self) -> bool {
        (self.0 ^ confirmation.0) & !Self::AGE_MASK == 0
    }

    #[inline]
    fn is_entry(self) -> bool {
        self.0 & 3 != 0
    }

    #[inline]
    fn score(self) -> Score {
        Score(i32::from((self.0 >> 24) as i16))
    }

    #[inline]
    fn entry(self) -> Entry {
        let best = Cell::from_bits((self.0 >> 14) as u32);
        let entry = Entry {
            best: (best.index() != Self::NO_MOVE).then_some(best),
            score: self.score(),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][self.0 as usize % 4],
            // Rounded up, so that an entry serves a second visit at its own depth.
            depth: (self.0 >> 5 & 511) as Depth * Self::DEPTH_STEP + Self::DEPTH_STEP - 1,
        };
        if entry.is_proof() { Entry { depth: Self::PROOF_DEPTH, ..entry } } else { entry }
    }

    #[inline]
    fn searches_ago(self, age: u64) -> u64 {
        age.wrapping_sub(self.0 >> 2) % TranspositionTable::AGES
    }

    /// The slot of least worth is the one to replace.
    #[inline]
    fn worth(self, age: u64) -> Depth {
        let depth = match self {
            Self(0) => return Depth::MIN,
            _ if self.is_entry() => self.entry().depth,
            _ => Self::PROOF_DEPTH,
        };
        depth - 4 * PLY * self.searches_ago(age) as Depth
    }
}

type Bucket = [AtomicU64; 4];

/// What searches have learned, by position.
pub struct TranspositionTable {
    pub(super) buckets: Zeroed<Bucket>,
    pub(super) age: u64,
    /// Tests shorten the key, so that clashes are common.
    #[cfg(test)]
    pub(super) short_key_mask: u64,
}

impl TranspositionTable {
    pub(super) const AGES: u64 = 8;
    pub const MIN_BYTES: usize = 64 << 10;

    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self {
            buckets: Zeroed::new(bytes.max(Self::MIN_BYTES) / size_of::<Bucket>())?,
            age: 0,
            #[cfg(test)]
            short_key_mask: u64::MAX,
        })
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

    #[inline]
    fn short_key(&self, key: u64) -> u64 {
        #[cfg(test)]
        let key = key & self.short_key_mask;
        key & ((1 << Word::SHORT_KEY_BITS) - 1)
    }

    /// The slot of a position's entry.
    #[inline]
    fn find(&self, words: &[Word; 4], key: u64) -> Option<usize> {
        words.iter().position(|word| {
            word.0 >> 40 == self.short_key(key)
                && word.is_entry()
                && (!word.score().is_decided()
                    || words.iter().any(|other| other.is(word.confirmation(key))))
        })
    }

    /// Forced results are stored as distances from their own position, and given from the root.
    #[inline]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let words = self.bucket(key).each_ref().map(|slot| Word(slot.load(Relaxed)));
        let entry = words[self.find(&words, key)?].entry();
        Some(Entry { score: entry.score.seen_after(-(ply as i32)), ..entry })
    }

    #[inline]
    pub fn put(&self, key: u64, ply: usize, mut entry: Entry) {
        entry.score = entry.score.seen_after(ply as i32);
        let bucket = self.bucket(key);
        let mut words = bucket.each_ref().map(|slot| Word(slot.load(Relaxed)));
        let cheapest = |words: &[Word; 4], except| {
            let slots = (0..words.len()).filter(|&slot| Some(slot) != except);
            slots.min_by_key(|&slot| words[slot].worth(self.age)).unwrap_or_default()
        };
        let slot = if let Some(slot) = self.find(&words, key) {
            let old = words[slot].entry();
            let much_deeper = old.depth > entry.depth + 3 * PLY;
            let final_word = entry.bound == Bound::Exact && entry.depth > 0 || entry.is_proof();
            // Another thread may have stored a proof since this one looked.
            if old.is_proof() && !entry.is_proof()
                || much_deeper && !final_word && words[slot].searches_ago(self.age) == 0
            {
                return;
            }
            let confirmation = words[slot].confirmation(key);
            if old.score.is_decided()
                && let Some(stale) = words.iter().position(|word| word.is(confirmation))
            {
                words[stale] = Word(0);
                bucket[stale].store(0, Relaxed);
            }
            entry.best = entry.best.or(old.best);
            slot
        } else {
            cheapest(&words, None)
        };
        let word = Word::new(self.short_key(key), entry, self.age);
        bucket[slot].store(word.0, Relaxed);
        if entry.score.is_decided() {
            bucket[cheapest(&words, Some(slot))].store(word.confirmation(key).0, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_with_its_win_counted_from_the_new_root() {
        let table = TranspositionTable::new(0).unwrap();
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
    fn a_forced_result_is_never_given_for_another_position() {
        let table = TranspositionTable { short_key_mask: 1, ..TranspositionTable::new(0).unwrap() };
        let own_score = |key: u64| match key % 3 {
            0 => Score::win_in(key as usize % 7),
            1 => Score::loss_in(key as usize % 7),
            _ => Score(key as i32 % 1000),
        };
        let own_move = |key: u64| Some(Cell::from_bits(key as u32 % 800));
        let (mut clashes, mut forced) = (0, 0);
        for key in (0..100_000).map(|turn| scramble(scramble(turn) % 6000)) {
            if let Some(entry) = table.get(key, 0) {
                let is_own = (entry.score, entry.best) == (own_score(key), own_move(key));
                assert!(is_own || !entry.score.is_decided(), "{key}");
                clashes += usize::from(entry.score != own_score(key));
                forced += usize::from(entry.score.is_decided());
            }
            let entry = Entry {
                best: own_move(key),
                score: own_score(key),
                bound: Bound::Exact,
                depth: PLY,
            };
            table.put(key, 0, entry);
        }
        assert!(clashes > 2000 && forced > 10_000, "{clashes} {forced}");
    }

    #[test]
    fn no_estimate_replaces_a_proof() {
        let table = TranspositionTable::new(0).unwrap();
        let proof = Entry { best: None, score: Score::win_in(9), bound: Bound::Lower, depth: 0 };
        table.put(7, 0, proof);
        table.put(7, 0, Entry { score: Score(5), bound: Bound::Exact, depth: 20 * PLY, ..proof });
        assert_eq!(table.get(7, 0).unwrap().score, proof.score);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(0).unwrap();
        for (key, plies) in [(1, 9), (2, 3), (3, 8), (4, 7), (5, 1)] {
            let entry =
                Entry { best: None, score: Score(0), bound: Bound::Upper, depth: plies * PLY };
            table.put(key, 0, entry);
        }
        let kept = [1, 2, 3, 4, 5].map(|key| table.get(key, 0).is_some());
        assert_eq!(kept, [true, false, true, true, true]);
    }
}

//! The solver's transposition table. It starts small, so that an easy puzzle stays in the cache and
//! clears nothing, and doubles in place up to its limit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::board::Cell;
use crate::engine::simd::Zeroed;

/// Estimates of the work left to prove that the attacker wins, and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofNumbers {
    pub proof: u32,
    pub disproof: u32,
}

impl ProofNumbers {
    const BITS: u32 = 28;
    pub const MAX: u32 = (1 << Self::BITS) - 1;

    pub fn capped(proof: u32, disproof: u32) -> Self {
        Self { proof: proof.min(Self::MAX), disproof: disproof.min(Self::MAX) }
    }
}

/// The most that a win takes, against any defence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    pub threats: u16,
    /// Moves of both sides, up to and including the five.
    pub plies: u16,
}

impl Length {
    const BITS: u32 = 9;
    const MAX: u16 = (1 << Self::BITS) - 1;

    /// Of a VCF with that many fours, the attacker to move.
    pub fn of_vcf(fours: u16) -> Self {
        Self { threats: fours, plies: 2 * fours + 1 }
    }

    pub fn max(self, other: Self) -> Self {
        Self { threats: self.threats.max(other.threats), plies: self.plies.max(other.plies) }
    }

    /// With one more move in front.
    pub fn after_move(self, is_threat: bool) -> Self {
        Self { threats: self.threats + u16::from(is_threat), plies: self.plies + 1 }
    }
}

/// How an attack stands. Both of an open one's numbers are positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// If the attacker is to move, the win begins on that cell.
    Won {
        cell: Cell,
        length: Length,
    },
    Failed,
    Open(ProofNumbers),
}

impl Status {
    fn pack(self) -> u64 {
        let (proof, rest) = match self {
            Self::Won { cell, length: Length { threats, plies } } => {
                let length = u32::from(threats) << Length::BITS | u32::from(plies.min(Length::MAX));
                (0, length << Cell::BITS | cell.index() as u32)
            }
            Self::Failed => (1, 0),
            Self::Open(ProofNumbers { proof, disproof }) => (proof, disproof),
        };
        u64::from(proof) << ProofNumbers::BITS | u64::from(rest)
    }

    #[inline]
    fn unpack(bits: u64) -> Self {
        match (
            (bits >> ProofNumbers::BITS) as u32 & ProofNumbers::MAX,
            bits as u32 & ProofNumbers::MAX,
        ) {
            (0, rest) => {
                let length = rest >> Cell::BITS;
                let (threats, plies) =
                    ((length >> Length::BITS) as u16, length as u16 & Length::MAX);
                Self::Won { cell: Cell::from_bits(rest), length: Length { threats, plies } }
            }
            (_, 0) => Self::Failed,
            (proof, disproof) => Self::Open(ProofNumbers { proof, disproof }),
        }
    }
}

/// A cache line of four entries. An entry is a whole key, then a word with the entry's worth in its
/// top byte and a status below. An unused entry is zero.
type Bucket = [AtomicU64; 8];
const WORTH_SHIFT: u32 = 2 * ProofNumbers::BITS;

pub struct SolverTable {
    buckets: Zeroed<Bucket>,
    /// How many of them are in use: a power of two.
    used: usize,
    entries: usize,
}

impl SolverTable {
    const FIRST_BUCKETS: usize = 256;

    /// A table of that size at most, or less if the system has no more.
    pub fn new(bytes: usize) -> Self {
        let most = (bytes / size_of::<Bucket>()).max(Self::FIRST_BUCKETS).ilog2();
        let mut sizes = (Self::FIRST_BUCKETS.ilog2()..=most).rev();
        let buckets = sizes.find_map(|bits| Zeroed::new(1 << bits).ok()).expect("out of memory");
        Self { buckets, used: Self::FIRST_BUCKETS, entries: 0 }
    }

    /// Whether it has grown to its limit, and new entries often replace old ones.
    pub fn is_full(&self) -> bool {
        self.used == self.buckets.len() && self.entries > 2 * self.used
    }

    pub fn clear(&mut self) {
        (self.used, self.entries) = (Self::FIRST_BUCKETS, 0);
        self.buckets[..self.used].as_flattened().iter().for_each(|word| word.store(0, Relaxed));
    }

    #[inline]
    fn entries_for(&self, key: u64) -> &[[AtomicU64; 2]] {
        self.buckets[key as usize & (self.used - 1)].as_chunks().0
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Status> {
        let [_, word] = self.entries_for(key).iter().find(|[it, _]| it.load(Relaxed) == key)?;
        Some(Status::unpack(word.load(Relaxed)))
    }

    /// Stores what that many nodes found out, in place of the entry that cost least. A win counts
    /// for more, as the proof will want it.
    pub fn put(&mut self, key: u64, status: Status, nodes: u64) {
        if self.entries > self.used && self.used < self.buckets.len() {
            self.grow();
        }
        let worth_of = |[_, word]: &[AtomicU64; 2]| word.load(Relaxed) >> WORTH_SHIFT;
        let bonus = if matches!(status, Status::Won { .. }) { 6 } else { 1 };
        let mut worth = u64::from((nodes + 1).ilog2()) + bonus;
        let entries = self.entries_for(key);
        let same = entries.iter().find(|[it, _]| it.load(Relaxed) == key);
        worth = worth.max(same.map_or(0, worth_of));
        let entry = same.or_else(|| entries.iter().min_by_key(|it| worth_of(it))).expect("four");
        entry[0].store(key, Relaxed);
        entry[1].store(worth << WORTH_SHIFT | status.pack(), Relaxed);
        self.entries += usize::from(same.is_none());
    }

    /// Splits each bucket by one more bit of its keys, writing over whatever the new half held.
    #[cold]
    fn grow(&mut self) {
        let (lower, upper) = self.buckets[..2 * self.used].split_at(self.used);
        let (lower, upper) = (lower.as_flattened(), upper.as_flattened());
        for (old, new) in lower.as_chunks::<2>().0.iter().zip(upper.as_chunks::<2>().0) {
            let moves = old[0].load(Relaxed) as usize & self.used != 0;
            for (old, new) in old.iter().zip(new) {
                let word = old.load(Relaxed);
                old.store(if moves { 0 } else { word }, Relaxed);
                new.store(if moves { word } else { 0 }, Relaxed);
            }
        }
        self.used *= 2;
    }
}

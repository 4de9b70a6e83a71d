//! The evaluation cache. Iterations and re-searches meet the same leaves again, and a hit spares
//! updating the network's accumulator.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::eval::Estimate;
use crate::engine::simd::{self, Zeroed};

/// An entry has the top half of a key above an estimate. The bottom half chooses its place.
pub struct EvalCache(Zeroed<[AtomicU64; 1]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(Zeroed::new(Self::LEN.0).expect("256 KB of memory is free"))
    }
}

impl EvalCache {
    /// The threads' caches together take one byte for so many of the transposition table's.
    pub const TABLE_SHARE: usize = 32;
    /// The least and the most entries.
    const LEN: (usize, usize) = (1 << 15, 1 << 21);

    /// A change of size empties it. If the system refuses the memory, it stays as it is.
    pub fn resize(&mut self, most_bytes: usize) {
        let len = 1 << (most_bytes / size_of::<u64>()).clamp(Self::LEN.0, Self::LEN.1).ilog2();
        if len != self.0.len()
            && let Ok(entries) = Zeroed::new(len)
        {
            self.0 = entries;
        }
    }

    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize & (self.0.len() - 1)][0]
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        simd::prefetch(self.slot(key));
    }

    #[inline]
    pub fn get_or_insert_with(&self, key: u64, evaluate: impl FnOnce() -> Estimate) -> Estimate {
        let slot = self.slot(key);
        let entry = slot.load(Relaxed);
        if entry >> 32 == key >> 32 {
            let [low, high, fall, rise, ..] = entry.to_le_bytes();
            return Estimate { value: i16::from_le_bytes([low, high]), fall, rise };
        }
        let estimate = evaluate();
        let [low, high] = estimate.value.to_le_bytes();
        let packed = u32::from_le_bytes([low, high, estimate.fall, estimate.rise]);
        slot.store(key >> 32 << 32 | u64::from(packed), Relaxed);
        estimate
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::scramble;

    #[test]
    fn it_gives_what_would_be_worked_out_and_mostly_spares_the_work() {
        let (cache, mut misses) = (EvalCache::default(), 0);
        for key in (0..20_000).map(|turn| scramble(turn % 5000)) {
            let value = Estimate { value: (key >> 20) as i16, fall: key as u8, rise: 7 };
            let work_out = || {
                misses += 1;
                value
            };
            assert_eq!(cache.get_or_insert_with(key, work_out), value);
        }
        assert!((5001..8000).contains(&misses), "{misses}");
    }
}

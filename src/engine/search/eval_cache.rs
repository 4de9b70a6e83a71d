//! The evaluation cache. Iterations and re-searches meet the same leaves again, and a hit spares
//! updating the network's accumulator.

use crate::engine::eval::Estimate;
use crate::engine::simd;

/// An entry has the top half of a key. The bottom half chooses its place.
#[derive(Clone)]
pub struct EvalCache(Box<[(u32, Estimate); Self::LEN]>);

impl Default for EvalCache {
    fn default() -> Self {
        Self(vec![Default::default(); Self::LEN].try_into().expect("it has that length"))
    }
}

impl EvalCache {
    const LEN: usize = 1 << 15;

    #[inline]
    pub fn prefetch(&self, key: u64) {
        simd::prefetch(&self.0[key as usize % Self::LEN]);
    }

    #[inline]
    pub fn get_or_insert_with(
        &mut self,
        key: u64,
        evaluate: impl FnOnce() -> Estimate,
    ) -> Estimate {
        let (entry, check) = (&mut self.0[key as usize % Self::LEN], (key >> 32) as u32);
        if entry.0 != check {
            *entry = (check, evaluate());
        }
        entry.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::board::scramble;

    #[test]
    fn it_gives_what_would_be_worked_out_and_mostly_spares_the_work() {
        let (mut cache, mut misses) = (EvalCache::default(), 0);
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

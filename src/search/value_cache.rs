//! The network's recent values. Iterations and re-searches meet the same leaves again, and a hit
//! spares following their moves.

use crate::sys;

/// An entry is the top 48 bits of a key, above a value.
#[derive(Clone)]
pub struct ValueCache(Box<[u64; Self::LEN]>);

impl Default for ValueCache {
    fn default() -> Self {
        Self(vec![0; Self::LEN].try_into().expect("it has that length"))
    }
}

impl ValueCache {
    const LEN: usize = 1 << 15;

    #[inline]
    pub fn prefetch(&self, key: u64) {
        sys::prefetch(&self.0[key as usize % Self::LEN]);
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, key: u64, value: impl FnOnce() -> i32) -> i32 {
        let (entry, check) = (&mut self.0[key as usize % Self::LEN], key >> 16);
        if *entry >> 16 != check {
            let value = value().clamp(i16::MIN.into(), i16::MAX.into());
            *entry = check << 16 | u64::from(value as u16);
        }
        (*entry as i16).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::scramble;

    #[test]
    fn it_gives_what_would_be_worked_out_and_mostly_spares_the_work() {
        let (mut cache, mut misses) = (ValueCache::default(), 0);
        for key in (0..20_000).map(|turn| scramble(turn % 5000)) {
            let value = i32::from((key >> 20) as i16);
            let work_out = || {
                misses += 1;
                value
            };
            assert_eq!(cache.get_or_insert_with(key, work_out), value);
        }
        assert!((5001..8000).contains(&misses), "{misses}");
    }
}

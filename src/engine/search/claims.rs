//! ABDADA: which positions the threads are searching just now. The tree is so narrow that with
//! plain Lazy SMP they would mostly search the same ones.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Keys, or zero for a free slot. They are only advice: a wrong answer changes no more than the
/// order of moves.
#[repr(align(128))]
pub struct Claims([AtomicU64; Self::SLOTS]);

/// A position stays claimed until this is dropped.
#[derive(Default)]
pub struct Claim<'a>(Option<&'a AtomicU64>);

impl Default for Claims {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }
}

impl Claims {
    const SLOTS: usize = 256;

    /// None if the position is claimed already. If another has its slot, it goes unmarked.
    pub fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[key as usize % Self::SLOTS];
        match slot.compare_exchange(0, key, Relaxed, Relaxed) {
            Ok(_) => Some(Claim(Some(slot))),
            Err(held) => (held != key).then(Claim::default),
        }
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(0, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_refused_only_while_its_own_claim_lasts() {
        let claims = Claims::default();
        let first = claims.claim(7).unwrap();
        assert!(claims.claim(7 + Claims::SLOTS as u64).is_some());
        assert!(claims.claim(7).is_none());
        drop(first);
        assert!(claims.claim(7).is_some());
    }
}

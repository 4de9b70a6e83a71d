//! The move cache: the open moves of the nodes that were left most recently. Df-pn comes back to a
//! node many times, and generating its moves costs more than all the rest of a visit.

use super::child::Child;
use super::table::Length;

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    /// Where its children begin, counted over all that were ever written.
    start: u64,
    len: u16,
    longest: Length,
}

/// A ring of children, whose oldest are written over.
pub struct MoveCache {
    slots: Vec<Slot>,
    ring: Vec<Child>,
    written: u64,
}

impl MoveCache {
    const SLOTS: usize = 1 << 13;
    const RING: u64 = 1 << 16;

    pub fn new() -> Self {
        let ring = Vec::with_capacity(Self::RING as usize);
        Self { slots: vec![Slot::default(); Self::SLOTS], ring, written: 2 * Self::RING }
    }

    /// As if the ring had gone all the way round.
    pub fn clear(&mut self) {
        self.written = self.written.next_multiple_of(Self::RING) + 2 * Self::RING;
    }

    /// Appends a node's children, and returns the longest win among its decided ones.
    pub fn take(&self, key: u64, children: &mut Vec<Child>) -> Option<Length> {
        let slot = self.find(key)?;
        let start = (slot.start % Self::RING) as usize;
        children.extend_from_slice(&self.ring[start..][..slot.len.into()]);
        Some(slot.longest)
    }

    pub fn put(&mut self, key: u64, children: &[Child], longest: Length) {
        let len = children.len() as u16;
        let old = self.find(key).filter(|old| old.len >= len);
        let start = old.map(|old| old.start).unwrap_or_else(|| self.reserve(len.into()));
        self.slots[key as usize % Self::SLOTS] = Slot { key, start, len, longest };
        let start = (start % Self::RING) as usize;
        if self.ring.len() < start + children.len() {
            self.ring.truncate(start);
            self.ring.extend_from_slice(children);
        } else {
            self.ring[start..][..children.len()].copy_from_slice(children);
        }
    }

    fn find(&self, key: u64) -> Option<Slot> {
        let slot = self.slots[key as usize % Self::SLOTS];
        (slot.key == key && self.written - slot.start <= Self::RING).then_some(slot)
    }

    /// A list is never split across the ring's end.
    fn reserve(&mut self, len: u64) -> u64 {
        if self.written % Self::RING + len > Self::RING {
            self.written = self.written.next_multiple_of(Self::RING);
        }
        self.written += len;
        self.written - len
    }
}

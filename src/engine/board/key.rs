//! Zobrist hashing.

use super::Cell;
use crate::game::Color;

/// 2^64 over the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Fibonacci hashing: a key's place in a table of 2^`bits` entries.
#[inline(always)]
pub fn hashed_place(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(MIXER) >> (u64::BITS - bits)) as usize
}

/// SplitMix64: spreads any number over all 64 bits.
pub const fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(MIXER);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// Tells whether a stored file has been damaged. File formats depend on it.
#[doc(hidden)]
pub fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |sum, &byte| scramble(sum ^ u64::from(byte)))
}

static STONES: [u64; 2 * Cell::COUNT] = {
    let mut keys = [0; 2 * Cell::COUNT];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = scramble(index as u64);
        index += 1;
    }
    keys
};

pub const WHITE_TO_MOVE: u64 = scramble(3 * Cell::COUNT as u64);

#[inline]
pub fn stone(color: Color, cell: Cell) -> u64 {
    STONES[color as usize * Cell::COUNT + cell.index()]
}

/// Keying the cells in play keeps apart boards of other sizes, or with other dead stones.
pub fn in_play(cell: Cell) -> u64 {
    scramble((2 * Cell::COUNT + cell.index()) as u64)
}

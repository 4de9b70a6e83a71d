//! The `.db` files of Rapfi and Yixin: a count, then a record for each position, bare or within
//! an LZ4 frame. They may be far larger than memory, so they are read and written a record at a time.

mod read;
mod write;

use std::path::Path;

pub use read::Reader;
pub use write::{Writer, can_hold};

use super::renlib;
use crate::game::SetUp;
use crate::game::{Point, Rule, Size};

pub const NO_MARK: i8 = -1;

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// By their numbers in the file.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Stands in a player's stones for the turn that was passed.
const PASS: [u8; 2] = [0xff, 0xff];
/// The text of a record with no board.
const UTF8_NOTICE: &[u8] = b"charset=\"UTF-8\"";
const LABELS_START: &str = "@BTXT@";
/// After the first, each is a line break.
const LABELS_END: char = '\u{8}';
const VALUE_BYTES: usize = 5;

/// How a value bounds the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// For the player who has just moved: `w`, `l`, `d`, `x` for barred, `!` for forced, any other
    /// character, or [`NO_MARK`]. It is 0 in a record that is only a key.
    pub mark: i8,
    /// For the side to move.
    pub score: i16,
    pub depth: i16,
    pub bound: Bound,
}

/// One record. Positions are stored up to symmetry, so the file's `y` may as well be the row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub rule: Rule,
    pub size: Size,
    pub set_up: SetUp,
    pub value: Value,
    pub labels: Vec<(Point, String)>,
    pub comment: String,
}

impl Bound {
    pub const fn from_bits(bits: u8) -> Self {
        [Self::None, Self::Upper, Self::Lower, Self::Exact][bits as usize % 4]
    }

    pub const fn name(self) -> &'static str {
        ["none", "upper", "lower", "exact"][self as usize]
    }
}

impl Value {
    pub const NONE: Self = Self { mark: NO_MARK, score: 0, depth: 0, bound: Bound::None };
    /// A depth shares two bytes with its bound.
    pub const MAX_DEPTH: i16 = i16::MAX / 4;
}

/// A bare file has no signature, so its first record must look like one, or else its name.
pub fn is_likely(head: &[u8], name: &Path) -> bool {
    let begins_well = matches!(head, [_, _, _, _, low, 0..=5, 0..=2, ..] if low % 2 == 1);
    let is_other = head.starts_with(renlib::MAGIC) || head.trim_ascii_start().starts_with(b"(;");
    let is_named = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("db"));
    head.starts_with(&LZ4_MAGIC) || begins_well || (is_named && !is_other)
}

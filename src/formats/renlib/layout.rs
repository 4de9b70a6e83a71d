//! The header and the flags of a RenLib library.

use crate::formats::losses;

/// Two bytes of version and ten of padding follow it.
pub const MAGIC: &[u8] = b"\xffRenLib\xff";
pub const HEADER_BYTES: usize = 20;
pub const MAJOR_VERSION: u8 = 3;

pub const HAS_SIBLING: u8 = 0x80;
pub const NO_CHILD: u8 = 0x40;
pub const OLD_COMMENT: u8 = 0x20;
pub const COMMENT: u8 = 0x08;
pub const NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, of which the second may have `LABEL`.
pub const EXTENDED: u8 = 0x01;
pub const LABEL: u8 = 0x01;

/// The flags that are kept as SGF properties: a marked move is a hotspot, and the position that
/// the library opens at has a private name.
pub const MARKS: [(u8, &str); 2] = [(0x10, losses::MARKS[0]), (0x04, losses::MARKS[1])];

/// It parts a comment's one-line title from its body.
pub const TITLE_END: &str = "\u{8}";

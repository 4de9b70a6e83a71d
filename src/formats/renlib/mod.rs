//! RenLib's `.lib`: a tree of moves in depth-first order, two bytes a node.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::{merge, write};

/// Two bytes of version and ten of padding follow it.
pub const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const MAJOR_VERSION: u8 = 3;

const HAS_SIBLING: u8 = 0x80;
const NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const COMMENT: u8 = 0x08;
const NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, of which the second may have `LABEL`.
const EXTENDED: u8 = 0x01;
const LABEL: u8 = 0x01;

/// The flags that are kept as SGF properties: a marked move is a hotspot, and the position that
/// the library opens at has a private name.
pub const MARKS: [(u8, &str); 2] = [(0x10, "HO"), (0x04, "SP")];

/// It parts a comment's one-line title from its body.
const TITLE_END: &str = "\u{8}";

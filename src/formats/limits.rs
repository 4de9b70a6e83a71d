//! How much a game file may hold. Each limit is far above real use.

pub(crate) const MEGABYTE: usize = 1 << 20;
/// Enough of a file to tell whether it may be a library.
pub(crate) const HEAD_BYTES: usize = 1 << 16;
/// How much of a long text is parsed at a time, when its games are read one by one.
pub(crate) const PIECE_BYTES: usize = MEGABYTE / 2;

/// For the formats that may hold a whole library or database, and for packed files.
pub const MAX_LIBRARY_BYTES: usize = 1024 * MEGABYTE;
/// For every other text.
pub const MAX_TEXT_BYTES: usize = 16 * MEGABYTE;
/// For one line of such a text.
pub const MAX_LINE_BYTES: usize = MEGABYTE;

/// What any packed file may unpack to.
pub const FREE_UNPACKED_BYTES: usize = 64 * MEGABYTE;
/// Each packed byte allows this many more. Real games pack to a third or a tenth of their size.
pub const MAX_PACKING_RATIO: usize = 25;
/// Packed files within packed files.
pub const MAX_PACKING_DEPTH: usize = 3;

/// Games in a file, and the lines of a file of move lists or openings.
pub const MAX_GAMES: usize = 1_000_000;
/// Moves in a file, with those of variations.
pub const MAX_NODES: usize = 50_000_000;
/// Variations within variations.
pub const MAX_NESTING: usize = 100_000;
/// The values of one SGF node's properties.
pub const MAX_VALUES: usize = 100_000;

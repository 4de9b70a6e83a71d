//! How much a game file may hold. Each limit is far above real use.

pub const MEGABYTE: usize = 1 << 20;

/// For SGF, RenLib and RIF files, which may be whole libraries.
pub const MAX_LIBRARY_BYTES: usize = 1024 * MEGABYTE;
/// For every other text.
pub const MAX_TEXT_BYTES: usize = 16 * MEGABYTE;
pub const MAX_LINE_BYTES: usize = MEGABYTE;

/// Also the lines of a file of move lists or openings.
pub const MAX_GAMES: usize = 1_000_000;
pub const MAX_NODES: usize = 50_000_000;
/// Variations within variations.
pub const MAX_NESTING: usize = 100_000;
/// The values of one SGF node's properties.
pub const MAX_VALUES: usize = 100_000;

//! One record of a `.db` file, and the constants that reading and writing share.

use crate::game::{Point, Rule, SetUp, Size};

/// The [`Value::mark`] of an undecided position.
pub const NO_MARK: i8 = -1;

pub(super) const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// By their numbers in the file.
pub(super) const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// Stands in a player's stones for the turn that was passed.
pub(super) const PASS: [u8; 2] = [0xff, 0xff];
/// The text of a record with no board.
pub(super) const UTF8_NOTICE: &[u8] = b"charset=\"UTF-8\"";
pub(super) const LABELS_START: &str = "@BTXT@";
/// After the first, each is a line break.
pub(super) const LABELS_END: char = '\u{8}';
pub(super) const VALUE_BYTES: usize = 5;

/// How a value bounds the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing is known.
    None,
    /// The true score is at most this.
    Upper,
    /// The true score is at least this.
    Lower,
    /// The score is the search's result.
    Exact,
}

/// What a database says that a position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// For the player who has just moved: `w`, `l`, `d`, `x` for barred, `!` for forced, any other
    /// character, or [`NO_MARK`]. It is 0 in a record that is only a key.
    pub mark: i8,
    /// For the side to move.
    pub score: i16,
    /// The depth of the search that gave the score.
    pub depth: i16,
    /// Whether the score is exact.
    pub bound: Bound,
}

/// One record. Positions are stored up to symmetry, so the file's `y` may as well be the row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// Freestyle, standard or renju.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The stones, and who is to move.
    pub set_up: SetUp,
    /// What the position is worth.
    pub value: Value,
    /// The text on its points.
    pub labels: Vec<(Point, String)>,
    /// What was written about it.
    pub comment: String,
}

impl Bound {
    pub(crate) const fn from_bits(bits: u8) -> Self {
        [Self::None, Self::Upper, Self::Lower, Self::Exact][bits as usize % 4]
    }

    /// `none`, `upper`, `lower` or `exact`.
    pub const fn name(self) -> &'static str {
        ["none", "upper", "lower", "exact"][self as usize]
    }
}

impl Value {
    /// No mark and no score.
    pub const NONE: Self = Self { mark: NO_MARK, score: 0, depth: 0, bound: Bound::None };
    /// A depth shares two bytes with its bound.
    pub const MAX_DEPTH: i16 = i16::MAX / 4;
}

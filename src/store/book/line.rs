//! Lines as the user entered them. A key forgets the order of the moves and which way up the board
//! was, so each entry also lists the lines that end in it, and an export follows those.

use std::collections::BTreeSet;

use super::key::{Forms, Layout};
use crate::game::Move;

/// The SGF properties that judge or name a move or a position. `SP` is RenLib's start position.
const MARKS: [&str; 12] = ["BM", "DM", "DO", "GB", "GW", "HO", "IT", "N", "SP", "TE", "UC", "V"];
/// Those that draw on points, and so are true only with the board as it was entered.
pub const SHAPES: [&str; 8] = ["AR", "CR", "DD", "LN", "MA", "SL", "SQ", "TR"];

/// Whether a line keeps this SGF property. The others describe a game, and a book holds no games.
pub fn is_mark(property: &str) -> bool {
    MARKS.contains(&property) || SHAPES.contains(&property)
}

/// The FNV-1a hash of a line's set-up and moves. It need only tell apart one position's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(pub u64);

impl LineId {
    fn with(self, bytes: &[u8]) -> Self {
        let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().fold(self.0, step))
    }
}

/// One way in which a position was reached. Its points are as they were entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EnteredLine {
    /// The number of the symmetry that turns this line's board into the key's.
    pub turn: u8,
    /// The line has no moves: the position is the empty board or a set-up.
    pub is_start: bool,
    /// The position's comment or labels were written in this line.
    pub has_text: bool,
    /// The moves that follow, the main line first.
    pub next: Vec<Move>,
    /// SGF properties and their values.
    pub marks: BTreeSet<(String, String)>,
}

impl EnteredLine {
    /// Whether a game or a puzzle was entered from here. A set-up that was only searched is neither.
    pub fn begins_game(&self) -> bool {
        self.is_start && (self.has_text || !self.next.is_empty() || !self.marks.is_empty())
    }

    pub fn add_next(&mut self, played: Move) {
        if !self.next.contains(&played) {
            self.next.push(played);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.has_text |= other.has_text;
        other.next.into_iter().for_each(|played| self.add_next(played));
        self.marks.extend(other.marks);
    }
}

/// The end of a line that is being read or written.
#[derive(Clone)]
pub struct Cursor {
    pub id: LineId,
    pub layout: Layout,
    is_start: bool,
}

impl Cursor {
    pub fn start(layout: Layout) -> Self {
        let forms = layout.forms();
        let id = LineId(0xcbf2_9ce4_8422_2325).with(forms.key().bytes());
        Self { id: id.with(&[forms.turn_number()]), layout, is_start: true }
    }

    /// Takes up a line that the book has.
    pub fn resume(id: LineId, layout: Layout) -> Self {
        Self { id, layout, is_start: false }
    }

    pub fn after(&self, played: Move) -> Self {
        Self::resume(self.id.with(&move_bytes(played)), self.layout.after(played))
    }

    /// The line so far, with nothing after it. `forms` are those of the cursor's layout.
    pub fn line(&self, forms: &Forms) -> EnteredLine {
        EnteredLine { turn: forms.turn_number(), is_start: self.is_start, ..EnteredLine::default() }
    }
}

pub const PASS_BYTES: [u8; 2] = [u8::MAX; 2];

pub fn move_bytes(played: Move) -> [u8; 2] {
    played.point().map_or(PASS_BYTES, |point| [point.column() as u8, point.row() as u8])
}

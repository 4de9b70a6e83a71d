//! One number for a position, however it was reached and whichever way the board is turned: the
//! least Zobrist hash of its symmetric forms. Archives store it, so it must never change.

use smallvec::SmallVec;

use crate::game::{Color, Move, Point, Position, Record, Rule, SetUp, Size, Symmetry};

pub type Key = u64;

/// A position's hash in each of its symmetric forms, the given one first.
#[derive(Clone)]
pub struct Hashes {
    forms: SmallVec<[(Symmetry, u64); 8]>,
    to_move: Color,
}

impl Hashes {
    pub fn of(position: &Position) -> Self {
        Self::new(position.rule(), position.size(), &SetUp::of(position))
    }

    /// The position before a record's first move.
    pub fn at_start(record: &Record) -> Self {
        Self::new(record.rule, record.size, &record.set_up)
    }

    fn new(rule: Rule, size: Size, set_up: &SetUp) -> Self {
        let board = scramble([BOARD, rule.code(), size.width() as u8, size.height() as u8]);
        let forms = Symmetry::all(size).map(|symmetry| (symmetry, board)).collect();
        let mut hashes = Self { forms, to_move: set_up.to_move };
        for color in Color::BOTH {
            set_up.stones[color].iter().for_each(|&stone| hashes.put(color, stone));
        }
        hashes
    }

    pub fn play(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.put(self.to_move, point);
        }
        self.to_move = self.to_move.opponent();
    }

    pub fn key(&self) -> Key {
        self.least() ^ scramble([TO_MOVE, self.to_move as u8, 0, 0])
    }

    /// The ways to turn the position into its key's form. A symmetric position has several.
    pub fn turns(&self) -> impl Iterator<Item = Symmetry> {
        let least = self.least();
        self.forms.iter().filter(move |form| form.1 == least).map(|form| form.0)
    }

    /// A move as it stands in the key's form. Mirror images give the same.
    pub fn in_key_form(&self, played: Move) -> Move {
        let image = |point| self.turns().map(|turn| turn.apply(point)).min();
        played.point().and_then(image).map_or(Move::Pass, Move::Place)
    }

    fn least(&self) -> u64 {
        self.forms.iter().fold(u64::MAX, |least, form| least.min(form.1))
    }

    fn put(&mut self, color: Color, stone: Point) {
        for (symmetry, hash) in &mut self.forms {
            let image = symmetry.apply(stone);
            *hash ^= scramble([STONE, color as u8, image.column() as u8, image.row() as u8]);
        }
    }
}

const BOARD: u8 = 1;
const STONE: u8 = 2;
const TO_MOVE: u8 = 3;

/// The output of SplitMix64 at the step that these bytes number.
fn scramble(what: [u8; 4]) -> u64 {
    let mut bits = u64::from(u32::from_be_bytes(what)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

pub fn turned(played: Move, turn: Symmetry) -> Move {
    played.point().map_or(Move::Pass, |point| turn.apply(point).into())
}

/// Ranks a point among its mirror images in a position with that many symmetries. The highest is
/// the one that renju's diagrams show: the second move above the first, and the third to the right.
pub fn custom(point: Point, symmetries: usize) -> (i32, i32) {
    if symmetries > 2 { (point.row(), point.column()) } else { (point.column(), point.row()) }
}

/// A line from the empty board, turned as renju's diagrams show it.
pub fn in_customary_form(line: &[Move], size: Size) -> Vec<Move> {
    let mut turns: Vec<_> = Symmetry::all(size).collect();
    for point in line.iter().filter_map(|played| played.point()) {
        let count = turns.len();
        let rank = |turn: &Symmetry| custom(turn.apply(point), count);
        let highest = turns.iter().map(rank).max();
        turns.retain(|turn| Some(rank(turn)) == highest);
    }
    line.iter().map(|&played| turned(played, turns[0])).collect()
}

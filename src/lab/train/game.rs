//! A self-play game with what its searches found, and the entries in which a shard keeps it.

use crate::engine::Score;
use crate::game::{Color, Point};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SelfPlayGame {
    /// Its place in the run, from 0.
    pub number: u32,
    pub winner: Option<Color>,
    pub turns: Vec<Turn>,
    /// Both are in the order of their plies, with one at most for each.
    pub policies: Vec<Policy>,
    pub branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub point: Point,
    /// What the search made of the position before the move; none if it had no search.
    pub score: Option<Score>,
    /// Whether the move was made at random in place of the search's choice.
    pub random: bool,
}

/// A soft policy: how good each of several moves seemed after that many plies of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    pub ply: usize,
    /// Best first. Only their ratios count, and only the first [`Self::MOST_MOVES`] are kept.
    pub shares: Vec<(Point, u16)>,
}

impl Policy {
    pub const MOST_MOVES: usize = 32;
}

/// A way from the position after that many plies into its search's tree, and then a few searched
/// moves. It has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Branch {
    pub ply: usize,
    pub turns: Vec<Turn>,
}

/// A column with flags, a row, and a score or a share.
pub type Entry = [u8; 4];

const RANDOM: u8 = 0x80;
/// These two mark entries that belong to the position before the game's last move so far.
const SHARE: u8 = 0x40;
const BRANCH: u8 = 0x20;
const NO_SCORE: i16 = i16::MIN;

impl SelfPlayGame {
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |point: Point, flags: u8, [low, high]: [u8; 2]| {
            [point.column() as u8 | flags, point.row() as u8, low, high]
        };
        let of_turn = |turn: &Turn, flags: u8| {
            let score = turn.score.map_or(NO_SCORE, |score| score.value() as i16);
            entry(turn.point, flags | if turn.random { RANDOM } else { 0 }, score.to_le_bytes())
        };
        let mut entries = Vec::new();
        for (ply, turn) in self.turns.iter().enumerate() {
            entries.push(of_turn(turn, 0));
            let shares = self.shares_at(ply).iter().take(Policy::MOST_MOVES);
            entries.extend(shares.map(|&(point, share)| entry(point, SHARE, share.to_le_bytes())));
            entries.extend(self.branch_at(ply).iter().map(|turn| of_turn(turn, BRANCH)));
        }
        entries
    }

    pub fn from_entries(number: u32, winner: Option<Color>, entries: &[Entry]) -> Option<Self> {
        let mut game = Self { number, winner, ..Self::default() };
        for &[flags, row, low, high] in entries {
            let point = Point::new((flags % BRANCH).into(), row.into());
            let score = Some(i16::from_le_bytes([low, high])).filter(|&it| it != NO_SCORE);
            let score = score.map(|score| Score(score.into()));
            let turn = Turn { point, score, random: flags & RANDOM != 0 };
            if flags & (SHARE | BRANCH) == 0 {
                game.turns.push(turn);
                continue;
            }
            let ply = game.turns.len().checked_sub(1)?;
            if flags & SHARE != 0 {
                if game.shares_at(ply).is_empty() {
                    game.policies.push(Policy { ply, shares: Vec::new() });
                }
                game.policies.last_mut()?.shares.push((point, u16::from_le_bytes([low, high])));
            } else {
                if game.branch_at(ply).is_empty() {
                    game.branches.push(Branch { ply, turns: Vec::new() });
                }
                game.branches.last_mut()?.turns.push(turn);
            }
        }
        Some(game)
    }

    pub fn shares_at(&self, ply: usize) -> &[(Point, u16)] {
        let place = self.policies.binary_search_by_key(&ply, |policy| policy.ply);
        place.map_or(&[], |place| &self.policies[place].shares)
    }

    pub fn branch_at(&self, ply: usize) -> &[Turn] {
        let place = self.branches.binary_search_by_key(&ply, |branch| branch.ply);
        place.map_or(&[], |place| &self.branches[place].turns)
    }
}

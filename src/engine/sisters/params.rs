//! The numbers that the search plays by.

use super::board::{Board, CLASSES, Values, class};
use crate::game::sister::{Color, Game};

/// A number for live windows of one to five stones.
type ByStones = [i32; 5];

#[derive(Clone, Copy, Debug)]
pub struct Params {
    /// What windows are worth to the mover, and to a player who waits, in 200ths of the log-odds.
    pub mover: ByStones,
    pub waiter: ByStones,
    pub tempo: i32,
    /// The worth of holding the next red stone.
    pub red: i32,
    /// How much a window draws a stone of its own colour, and how much one of another.
    pub build: ByStones,
    pub spoil: ByStones,
    /// What a cell gains by being part of the win that the opponent threatens.
    pub urgency: i32,
    /// The turns that a node tries: so many, and so many more for each ply of depth.
    pub width: i32,
    pub width_per_ply: i32,
    /// The effort of the threat search at a leaf.
    pub effort: i32,
    /// The further nodes that it gets on the best line, lest that walk into a surprising sequence.
    pub care: i32,
    /// For each ply of depth, how far above beta a quiet position needs no search.
    pub futility: i32,
}

const FIVE: Params = Params {
    mover: [6, 30, 38, 0, 0],
    waiter: [6, 29, 55, 0, 0],
    tempo: 130,
    red: 145,
    build: [10, 36, 60, 4000, 0],
    spoil: [5, 22, 60, 1000, 0],
    urgency: 100,
    width: 5,
    width_per_ply: 2,
    effort: 6,
    care: 100,
    futility: 180,
};

const SIX: Params = Params {
    mover: [4, 20, 45, 0, 0],
    waiter: [3, 14, 30, 0, 0],
    tempo: 60,
    red: 0,
    build: [12, 24, 20, 4000, 8000],
    spoil: [5, 20, 40, 1000, 1000],
    urgency: 60,
    width: 10,
    width_per_ply: 4,
    effort: 6,
    care: 100,
    futility: 150,
};

const THREE_PLAYERS: Params = Params {
    mover: [3, 16, 50, 40, 0],
    waiter: [3, 14, 40, 30, 0],
    tempo: 400,
    red: 0,
    build: [10, 36, 30, 4000, 0],
    spoil: [2, 12, 30, 30, 0],
    urgency: 0,
    width: 5,
    width_per_ply: 0,
    effort: 6,
    care: 100,
    futility: 0,
};

impl Params {
    /// In `build` and `spoil`, this or more marks the windows that must be filled or blocked.
    pub const DECISIVE: i32 = 1000;

    pub fn of(game: Game) -> Self {
        match game {
            Game::Connect6 => SIX,
            Game::ThreePlayer => THREE_PLAYERS,
            Game::RedBasic | Game::RedAdvanced | Game::Unbounded => FIVE,
        }
    }

    /// Ranks cells as a player who never looks ahead would: a window is worth four times as much
    /// with each stone, and a little less to spoil than to build.
    pub fn obvious(game: Game) -> Self {
        Self { build: [5, 20, 80, 5000, 20_000], spoil: [4, 16, 64, 1000, 4000], ..Self::of(game) }
    }

    /// How much each class of window draws a stone that the mover places in that colour.
    pub fn values(&self, game: Game, mover: Color, stone: Color) -> Values {
        let mut values = [0; CLASSES];
        for &owner in game.seats() {
            let row = match (owner == mover, stone == mover) {
                (true, true) => self.build,
                (true, false) => self.spoil.map(|value| -value),
                (false, _) => self.spoil,
            };
            values[class(owner, 1)..][..row.len()].copy_from_slice(&row);
        }
        values
    }

    /// What one player's windows and red stone are worth.
    pub fn strength(&self, board: &Board, color: Color, mover: Color) -> i32 {
        let weights = if color == mover { self.mover } else { self.waiter };
        let windows =
            (1..).zip(weights).map(|(stones, weight)| weight * board.count(color, stones));
        let has_red = board.game() == Game::RedAdvanced && board.holds_red(color);
        windows.sum::<i32>() + if has_red { self.red } else { 0 }
    }
}

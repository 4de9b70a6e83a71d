//! The turns that two players choose from: every way to block the opponent's threats, with the
//! stones that are left over on the best cells.

use super::board::{Board, Hand, Play, Values};
use super::params::Params;
use super::ranking::{self, ALL, Ranked, Ranker};
use super::threats::{Block, Threats};
use super::windows::Cell;
use crate::game::sister::Color;

/// When two stones are free, not all turns can be listed. [`ALL`] then means this many.
const MOST_PAIRS: usize = 150;
/// A red stone that blocks nothing is tried on this many cells, after as many first stones.
const FREE_REDS: usize = 3;

pub struct TurnGenerator<'a> {
    pub board: &'a mut Board,
    pub ranker: &'a mut Ranker,
    pub params: &'a Params,
    pub mover: Color,
    /// The cells of the win that the opponent threatens.
    pub urgent: &'a [Cell],
}

impl TurnGenerator<'_> {
    /// About that many turns that leave no threat, best first.
    pub fn turns(&mut self, threats: &Threats, count: usize) -> Ranked<Play> {
        let mut turns = Ranked::new();
        for block in threats.blocks() {
            self.add_turns(block, count, &mut turns);
        }
        ranking::sort(&mut turns);
        turns
    }

    /// The best cells for a stone of that colour.
    pub fn cells(&mut self, color: Color, count: usize) -> Ranked<Cell> {
        let values = self.params.values(self.board.game(), self.mover, color);
        if count == ALL && values.iter().any(|&value| value < 0) {
            // What a red stone spoils for each side may cancel, and yet the cell is not idle.
            self.weigh(&values.map(i32::abs));
            let mut cells = self.ranker.best(self.board, ALL);
            self.weigh(&values);
            cells.iter_mut().for_each(|(worth, cell)| *worth = self.ranker.worth(*cell));
            ranking::sort(&mut cells);
            return cells;
        }
        self.weigh(&values);
        self.ranker.best(self.board, count)
    }

    fn weigh(&mut self, values: &Values) {
        self.ranker.weigh(self.board, values);
        self.ranker.favour(self.urgent, self.params.urgency);
    }

    /// The turns that begin with a stone, whatever threats they leave.
    pub fn beginning_with(&mut self, (worth, stone): (i32, Cell), count: usize) -> Ranked<Play> {
        let hand = self.board.hand(self.mover);
        self.board.put(stone, self.mover);
        let ends = hand == Hand::One || self.board.has_won(self.mover);
        let mut turns = Ranked::new();
        if ends || hand == (Hand::Red { optional: true }) {
            turns.push((worth, Play::one(stone)));
        }
        if !ends {
            for (more, second) in self.cells(self.board.second_color(self.mover), count) {
                turns.push(self.join(hand, worth + more, stone, second));
            }
        }
        self.board.lift(stone, self.mover);
        turns
    }

    fn add_turns(&mut self, block: Block, count: usize, turns: &mut Ranked<Play>) {
        let hand = self.board.hand(self.mover);
        let values = self.params.values(self.board.game(), self.mover, self.mover);
        // All blocks stop the same threats, so those must not count.
        let values = values.map(|value| if value < Params::DECISIVE { value } else { 0 });
        let rated = block.map(|cell| cell.map(|cell| (self.board.worth(cell, &values), cell)));
        match (hand, rated) {
            (_, [None, _]) => self.add_free_turns(hand, count, turns),
            (Hand::One, [_, Some(_)]) => {}
            (Hand::One, [Some((worth, stone)), None]) => turns.push((worth, Play::one(stone))),
            (Hand::Pair, [Some(stone), None]) => turns.extend(self.beginning_with(stone, count)),
            (Hand::Red { .. }, [Some((worth, red)), None]) => {
                let reds = if count == ALL { ALL } else { FREE_REDS };
                turns.extend(self.beginning_with((worth, red), reds));
                self.board.put(red, Color::Red);
                for (worth, stone) in self.cells(self.mover, count) {
                    turns.push(self.join(hand, worth, stone, red));
                }
                self.board.lift(red, Color::Red);
            }
            (_, [Some(one), Some(other)]) => {
                for ((worth, stone), (more, second)) in [(one, other), (other, one)] {
                    let more = if hand == Hand::Pair { more } else { 0 };
                    turns.push(self.join(hand, worth + more, stone, second));
                }
            }
        }
    }

    fn add_free_turns(&mut self, hand: Hand, count: usize, turns: &mut Ranked<Play>) {
        if hand == Hand::Pair {
            // The better a first stone, the more partners it gets.
            let firsts = (3 * count.min(MOST_PAIRS)).isqrt() + 1;
            for (rank, first) in self.cells(self.mover, firsts).into_iter().enumerate() {
                turns.extend(self.beginning_with(first, firsts + 1 - rank));
            }
            return;
        }
        for (rank, (worth, stone)) in self.cells(self.mover, count).into_iter().enumerate() {
            match hand {
                Hand::Red { optional }
                    if !optional || (rank < FREE_REDS && !self.urgent.is_empty()) =>
                {
                    turns.extend(self.beginning_with((worth, stone), FREE_REDS));
                }
                _ => turns.push((worth, Play::one(stone))),
            }
        }
    }

    fn join(&self, hand: Hand, worth: i32, stone: Cell, second: Cell) -> (i32, Play) {
        match hand {
            Hand::Red { .. } => (worth - self.params.red, Play::with_red(stone, second)),
            _ => (worth, Play::pair(stone, second)),
        }
    }
}

//! The duties of three players on the fast board, and their threat search. It follows only lines in
//! which duties bind both opponents, so a win that it finds is certain.

use smallvec::SmallVec;

use super::attacks::{Singles, WINNING, supply};
use super::board::{Board, Play};
use super::forcing::Finish;
use super::ranking::{self, Ranked};
use super::search::{MAX_PLY, Search};
use super::threats::Threats;
use super::turns::TurnGenerator;
use super::windows::Cell;
use crate::game::sister::{Color, Game};

const FORK: usize = 3;

type Cells = SmallVec<[Cell; 8]>;

pub fn next(color: Color) -> Color {
    Game::ThreePlayer.after(color)
}

fn winning_cells(board: &Board, color: Color) -> Cells {
    let mut cells: Cells = Threats::of(board, color).0.iter().map(|gap| gap.0[0]).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The cells that the mover's duty allows; none if the mover is free.
pub fn duty(board: &Board, mover: Color) -> Cells {
    let fours = winning_cells(board, next(mover));
    if !fours.is_empty() {
        return fours;
    }
    let later = winning_cells(board, next(next(mover)));
    if later.len() > 1 {
        return later;
    }
    if board.count(next(mover), 3) < FORK as i32 {
        return Cells::new();
    }
    let singles = Singles::of(board, next(mover));
    let stoppers =
        singles.groups().filter(|(_, fours)| fours.len() >= FORK).map(|(fork, fours)| {
            let ends = fours.iter().filter(|_| fours.len() == FORK).map(|(_, gap)| gap.0[0]);
            ends.chain([fork]).collect::<Cells>()
        });
    let common =
        |all: Cells, more: Cells| all.into_iter().filter(|cell| more.contains(cell)).collect();
    stoppers.reduce(common).unwrap_or_default()
}

impl TurnGenerator<'_> {
    /// The moves that meet the duty, or without one, that many of the best.
    pub fn dutiful(&mut self, duty: &[Cell], count: usize) -> Ranked<Play> {
        let values = self.params.values(Game::ThreePlayer, self.mover, self.mover);
        let mut cells: Ranked<_> =
            duty.iter().map(|&cell| (self.board.worth(cell, &values), cell)).collect();
        ranking::sort(&mut cells);
        if cells.is_empty() {
            cells = self.cells(self.mover, count);
        }
        cells.into_iter().map(|(worth, cell)| (worth, Play::one(cell))).collect()
    }
}

impl Search<'_> {
    /// Looks for a win for the attacker, whoever is to move.
    pub fn threat_search_of_three(&mut self, attacker: Color, mover: Color, effort: i32) -> Finish {
        self.lines[self.ply].clear();
        if self.board.count(mover, 4) > 0 {
            return Ok((mover == attacker).then_some(self.ply + 1));
        } else if self.ply >= MAX_PLY || (mover == attacker && effort <= 0) {
            return Ok(None);
        }
        let duty = duty(&self.board, mover);
        if mover != attacker {
            let blocks = duty.into_iter().map(Play::one);
            return self.try_defences(mover, blocks, |it| {
                it.threat_search_of_three(attacker, next(mover), effort)
            });
        }
        if duty.is_empty() && self.board.count(mover, 3) == 0 {
            return Ok(None);
        }
        let list = |search: &mut Self, _| search.fours(mover, &duty);
        self.try_attacks(mover, effort, list, |it, left| {
            it.threat_search_of_three(mover, next(mover), left)
        })
    }

    /// The moves that may keep both opponents bound, likeliest first.
    fn fours(&self, mover: Color, duty: &[Cell]) -> Ranked<Play> {
        let supply = supply(&self.board, mover);
        let mut fours: Ranked<_> = duty.iter().map(|&cell| (0, Play::one(cell))).collect();
        for (cell, made) in Singles::of(&self.board, mover).groups() {
            if duty.is_empty() || duty.contains(&cell) {
                fours.push((
                    WINNING * made.len() as i32 + self.board.worth(cell, &supply),
                    Play::one(cell),
                ));
            }
        }
        ranking::sort(&mut fours);
        fours
    }
}

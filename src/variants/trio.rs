//! Three players. Each plays for their own share of the chances (max-n), since two opponents who
//! only combined against the third would give the game to one of themselves. The threat search
//! assumes nothing: it follows only lines in which duties bind both opponents.

use smallvec::SmallVec;

use super::attacks::{Singles, WINNING, supply};
use super::board::{Board, Play};
use super::forcing::Finish;
use super::ranking::{self, Ranked};
use super::search::{MAX_PLY, Search, Stopped};
use super::threats::Threats;
use super::turns::Chooser;
use super::windows::Cell;
use crate::rules::sister::{Color, Game};
use crate::search::Score;

/// Each player's chance of winning, out of [`WHOLE`].
type Shares = [i32; 3];
const WHOLE: i32 = 1 << 16;
const FORK: usize = 3;

type Cells = SmallVec<[Cell; 8]>;

fn next(color: Color) -> Color {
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

impl Chooser<'_> {
    /// The moves that meet the duty, or without one, that many of the best.
    pub fn dutiful(&mut self, duty: &[Cell], count: usize) -> Ranked<Play> {
        let values = self.style.values(Game::ThreePlayer, self.mover, self.mover);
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
    /// The score for the player who has just moved.
    pub fn judge_of_three(&mut self, player: Color, depth: i32) -> Result<Score, Stopped> {
        for attacker in Color::ALL {
            if let Some(end) = self.besiege(attacker, next(player), self.effort(depth))? {
                return Ok(if attacker == player {
                    Score::win_in(end)
                } else {
                    Score::loss_in(end)
                });
            }
        }
        Ok(score(self.max_n(next(player), depth)?[player as usize]))
    }

    pub fn evaluate_of_three(&self, mover: Color) -> Score {
        score(self.shares(mover)[mover as usize])
    }

    /// Looks for a win for the attacker, whoever is to move.
    pub fn besiege(&mut self, attacker: Color, mover: Color, effort: i32) -> Finish {
        self.lines[self.ply].clear();
        if self.board.count(mover, 4) > 0 {
            return Ok((mover == attacker).then_some(self.ply + 1));
        } else if self.ply >= MAX_PLY || (mover == attacker && effort <= 0) {
            return Ok(None);
        }
        let duty = duty(&self.board, mover);
        if mover != attacker {
            let blocks = duty.into_iter().map(Play::one);
            return self
                .try_defences(mover, blocks, |it| it.besiege(attacker, next(mover), effort));
        }
        let fours = self.fours(mover, &duty);
        let key = !self.board.key(mover);
        if fours.is_empty() || self.has_failed(key, effort) {
            return Ok(None);
        }
        let plays = fours.into_iter().map(|(_, cell)| Play::one(cell));
        self.try_attacks(key, mover, plays, effort, |it, left| it.besiege(mover, next(mover), left))
    }

    /// The moves that may keep both opponents bound, likeliest first.
    fn fours(&self, mover: Color, duty: &[Cell]) -> Ranked<Cell> {
        let supply = supply(&self.board, mover);
        let mut fours: Ranked<_> = duty.iter().map(|&cell| (0, cell)).collect();
        for (cell, made) in Singles::of(&self.board, mover).groups() {
            if duty.is_empty() || duty.contains(&cell) {
                fours.push((WINNING * made.len() as i32 + self.board.worth(cell, &supply), cell));
            }
        }
        ranking::sort(&mut fours);
        fours
    }

    fn max_n(&mut self, mover: Color, depth: i32) -> Result<Shares, Stopped> {
        if let Some(end) = self.besiege(mover, mover, self.effort(depth))? {
            // A later loss leaves more room for the winner to go wrong.
            let hope = end as i32;
            return Ok(Color::ALL.map(|color| if color == mover { WHOLE - 2 * hope } else { hope }));
        }
        self.lines[self.ply].clear();
        if self.board.empty_points() == 0 {
            return Ok([WHOLE / 3; 3]);
        }
        let duty = duty(&self.board, mover);
        if self.ply >= MAX_PLY || (depth <= 0 && duty.is_empty()) {
            return Ok(self.shares(mover));
        }
        let width = self.width(depth);
        let depth = depth - i32::from(duty.len() != 1);
        let mut best: Option<Shares> = None;
        for (rank, (_, play)) in (0..).zip(self.chooser(mover, &[]).dutiful(&duty, 3 * width)) {
            let own = best.map_or(0, |best| best[mover as usize]);
            let hopeless = own <= MAX_PLY as i32;
            if own >= WHOLE - 2 * MAX_PLY as i32 || (rank >= width && !hopeless) {
                break;
            }
            let shares = self.after(mover, play, |search| search.max_n(next(mover), depth))?;
            if best.is_none() || shares[mover as usize] > own {
                best = Some(shares);
                self.keep_line(play);
            }
        }
        Ok(best.unwrap_or_else(|| self.shares(mover)))
    }

    /// Chances go by the square of strength, since a win takes several lines at once.
    fn shares(&self, mover: Color) -> Shares {
        let powers = Color::ALL.map(|color| {
            i64::from(self.style.tempo + self.style.strength(&self.board, color, mover)).pow(2)
        });
        let total: i64 = powers.iter().sum();
        powers.map(|power| (power * i64::from(WHOLE) / total) as i32)
    }
}

/// A share as 200 times its log-odds.
fn score(share: i32) -> Score {
    let share = f64::from(share.clamp(1, WHOLE - 1));
    Score::estimate((200.0 * (share / (f64::from(WHOLE) - share)).ln()).round() as i32)
}

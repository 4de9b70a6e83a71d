//! The search for three players. Each plays for their own share of the chances (max-n), since two
//! opponents who only combined against the third would give the game to one of themselves.
//!
//! Nobody can be relied on to find their best move, and an opponent's slip may help the other. So
//! an opponent's turn is worth the mean of their best move and their most obvious one.

use super::duties::{duty, next};
use super::params::Params;
use super::search::{MAX_PLY, Search, Stopped};
use super::turns::TurnGenerator;
use crate::engine::search::Score;
use crate::game::sister::{Color, Game};

/// Each player's chance of winning, out of [`WHOLE`]. The rest is the chance of a draw.
type Shares = [i32; 3];
const WHOLE: i32 = 1 << 16;
/// No more than this is left to a player who has lost.
const HOPE: i32 = MAX_PLY as i32 + 1;
/// The strength that a draw counts as having.
const DRAW: i64 = 1000;
/// An opponent tries this many moves, and all but the obvious one with this much less depth.
const REPLIES: usize = 2;
const REDUCTION: i32 = 2;
/// While all moves so far lose, anyone tries this many.
const LOSING_WIDTH: usize = 8;

impl Search<'_> {
    /// The score for the player who has just moved.
    pub fn search_turn_of_three(&mut self, player: Color, depth: i32) -> Result<Score, Stopped> {
        for attacker in Color::ALL {
            if let Some(end) =
                self.threat_search_of_three(attacker, next(player), self.effort(depth))?
            {
                return Ok(if attacker == player {
                    Score::win_in(end)
                } else {
                    Score::loss_in(end)
                });
            }
        }
        Ok(score(self.max_n(player, next(player), depth)?[player as usize]))
    }

    pub fn evaluate_of_three(&self, mover: Color) -> Score {
        score(self.shares(mover)[mover as usize])
    }

    /// The chances as `player`, for whom the search runs, expects them.
    fn max_n(&mut self, player: Color, mover: Color, depth: i32) -> Result<Shares, Stopped> {
        if let Some(end) = self.threat_search_of_three(mover, mover, self.effort(depth))? {
            // A later loss leaves more room for the winner to go wrong.
            let hope = end as i32;
            return Ok(Color::ALL.map(|color| if color == mover { WHOLE - 2 * hope } else { hope }));
        }
        self.lines[self.ply].clear();
        let duty = duty(&self.board, mover);
        if self.board.empty_points() == 0 {
            return Ok([2 * HOPE; 3]);
        } else if self.ply >= MAX_PLY || (depth <= 0 && duty.is_empty()) {
            return Ok(self.shares(mover));
        }
        let (params, width) = match mover == player {
            true => (self.params, self.params.width as usize),
            false => (Params::obvious(Game::ThreePlayer), REPLIES),
        };
        let plays = TurnGenerator { params: &params, ..self.generator(mover, &[]) }
            .dutiful(&duty, LOSING_WIDTH);
        // A forced move costs no depth.
        let depth = depth - i32::from(duty.len() != 1);
        let (mut obvious, mut best) = ([0; 3], [-1; 3]);
        for (rank, (_, play)) in plays.into_iter().enumerate() {
            let own = best[mover as usize];
            if own >= WHOLE - 2 * HOPE || (rank >= width && own > HOPE) {
                break;
            }
            let depth = if rank > 0 && mover != player { depth - REDUCTION } else { depth };
            let shares =
                self.after(mover, play, |search| search.max_n(player, next(mover), depth))?;
            if rank == 0 {
                obvious = shares;
            }
            if shares[mover as usize] > own {
                best = shares;
                self.keep_line(play);
            }
        }
        Ok(if mover == player { best } else { [0, 1, 2].map(|at| best[at].midpoint(obvious[at])) })
    }

    /// Chances go by the square of strength, since a win takes several lines at once.
    fn shares(&self, mover: Color) -> Shares {
        let powers = Color::ALL.map(|color| {
            let strength = self.params.tempo + self.params.strength(&self.board, color, mover);
            if self.board.has_room(color) { i64::from(strength).pow(2) } else { 0 }
        });
        let total = powers.iter().sum::<i64>() + DRAW.pow(2);
        powers.map(|power| (power * i64::from(WHOLE) / total) as i32)
    }
}

/// A share as 200 times its log-odds.
fn score(share: i32) -> Score {
    let share = f64::from(share.clamp(1, WHOLE - 1));
    Score::estimate((200.0 * (share / (f64::from(WHOLE) - share)).ln()).round() as i32)
}

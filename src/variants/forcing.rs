//! The threat-space search for two players: wins in which the defender must spend every stone on
//! blocking. That is a four, or two against a player who has a second stone or a red one. Every
//! block is tried, so a win that is found is certain.
//!
//! *Effort* limits it. The likeliest attack costs one, and the others more, so that a long, natural
//! sequence is found as soon as a short, surprising one.

use super::attacks::WINNING;
use super::board::Play;
use super::search::{MAX_PLY, Search, Stopped};
use super::threats::{Threats, least_stones};
use crate::rules::sister::Color;
use crate::search::{Bound, Entry, PLY, Score};

/// The ply at which the game is won, if it is.
pub type Finish = Result<Option<usize>, Stopped>;

impl Search<'_> {
    /// Looks for a win for a mover who cannot win at once, and who faces those threats.
    pub fn force(&mut self, mover: Color, against: &Threats, effort: i32) -> Finish {
        let key = !self.board.key(mover);
        // Without a window one stone short of a threat, it takes two attacks or more.
        let is_ripe = self.board.count(mover, least_stones(self.board.game()) - 1) > 0;
        if effort <= i32::from(!is_ripe) || self.ply + 2 > MAX_PLY || self.has_failed(key, effort) {
            return Ok(None);
        }
        let count = (1 << ((effort as u32).div_ceil(2).min(8))) - 1;
        let attacks = self.attacks.best(&self.board, mover, against, count);
        let hopeful = attacks.iter().filter(|&&(worth, _)| effort > 1 || worth == WINNING);
        let plays = hopeful.map(|&(_, play)| play);
        self.try_attacks(key, mover, plays, effort, |search, left| search.resist(mover, left))
    }

    /// Tries attacks in turn, each with the effort that it leaves, and remembers a failure.
    pub fn try_attacks(
        &mut self,
        key: u64,
        mover: Color,
        attacks: impl Iterator<Item = Play>,
        effort: i32,
        mut resist: impl FnMut(&mut Self, i32) -> Finish,
    ) -> Finish {
        let efforts = (1u32..).map(|rank| effort - 1 - 2 * rank.ilog2() as i32);
        for (play, left) in attacks.zip(efforts.take_while(|&left| left >= 0)) {
            if let Some(end) = self.after(mover, play, |search| resist(search, left))? {
                self.keep_line(play);
                return Ok(Some(end));
            }
        }
        let depth = effort * PLY;
        self.table.put(
            key,
            0,
            Entry { best: None, score: Score::DRAW, bound: Bound::Upper, depth },
        );
        Ok(None)
    }

    pub fn has_failed(&self, key: u64, effort: i32) -> bool {
        self.table.get(key, 0).is_some_and(|entry| entry.depth >= effort * PLY)
    }

    /// The end of the longest defence, if all of them lose.
    pub fn try_defences(
        &mut self,
        defender: Color,
        defences: impl Iterator<Item = Play>,
        mut go_on: impl FnMut(&mut Self) -> Finish,
    ) -> Finish {
        let mut longest = None;
        for play in defences {
            let Some(end) = self.after(defender, play, &mut go_on)? else { return Ok(None) };
            if Some(end) > longest {
                longest = Some(end);
                self.keep_line(play);
            }
        }
        Ok(longest)
    }

    fn resist(&mut self, attacker: Color, effort: i32) -> Finish {
        let defender = self.board.game().after(attacker);
        let threats = Threats::of(&self.board, attacker);
        let (need, stones) = (threats.need(), self.board.hand(defender).stones());
        if need > stones {
            return Ok(Some(self.ply + 2));
        } else if need < stones || effort == 0 {
            return Ok(None);
        }
        let blocks = self.chooser(defender, &[]).turns(&threats, 1);
        self.try_defences(defender, blocks.iter().map(|&(_, play)| play), |search| {
            search.force(attacker, &Threats::of(&search.board, defender), effort)
        })
    }
}

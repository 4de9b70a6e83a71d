//! The threat-space search for two players: wins in which the defender must spend every stone on
//! blocking. That is a four, or two against a player who has a second stone or a red one. Every
//! block is tried, so a win that is found is certain.
//!
//! *Effort* limits it. The likeliest attack costs one, and the others more, so that a long, natural
//! sequence is found as soon as a short, surprising one.

use super::attacks::WINNING;
use super::board::Play;
use super::ranking::Ranked;
use super::search::{MAX_PLY, Search, Stopped};
use super::threats::{Threats, least_stones};
use crate::engine::search::{Bound, Entry, PLY, Score};
use crate::game::sister::Color;

const MOST_ATTACKS: usize = 256;
/// Enough for the first few attacks, among which is the one that won before.
const REPLAY_EFFORT: i32 = 5;

/// The ply at which the game is won, if it is.
pub type Finish = Result<Option<usize>, Stopped>;

impl Search<'_> {
    /// Looks for a win for a mover who cannot win at once, and who faces those threats.
    pub fn threat_search(&mut self, mover: Color, against: &Threats, effort: i32) -> Finish {
        // Without a window one stone short of a threat, it takes two attacks or more.
        let is_ripe = self.board.count(mover, least_stones(self.board.game()) - 1) > 0;
        if effort <= i32::from(!is_ripe) || self.ply + 2 > MAX_PLY {
            return Ok(None);
        }
        let list = |search: &mut Self, count| {
            let mut attacks = search.attacks.best(&search.board, mover, against, count);
            attacks.retain(|&mut (worth, _)| count > 1 || worth == WINNING);
            attacks
        };
        self.try_attacks(mover, effort, list, |search, left| search.resist(mover, left))
    }

    /// As [`Self::threat_search`], and then with ever more effort until that many nodes are spent.
    pub fn deepen_threat_search(
        &mut self,
        mover: Color,
        against: &Threats,
        effort: i32,
        nodes: u64,
    ) -> Finish {
        let enough = self.nodes + nodes;
        for effort in (effort..=self.max_effort).step_by(2) {
            let end = self.threat_search(mover, against, effort)?;
            if end.is_some() || self.nodes >= enough {
                return Ok(end);
            }
        }
        Ok(None)
    }

    /// Lists as many attacks as the effort allows, and tries each with the effort that it leaves.
    pub fn try_attacks(
        &mut self,
        mover: Color,
        mut effort: i32,
        list: impl FnOnce(&mut Self, usize) -> Ranked<Play>,
        mut resist: impl FnMut(&mut Self, i32) -> Finish,
    ) -> Finish {
        let key = !self.board.key(mover);
        let mut attacks;
        match self.table.get(key, self.ply) {
            // A win is played out again for its line. Once found, it is not lost for want of time.
            Some(entry) if entry.is_proven_win() => {
                effort = effort.max(REPLAY_EFFORT);
                attacks = list(self, MOST_ATTACKS);
                self.promote(&mut attacks, entry.best);
            }
            Some(entry) if entry.depth >= effort * PLY => return Ok(None),
            _ if effort == 1 => attacks = list(self, 1),
            _ => attacks = list(self, (1 << (effort as u32).div_ceil(2)).min(MOST_ATTACKS)),
        }
        let mut entry =
            Entry { best: None, score: Score::DRAW, bound: Bound::Upper, depth: effort * PLY };
        let efforts = (1u32..).map(|rank| effort - 1 - 2 * rank.ilog2() as i32);
        let mut finish = None;
        for ((_, play), left) in attacks.into_iter().zip(efforts.take_while(|&left| left >= 0)) {
            finish = self.after(mover, play, |search| resist(search, left))?;
            if let Some(end) = finish {
                self.keep_line(play);
                (entry.best, entry.score, entry.bound) =
                    (Some(self.hint(play)), Score::win_in(end), Bound::Lower);
                break;
            }
        }
        self.table.put(key, self.ply, entry);
        Ok(finish)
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
        let blocks = self.generator(defender, &[]).turns(&threats, 1);
        self.try_defences(defender, blocks.iter().map(|&(_, play)| play), |search| {
            search.threat_search(attacker, &Threats::of(&search.board, defender), effort)
        })
    }
}

//! The relevance zone of a VCF: the replies after which the very same fours might not win.
//! One cell too many costs time. One too few is a false win, whose proof the checker rejects.

use super::plan::{Step, next_plan};
use super::search::Search;
use crate::engine::board::{CellSet, Threat};
use crate::game::Color;

impl Search<'_> {
    /// The zone of `plan`, which must begin with a four by the side to move. Some may be fouls.
    pub fn zone(&mut self) -> CellSet {
        let (plan, mut zone) = (std::mem::take(&mut self.plan), CellSet::default());
        self.add_zone(&plan, &mut zone);
        self.plan = plan;
        zone &= self.board.empty_cells();
        zone
    }

    fn add_zone(&mut self, plan: &[Step], zone: &mut CellSet) {
        let (four, mut sequels) = (plan[0].four, &plan[1..]);
        let attacker = self.board.to_move();
        zone.insert(four);
        // A stone that makes a four, alone or with the blocks so far, gains the move.
        self.after_pass(|it| *zone |= it.board.fours_or_more());
        // A white stone can make a false three real, and so Black's four a foul.
        if self.board.threat(attacker, four) == Threat::SuspectFour {
            self.board.add_foul_changers(four, Color::White, zone);
        }
        self.after(four, |it| {
            it.board.add_five_cells(zone);
            let blocks = it.board.blocks();
            // The block is a foul, and a black stone may make it legal.
            if blocks.is_empty() && it.board.count(attacker, Threat::Five) == 1 {
                let five = it.board.cells(attacker, Threat::Five).next();
                if let Some(five) = five.filter(|&five| !it.board.is_legal(five)) {
                    it.board.add_foul_changers(five, Color::Black, zone);
                }
            }
            for block in blocks {
                it.after(block, |it| it.add_zone(next_plan(&mut sequels), zone));
            }
        });
    }
}

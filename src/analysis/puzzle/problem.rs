//! A puzzle in words, and as a problem for an SGF viewer.

use super::Puzzle;
use crate::analysis::review::words::side;
use crate::engine::solve::Attack;
use crate::game::{NodeId, Record, SetUp};

impl Puzzle {
    /// What is asked, such as `Black to play and win by fours (VCF)`.
    pub fn question(&self) -> String {
        let way = match self.kind {
            _ if self.lines[0].len() == 1 => "at once",
            Attack::Vcf => "by fours (VCF)",
            Attack::Vct => "by threats (VCT)",
        };
        format!("{} to play and win {way}", side(self.position.to_move()))
    }

    /// Where it is from: the players or else the file, the game, and the move.
    pub fn source(&self) -> String {
        let known = |name: &str| if name.is_empty() { "?".to_owned() } else { name.to_owned() };
        let players = match &self.players.0 {
            [black, white] if black.is_empty() && white.is_empty() => self.file.clone(),
            [black, white] => Some(format!("{} - {}", known(black), known(white))),
        };
        let game = self.game.map(|number| format!("game {number}"));
        let parts = [players, game, Some(format!("move {}", self.move_number()))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// The stones as a set-up, with a variation for each solution and one for a move that missed
    /// the win. `RIGHT` and `WRONG` in their comments are what problem trainers look for.
    pub fn problem(&self) -> Record {
        let mut record = Record::new(self.position.rule(), self.position.size());
        (record.set_up, record.name) = (SetUp::of(&self.position), self.source());
        record.players = self.players.clone();
        let (question, difficulty) = (self.question(), self.difficulty);
        record.notes_mut(NodeId::ROOT).comment =
            format!("{question}. Difficulty {difficulty} of {}.", Self::HARDEST);
        for line in &self.lines {
            let first = record.add(NodeId::ROOT, line[0].into());
            record.notes_mut(first).add("TE", 1);
            let last = line[1..].iter().fold(first, |node, &point| record.add(node, point.into()));
            record.notes_mut(last).add_comment("RIGHT");
        }
        if let Some(played) = self.played.filter(|_| self.missed) {
            let node = record.add(NodeId::ROOT, played);
            record.notes_mut(node).add("BM", 1);
            record.notes_mut(node).add_comment("WRONG: the move of the game");
        }
        record.follow_first_moves();
        record
    }
}

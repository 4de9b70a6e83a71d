//! From one search of each position to values that agree along the game. Nothing here searches.

use super::verdict::INACCURACY;
use super::{Continuation, MoveReview, Review, Verdict};
use crate::game::{Color, Foul, Move, Position, Record};

/// A game, as the positions before its first move and after each.
#[derive(Clone, Copy)]
pub struct PlayedGame<'a> {
    pub positions: &'a [Position],
    /// How many of the first moves were given, or chosen for balance.
    pub opening: usize,
}

impl PlayedGame<'_> {
    fn played(self, index: usize) -> Move {
        *self.positions[index + 1].moves().last().expect("a move led here")
    }

    fn foul(self, index: usize) -> Option<Foul> {
        let position = &self.positions[index];
        position.foul_at(self.played(index).point().filter(|_| position.to_move() == Color::Black)?)
    }

    /// Judges the moves, given the search's choice in each position. The choices at the places in
    /// `partial` are from searches that left out the move of the game.
    pub fn weigh(self, rivals: &[Continuation], partial: &[usize]) -> Review {
        let mut rivals = self.with_proofs_carried_on(rivals, partial);
        let ending = rivals.pop().expect("a game has a position");
        let mut moves: Vec<MoveReview> = Vec::new();
        for (index, rival) in rivals.into_iter().enumerate().rev() {
            let later = |turns| moves.iter().rev().map(|it| &it.best).chain([&ending]).nth(turns);
            let played = later(0).unwrap_or(&ending).reached_by(self.played(index));
            let wins_later = later(1).is_some_and(|it| it.score.is_win());
            let (foul, is_opening) = (self.foul(index), index < self.opening);
            let is_best = played.score >= rival.score && foul.is_none();
            let best = if is_best { played.clone() } else { rival };
            let verdict = match Verdict::of(&played, &best, wins_later) {
                _ if foul.is_some() => Verdict::Foul,
                verdict if verdict.is_fault() && is_opening => Verdict::Good,
                verdict => verdict,
            };
            let (number, mover) = (index + 1, self.positions[index].to_move());
            let from_book = false;
            moves.push(MoveReview {
                number,
                mover,
                played,
                best,
                verdict,
                foul,
                is_opening,
                from_book,
            });
        }
        moves.reverse();
        let record = Record::from_position(&self.positions[moves.len()]);
        Review {
            record,
            file: None,
            number: None,
            positions: self.positions.to_vec(),
            moves,
            ending,
            was_stopped: false,
            searches: Vec::new(),
        }
    }

    /// If the search chose a mirror image of the move that was played, it chose that move.
    fn turned_to_the_game(self, index: usize, rival: &Continuation) -> Continuation {
        let symmetry = || {
            let played = self.positions.get(index + 1)?.moves().last()?.point()?;
            self.positions[index].symmetry_between(rival.first()?.point()?, played)
        };
        let Some(symmetry) = symmetry() else { return rival.clone() };
        let turn = |it: &Move| it.point().map_or(Move::Pass, |point| symmetry.apply(point).into());
        Continuation { score: rival.score, line: rival.line.iter().map(turn).collect() }
    }

    /// A forced result holds a move later too, even if the search there did not find it again.
    fn with_proofs_carried_on(
        self,
        rivals: &[Continuation],
        partial: &[usize],
    ) -> Vec<Continuation> {
        let turned = |(index, rival)| self.turned_to_the_game(index, rival);
        let mut rivals: Vec<_> = rivals.iter().enumerate().map(turned).collect();
        // Whether the last position's line is part of its proof, and not just the search's guess.
        let mut line_is_proven = true;
        for index in 1..rivals.len() {
            let (before, played) = (rivals[index - 1].clone(), self.played(index - 1));
            let follows = line_is_proven && before.first() == Some(played);
            // That all other moves lose says nothing of the one played, which may be the only block.
            let was_searched = !partial.contains(&(index - 1));
            let is_covered = was_searched && played != Move::Pass && self.foul(index - 1).is_none();
            let holds = before.score.is_win() && follows || before.score.is_loss() && is_covered;
            let is_open = self.positions[index].outcome().is_none();
            line_is_proven = true;
            if holds && is_open && !rivals[index].score.is_decided() {
                rivals[index].score = -before.score.seen_after(1);
                line_is_proven = follows && before.line.len() > 1;
                if line_is_proven {
                    rivals[index].line = before.line[1..].to_vec();
                }
            }
        }
        rivals
    }
}

impl MoveReview {
    /// The two moves differ by enough for a verdict, or in whether they end the game by force.
    pub(super) fn is_in_doubt(&self) -> bool {
        let (best, played) = (self.best.score, self.played.score);
        let differs = self.cost() >= INACCURACY
            || best.is_win() != played.is_win()
            || best.is_loss() != played.is_loss();
        differs && self.foul.is_none() && !self.is_opening
    }
}

//! The proof checker. It uses the plain referee and nothing else: no search, table, key or zone.

mod game;

use std::fmt;

use super::proof::{NodeId, Proof, Sequel};
use crate::game::{Color, Foul, Move, Point};
use game::{Effect, PlainBoard};

/// Why a proof is not one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Refutation {
    line: Vec<Move>,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the game is already over")]
    GameOver,
    #[error("the move is made out of turn")]
    OutOfTurn,
    #[error("the point is taken or off the board")]
    NotEmpty,
    #[error("the attacker's move is a foul ({0})")]
    Foul(Foul),
    #[error("the attacker passes")]
    AttackerPasses,
    #[error("the attacker has several moves, where a proof has one")]
    SeveralMoves,
    #[error("the line ends before the game is won")]
    EndsEarly,
    #[error("the line goes on after the game is won")]
    GoesOn,
    #[error("the defender makes a five")]
    DefenderWins,
    #[error("the proof has no answer to this defence")]
    Unanswered,
    #[error("the attacker's move is not a four, so the defender is free")]
    NotAFour,
    #[error("the proof points to a node that does not prove this position")]
    WrongPointer,
}

impl Refutation {
    /// The moves from the proof's position to where it fails.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

impl fmt::Display for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.line.is_empty() {
            f.write_str("after")?;
            self.line.iter().try_for_each(|played| write!(f, " {played}"))?;
            f.write_str(": ")?;
        }
        self.fault.fmt(f)
    }
}

impl Proof {
    /// Checks the proof against every legal defence, with the plain referee alone.
    pub fn verify(&self) -> Result<(), Refutation> {
        if let Some(node) = self.out_of_turn() {
            return Err(Refutation { line: self.line_to(node), fault: Fault::OutOfTurn });
        }
        let attacker = self.position().to_move();
        let mut checker = Checker { proof: self, game: PlainBoard::new(self.position()), attacker };
        let checked = match self.position().outcome() {
            Some(_) => Err(Fault::GameOver),
            None => checker.attack(NodeId::ROOT),
        };
        checked.map_err(|fault| Refutation { line: checker.game.line().to_vec(), fault })
    }
}

/// A fault leaves the game where it was found, so that its moves are the refutation.
type Checked = Result<(), Fault>;

struct Checker<'a> {
    proof: &'a Proof,
    game: PlainBoard,
    attacker: Color,
}

impl Checker<'_> {
    /// The attacker is to move at the node.
    fn attack(&mut self, node: NodeId) -> Checked {
        if let Sequel::SameAs(other) = *self.proof.sequel(node) {
            return self.same_position(other);
        }
        let (next, won) = self.play_attack(node)?;
        if won { self.ends(next) } else { self.defend(next) }?;
        self.game.undo();
        Ok(())
    }

    /// Plays the one move that follows the node, and says whether it made a five.
    fn play_attack(&mut self, node: NodeId) -> Result<(NodeId, bool), Fault> {
        let next = match *self.proof.children(node) {
            [next] => next,
            [] => return Err(Fault::EndsEarly),
            _ => return Err(Fault::SeveralMoves),
        };
        match self.game.play(self.proof.played(next)) {
            Effect::NotEmpty => Err(Fault::NotEmpty),
            Effect::Foul(foul) => Err(Fault::Foul(foul)),
            Effect::Pass => Err(Fault::AttackerPasses),
            effect => Ok((next, effect == Effect::Five)),
        }
    }

    /// The defender is to move at the node, and tries everything.
    fn defend(&mut self, node: NodeId) -> Checked {
        if let Sequel::SameAs(other) = *self.proof.sequel(node) {
            return self.same_position(other);
        }
        let listed = self.proof.children(node);
        if listed.is_empty() {
            return Err(Fault::EndsEarly);
        }
        for &reply in listed {
            match self.game.play(self.proof.played(reply)) {
                Effect::NotEmpty => Err(Fault::NotEmpty),
                Effect::Five => Err(Fault::DefenderWins),
                Effect::Foul(_) => self.ends(reply),
                Effect::Pass | Effect::Stone => self.attack(reply),
            }?;
            self.game.undo();
        }
        let pass = self.listed(node, Move::Pass);
        for reply in self.game.moves() {
            if self.listed(node, reply).is_some() {
                continue;
            }
            match self.game.play(reply) {
                Effect::Five => return Err(Fault::DefenderWins),
                Effect::Foul(_) => {}
                _ if self.game.five_point(self.attacker).is_some() => {}
                _ => self.replay(pass.ok_or(Fault::Unanswered)?)?,
            }
            self.game.undo();
        }
        Ok(())
    }

    /// Plays the fours that follow a node, on a board that has one more defending stone than
    /// theirs.
    fn replay(&mut self, node: NodeId) -> Checked {
        if self.game.five_point(self.attacker).is_some() {
            return Ok(());
        }
        let (four, _) = self.play_attack(node)?;
        if let Some(five) = self.game.five_point(self.attacker.opponent()) {
            self.game.play(five.into());
            return Err(Fault::DefenderWins);
        }
        let five = self.game.five_point(self.attacker).ok_or(Fault::NotAFour)?;
        for block in self.game.near_five(five) {
            let legal = self.game.play(block.into()) == Effect::Stone;
            if legal && self.game.five_point(self.attacker).is_none() {
                self.replay(self.listed(four, block.into()).ok_or(Fault::Unanswered)?)?;
            }
            self.game.undo();
        }
        self.game.undo();
        Ok(())
    }

    fn listed(&self, node: NodeId, played: Move) -> Option<NodeId> {
        self.proof.children(node).iter().copied().find(|&it| self.proof.played(it) == played)
    }

    fn ends(&self, node: NodeId) -> Checked {
        if self.proof.children(node).is_empty() { Ok(()) } else { Err(Fault::GoesOn) }
    }

    /// The other node is checked in its own place. It has moves of its own, and each of the
    /// attacker's adds a stone, so pointers cannot lead in a circle.
    fn same_position(&self, other: NodeId) -> Checked {
        let position = |line: &[Move]| {
            let stone = |(ply, played): (usize, &Move)| Some((played.point()?, ply % 2));
            let mut stones: Vec<(Point, _)> = line.iter().enumerate().filter_map(stone).collect();
            stones.sort();
            (stones, line.len() % 2)
        };
        let same = position(self.game.line()) == position(&self.proof.line_to(other));
        if same && !self.proof.children(other).is_empty() {
            Ok(())
        } else {
            Err(Fault::WrongPointer)
        }
    }
}

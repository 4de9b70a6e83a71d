//! Playing a proof out against any defences.

use super::proof::{NodeId, Proof, Sequel};
use crate::game::{Move, Outcome, Point, Position};

/// Where some defences lead when a proof answers each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofLine {
    /// Both sides' moves from the proof's position. Unless the game is over, the defender is to move.
    pub moves: Vec<Move>,
    /// The defences that the proof lists there, the longest first. Any other loses to fours alone.
    pub defences: Vec<Point>,
}

impl Proof {
    /// Plays the attacker's first move, and then each defence with its answer. It gives nothing if a
    /// defence cannot be played, or if the proof is not valid and has no answer.
    ///
    /// ```
    /// use nacre::{Move, Point, Position, Rule, Size, Solver, Task};
    ///
    /// let mut position = Position::new(Rule::Freestyle, Size::default());
    /// for point in ["h8", "a1", "i8", "a3", "j8", "o1"] {
    ///     position.play(point.parse::<Point>()?)?;
    /// }
    /// let mut task = Task::default();
    /// task.proof = true;
    /// let proof = Solver::new().solve(&position, &task).proof.expect("Black has an open three");
    /// let line = proof.follow(&[Move::Pass]).expect("the proof is valid");
    /// assert_eq!(line.moves.len(), 3); // The open four, the pass and the five
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn follow(&self, defences: &[Move]) -> Option<ProofLine> {
        let mut position = self.position().clone();
        let mut node = self.attack(&mut position, Some(NodeId::ROOT))?;
        for &defence in defences {
            position.play(defence).ok()?;
            // A defence that is not listed loses to the fours that follow a pass.
            let answered =
                node.and_then(|it| self.reply(it, defence).or(self.reply(it, Move::Pass)));
            node = match position.outcome() {
                None => self.attack(&mut position, answered)?,
                Some(_) => None,
            };
        }
        let listed = node.iter().flat_map(|&it| self.moves_after(it));
        let listed = listed.filter_map(|&it| self.played(it).point());
        Some(ProofLine {
            moves: position.moves()[self.position().moves().len()..].to_vec(),
            defences: listed.filter(|&point| position.stone_at(point).is_none()).collect(),
        })
    }

    /// Makes a five if there is one, and else plays the move after the node and gives that move's node.
    fn attack(&self, position: &mut Position, node: Option<NodeId>) -> Option<Option<NodeId>> {
        let makes_five = |&point: &Point| {
            let mut next = position.clone();
            next.play(point).is_ok() && matches!(next.outcome(), Some(Outcome::Five(_)))
        };
        if let Some(five) = position.size().points().find(makes_five) {
            return position.play(five).ok().map(|()| None);
        }
        let next = *self.moves_after(node?).first()?;
        position.play(self.played(next)).ok().map(|()| Some(next))
    }

    fn reply(&self, node: NodeId, played: Move) -> Option<NodeId> {
        self.moves_after(node).iter().copied().find(|&it| self.played(it) == played)
    }

    fn moves_after(&self, node: NodeId) -> &[NodeId] {
        match *self.sequel(node) {
            Sequel::SameAs(other) => self.children(other),
            Sequel::Moves(_) => self.children(node),
        }
    }
}

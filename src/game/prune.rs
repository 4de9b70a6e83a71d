//! Holding a record's variations to the rules.

use super::{NodeId, Record, ReplayError};
use crate::game::Position;

impl Record {
    /// Cuts each variation at its first move that cannot be played, and tells `skipped` of the
    /// position before that move and of the cause. A fault in the main line is an error.
    pub(crate) fn prune(
        &mut self,
        mut skipped: impl FnMut(&Position, ReplayError),
    ) -> Result<(), ReplayError> {
        let mut position = self.position()?;
        while position.undo().is_some() {}
        // The position is the parent's, and `next` is the child to try after `elder`.
        let (mut parent, mut elder) = (NodeId::ROOT, None);
        let mut next = self.children(parent).next();
        loop {
            if let Some(node) = next {
                position.lapse_foul();
                if let Err(cause) = position.play(self.played(node)) {
                    skipped(&position, ReplayError::Move(position.moves().len() + 1, cause));
                    next = self.next_sibling(node);
                    self.cut(node, elder);
                } else {
                    (parent, elder, next) = (node, None, self.children(node).next());
                }
            } else if let Some(above) = self.parent(parent) {
                position.undo();
                (parent, elder, next) = (above, Some(parent), self.next_sibling(parent));
            } else {
                return Ok(());
            }
        }
    }
}

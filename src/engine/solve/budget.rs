//! Counting nodes, and knowing when to stop.

use super::Task;
use crate::engine::Control;
use crate::engine::Instant;

/// The search gave up, and knows nothing for sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

pub struct Budget {
    pub nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    control: Control,
    /// Where the present share of the work ends.
    share_end: u64,
    next_look: u64,
}

impl Budget {
    /// Often enough to stop within a millisecond.
    const NODES_PER_LOOK: u64 = 1024;

    pub fn new(task: &Task, started: Instant) -> Self {
        Self {
            nodes: 0,
            max_nodes: task.nodes.unwrap_or(u64::MAX),
            deadline: task.time.and_then(|time| started.checked_add(time)),
            control: task.control.clone(),
            share_end: u64::MAX,
            next_look: 0,
        }
    }

    /// Makes [`Self::check`] fail after that many more nodes, until the next share is given.
    pub fn share(&mut self, nodes: u64) {
        self.share_end = self.nodes.saturating_add(nodes);
        self.next_look = self.next_look.min(self.share_end);
    }

    /// Ends the whole task after that many more nodes.
    pub fn limit(&mut self, nodes: u64) {
        self.max_nodes = self.nodes + nodes;
    }

    /// From now on only the control stops the search.
    pub fn lift(&mut self) {
        (self.max_nodes, self.deadline, self.share_end) = (u64::MAX, None, u64::MAX);
    }

    #[inline]
    pub fn check(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_look.min(self.max_nodes) {
            return Ok(());
        }
        if self.nodes >= self.share_end || self.is_spent() {
            return Err(Stopped);
        }
        self.next_look = self.share_end.min(self.nodes + Self::NODES_PER_LOOK);
        Ok(())
    }

    /// Whether the whole task has reached a limit.
    pub fn is_spent(&self) -> bool {
        self.nodes >= self.max_nodes
            || self.control.is_stopped()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

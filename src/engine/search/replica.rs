//! A helper thread's own copy of the evaluation's large tables. They are never written, yet on some
//! processors two cores that read the same ones slow each other down.

use std::sync::{Arc, Weak};

use super::Job;
use crate::engine::eval::{Network, PatternEval};

/// Empty until it is first lent.
#[derive(Default)]
pub struct Replica {
    /// Each set of weights has pattern tables of its own for each rule, so this names the network
    /// too.
    original: Weak<PatternEval>,
    pattern_eval: Option<Arc<PatternEval>>,
    network: Option<Network>,
}

impl Replica {
    /// The most that one takes, which is in renju.
    pub const BYTES: usize = 7 << 20;

    /// The same job, reading from the copy. That is made anew only when the rule or the weights
    /// change.
    pub fn lend<'a>(&'a mut self, job: Job<'a>) -> Job<'a> {
        if self.original.as_ptr() != Arc::as_ptr(job.pattern_eval) {
            *self = Self { original: Arc::downgrade(job.pattern_eval), ..Self::default() };
        }
        let pattern_eval =
            self.pattern_eval.get_or_insert_with(|| job.pattern_eval.replicate().into());
        let network = job.network.map(|it| &*self.network.get_or_insert_with(|| it.replicate()));
        Job { pattern_eval, network, ..job }
    }
}

//! What all the threads of a search are given.

use std::sync::Arc;

use super::{Params, Request, Score, TranspositionTable};
use crate::engine::eval::{Network, PatternEval};
use crate::game::Position;

/// One search, as all its threads see it.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub position: &'a Position,
    pub request: &'a Request,
    pub pattern_eval: &'a Arc<PatternEval>,
    /// None to play by the tables alone.
    pub network: Option<&'a Network>,
    pub params: &'a Params,
    pub table: &'a TranspositionTable,
}

impl Job<'_> {
    /// A score as users get it, on the scale of [`Score::win_rate`].
    pub fn reported(&self, score: Score) -> Score {
        let network = self.network.filter(|_| !score.is_decided());
        let empty = self.position.grid().empty_points().count();
        network.map_or(score, |it| Score::estimate(it.calibration.score(score.value(), empty)))
    }
}

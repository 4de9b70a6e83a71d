//! The searches that make one opening's entry in the table.

use super::analyst::Analyst;
use super::table::{DEEP, FIFTHS, Ranking, SCREENING, STUDY, Study};
use crate::engine::{Engine, Request, Score};
use crate::game::procedure::Mirrors;
use crate::game::{CanonicalOpening, Point};

impl Study {
    /// The engine is cleared, so with one thread and a given table size the result is always the
    /// same.
    pub fn new(engine: &mut Engine, opening: &CanonicalOpening, nodes: u64) -> Self {
        let position = Self::position(opening);
        engine.clear();
        // With room to spare, as a search may overrun its part a little.
        let request = Request::default().with_nodes(3 * STUDY * nodes);
        let (mut analyst, all) = Analyst::new(engine, &position, &request, 0);
        analyst.table = None;
        let fourths = analyst.fourths(&position, analyst.slice(all, 3 * SCREENING * nodes));
        let after = |fourth: Point| {
            let mut position = position.clone();
            position.play(fourth).expect("the point is empty");
            position
        };
        let rank = |it| (it, analyst.search_fifths(&after(it), FIFTHS, analyst.slice(all, nodes)));
        let (mut study, mut deepened) = (Self(fourths.into_iter().map(rank).collect()), Vec::new());
        loop {
            study.0.sort_by_key(|(_, fifths)| fifths[0].1);
            let (fourth, fifths) = &mut study.0[0];
            if deepened.contains(fourth) {
                return study;
            }
            deepened.push(*fourth);
            let position = after(*fourth);
            let best = analyst.search_fifths(&position, 1, analyst.slice(all, DEEP * nodes))[0];
            lead_with(fifths, best, &Mirrors::of_shape(&position));
        }
    }
}

/// Puts the result of a deep search at the head of a ranking. If the best score has fallen, the
/// others fall with it.
fn lead_with(fifths: &mut Ranking, (best, score): (Point, Score), mirrors: &Mirrors) {
    let fall = (score.value() - fifths[0].1.value()).min(0);
    fifths.retain(|&(point, _)| !mirrors.pair(point, best));
    for (_, other) in fifths.iter_mut() {
        let fallen =
            if other.is_decided() { *other } else { Score::estimate(other.value() + fall) };
        *other = fallen.min(score);
    }
    fifths.insert(0, (best, score));
    fifths.truncate(FIFTHS);
}

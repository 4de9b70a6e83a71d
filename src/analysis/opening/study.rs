//! The searches that make one opening's entry in the table.

use std::cmp::Reverse;

use super::analyst::{Analyst, Budget};
use super::table::{DEEP, FIFTHS, Ranking, SCREENING, STUDY, Study};
use crate::engine::{Engine, Request, Score};
use crate::game::procedure::Mirrors;
use crate::game::{CanonicalOpening, Point, Position};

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
        let rank = |fourth| (fourth, rank_fifths(&mut analyst, &after(fourth), all, nodes));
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

/// One search chooses the fifth moves, and then each gets a search of its own, as `analyse` would
/// give it. A search for twelve lines at once is so shallow that it understates a lead.
fn rank_fifths(analyst: &mut Analyst<'_>, position: &Position, all: Budget, nodes: u64) -> Ranking {
    let mut fifths = analyst.search_fifths(position, FIFTHS, analyst.slice(all, nodes / 2));
    for (fifth, score) in &mut fifths {
        let mut next = position.clone();
        next.play(*fifth).expect("the search chose it");
        let (_, whites) = analyst.search(&next, &[], 1, analyst.slice(all, nodes / 8))[0];
        *score = (-whites).seen_after(-1);
    }
    fifths.sort_by_key(|&(_, score)| Reverse(score));
    fifths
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

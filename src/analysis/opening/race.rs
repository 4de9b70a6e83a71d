//! Picks among many candidates, much as successive halving does. Short searches score them all.
//! Then, round by round, the leaders get longer ones. One that falls back makes room for the next.

use std::cmp::Reverse;

use super::Choice;
use super::analyst::{Analyst, Budget};
use crate::game::procedure::{Action, Course};

const FIRST_NODES: u64 = 1_000;
/// The first searches end with a quarter of the budget, but not before so many are done: one stall
/// of a busy machine must not leave a single candidate.
const FEWEST_CANDIDATES: usize = 32;
const GROWTH: u64 = 4;
/// A round is complete when this many of the leaders have been searched in it.
const FINALISTS: usize = 4;
/// What a leader's score is expected to lose, for each round that it lags behind.
const DOUBT_PER_ROUND: i32 = 20;

struct Candidate {
    actions: Vec<Action>,
    /// One, or one for each declaration that may follow.
    choices: Vec<Choice>,
    round: u32,
}

impl Analyst<'_> {
    /// The choices of the candidates that came through the last complete round.
    pub fn race(
        &mut self,
        course: &Course,
        candidates: Vec<Vec<Action>>,
        budget: Budget,
    ) -> Vec<Choice> {
        let (first_round, mut ranked) = (self.part(budget, 4), Vec::new());
        self.wants_more = false;
        for actions in candidates {
            ranked.push(self.run(course, actions, 0, budget));
            let limit = if ranked.len() < FEWEST_CANDIDATES { budget } else { first_round };
            if self.wants_more && self.is_spent(limit) {
                break;
            }
        }
        let mut complete = 0;
        while ranked.len() > 1 && self.wants_more {
            self.wants_more = false;
            if !self.run_round(course, &mut ranked, complete + 1, budget) {
                break;
            }
            complete += 1;
        }
        ranked.into_iter().filter(|it| it.round >= complete).flat_map(|it| it.choices).collect()
    }

    /// Whether the round was completed within the budget.
    fn run_round(
        &mut self,
        course: &Course,
        ranked: &mut [Candidate],
        round: u32,
        budget: Budget,
    ) -> bool {
        while !self.is_spent(budget) {
            ranked.sort_by_key(|candidate| {
                let best = candidate.choices.iter().map(|choice| choice.score.value()).max();
                Reverse(best.map(|best| best - DOUBT_PER_ROUND * (round - candidate.round) as i32))
            });
            let Some(lagging) = ranked.iter_mut().take(FINALISTS).find(|it| it.round < round)
            else {
                return true;
            };
            let again = self.run(course, lagging.actions.clone(), round, budget);
            if !self.is_spent(budget) {
                *lagging = again;
            }
        }
        false
    }

    fn run(
        &mut self,
        course: &Course,
        actions: Vec<Action>,
        round: u32,
        budget: Budget,
    ) -> Candidate {
        self.known_fourths.clear();
        self.known_fifths.clear();
        let nodes = FIRST_NODES.saturating_mul(GROWTH.saturating_pow(round));
        let choices = self.try_out(course, &actions, self.slice(budget, nodes));
        Candidate { actions, choices, round }
    }
}

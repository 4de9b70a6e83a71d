//! Advice under a tournament opening rule: where to place stones, whether to swap, and what to
//! offer or keep.
//!
//! ```
//! use nacre::analysis::opening;
//! use nacre::game::procedure::{Action, Course};
//! use nacre::{Engine, Request, Rule, Size};
//!
//! let course = Course::read("swap h8 a1 i8", Rule::Freestyle, Size::default())?;
//! let request = Request::default().with_nodes(5_000);
//! let decision = opening::decide(&mut Engine::new(), &course, &request, 0).expect("a step is open");
//! assert_eq!(decision.chosen.actions, [Action::Swap]); // Black is far ahead.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `minimax` looks ahead through the procedure, `race` picks among many placements, `ranking` finds
// the fourth and fifth moves, and `table` has those of the 26 openings ready.

mod analyst;
mod fifths;
#[cfg(feature = "serde")]
mod json;
mod minimax;
mod placements;
mod race;
mod ranking;
mod study;
#[doc(hidden)]
pub mod table;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use rand::RngExt;

use self::analyst::Analyst;
pub use self::fifths::{Fifth, Fifths, rank_fifths};
use crate::analysis::KnownValues;
use crate::engine::{Engine, Request, Score};
use crate::game::Point;
use crate::game::procedure::{Action, Course, Step};

/// Choices this close in score, 2% of a win, count as equal.
const NEAR_EQUAL: i32 = 16;

/// Something to do, and its worth to the player who does it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What the player does, in order. Never empty.
    pub actions: Vec<Action>,
    /// For that player, whichever colour they end with.
    pub score: Score,
}

/// What to do next in an opening, and what else was considered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// A swap or a stay, all of a player's stones with any declaration, all the offers, or the
    /// like.
    pub chosen: Choice,
    /// What was weighed, best first. Where only offers are open, the single offers.
    pub options: Vec<Choice>,
    /// After a swap or a stay that leaves only a free move: the best one.
    pub next_move: Option<Point>,
    /// The nodes that were searched for it.
    pub nodes: u64,
    /// Some of the values are from the table of the 26 openings, and were not searched now.
    pub from_table: bool,
    /// Some of the values are from the known values that [`decide_with`] was given.
    pub from_book: bool,
}

impl Decision {
    /// The options that are worth showing: the best 26, or as many as there are offers to make.
    pub fn best_options(&self) -> &[Choice] {
        const MOST: usize = 26;
        &self.options[..self.options.len().min(MOST.max(self.chosen.actions.len()))]
    }
}

/// Makes the next decision, unless the procedure is over. The request's limits cover all of it, and
/// the seed picks among near-equal choices.
pub fn decide(
    engine: &mut Engine,
    course: &Course,
    request: &Request,
    seed: u64,
) -> Option<Decision> {
    decide_with(engine, course, request, seed, None)
}

/// As [`decide`], with the values of a book or the like in place of the table's and the search's.
pub fn decide_with(
    engine: &mut Engine,
    course: &Course,
    request: &Request,
    seed: u64,
    known: Option<&dyn KnownValues>,
) -> Option<Decision> {
    course.player()?;
    let (mut analyst, budget) = Analyst::new(engine, course.position(), request, seed);
    analyst.known = known;
    let mut options = analyst.weigh(course, budget, true);
    options.sort_by_key(|choice| Reverse(choice.score));
    let mut appeal = |choice: &&Choice| match choice.score.mate() {
        Some(_) => choice.score.value(),
        None => choice.score.value() + analyst.random.random_range(0..=NEAR_EQUAL),
    };
    let chosen = options.iter().rev().max_by_key(&mut appeal)?.clone();
    if course.steps() == [Step::Offer] {
        let offers = analyst.fifths(course.position(), course.offer_count(), budget).into_iter();
        let single = |(point, score)| Choice { actions: vec![Action::Offer(point)], score };
        options = offers.map(single).collect();
    }
    let is_free = chosen.actions[0].answers(Step::Swap)
        && course.after(&chosen.actions).is_ok_and(|next| next.is_at_free_move());
    let next_move = analyst.best_move.filter(|_| is_free);
    Some(Decision {
        chosen,
        options,
        next_move,
        nodes: analyst.nodes,
        from_table: analyst.used_table,
        from_book: analyst.used_book,
    })
}

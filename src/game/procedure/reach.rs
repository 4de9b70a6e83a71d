//! Finding the place in a procedure from the stones alone, as boards and users give it. Who swapped
//! on the way makes no difference to the decision at hand.

use super::script::Branch;
use super::{Action, Course, Procedure, Refusal, Step};
use crate::game::{Color, Point, Position};

impl Course {
    /// The first point with these stones at which a wanted step is open, less its other branches.
    /// `declared` is the number of offers, and `offered` are those that were made.
    #[doc(hidden)]
    pub fn reach(
        procedure: Procedure,
        position: &Position,
        declared: Option<usize>,
        offered: &[Point],
        wanted: &dyn Fn(Step) -> bool,
    ) -> Result<Self, Refusal> {
        let stones: Vec<_> = position.moves().iter().filter_map(|played| played.point()).collect();
        let standing = Color::BOTH.iter().flat_map(|&color| position.stones(color)).count();
        if stones.len() != position.moves().len() || stones.len() != standing {
            return Err(Refusal::NotPlayed);
        }
        let start = Self::new(procedure, position.rule(), position.size())?;
        Goal { stones, declared, offered, wanted }.seek(start)
    }

    /// The course with only that one of its steps left open.
    pub(crate) fn narrowed(&self, step: Step) -> Self {
        let mut course = self.clone();
        let branch = self.branches().into_iter().find(|branch| branch.step == step);
        course.rest = branch.map_or(self.rest, |branch| branch.script);
        course
    }
}

struct Goal<'a> {
    stones: Vec<Point>,
    declared: Option<usize>,
    offered: &'a [Point],
    wanted: &'a dyn Fn(Step) -> bool,
}

impl Goal<'_> {
    fn seek(&self, course: Course) -> Result<Course, Refusal> {
        if course.position().moves().len() == self.stones.len() {
            let open = course.steps();
            match open.iter().filter(|&&step| (self.wanted)(step)).collect::<Vec<_>>()[..] {
                [] => {}
                [&step] => return Ok(course.narrowed(step)),
                _ => return Ok(course),
            }
        }
        let stones = self.stones.len();
        let mut refusal = Refusal::NoDecision { procedure: course.procedure(), stones };
        for branch in course.branches() {
            match self.pass(&course, branch).map(|next| self.seek(next?)) {
                Some(Ok(found)) => return Ok(found),
                None | Some(Err(Refusal::NoDecision { .. })) => {}
                Some(Err(cause)) => refusal = cause,
            }
        }
        Err(refusal)
    }

    /// Goes one step down a branch, unless that leads away from the goal.
    fn pass(&self, course: &Course, branch: Branch) -> Option<Result<Course, Refusal>> {
        let stone = self.stones.get(course.position().moves().len()).copied();
        let is_past_offers = self.stones.len() > 4;
        let action = match branch.step {
            Step::Place(_) => Action::Place(stone?),
            Step::Swap => Action::Stay,
            Step::Decline => Action::Decline,
            Step::Declare => match self.declared.or(is_past_offers.then_some(1)) {
                Some(count) => Action::Declare(count),
                None => return Some(Err(Refusal::Undeclared)),
            },
            // The offers that were not kept are gone, so both steps are skipped.
            Step::Offer if is_past_offers => {
                let mut course = course.clone();
                course.position.play(stone?).ok()?;
                course.rest = &branch.script[2..];
                return Some(Ok(course));
            }
            Step::Offer if !self.offered.is_empty() => {
                let offers: Vec<_> = self.offered.iter().copied().map(Action::Offer).collect();
                let (count, due) = (offers.len(), course.offer_count());
                let refusal = Refusal::Offers { count, due };
                return Some(if count == due { course.after(&offers) } else { Err(refusal) });
            }
            Step::Offer | Step::Keep | Step::Propose | Step::Accept => return None,
        };
        Some(course.after(&[action]))
    }
}

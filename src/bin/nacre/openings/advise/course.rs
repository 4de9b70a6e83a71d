//! Which decision is asked about, by the flags, the stones and what a saved game records.

use super::{Args, Kind};
use crate::args::Points;
use crate::{Error, Result, position};
use nacre::game::procedure::{Course, Procedure, Refusal, Step};
use nacre::game::{NodeId, Record};
use nacre::game::{Point, Position};

impl Args {
    pub(super) fn course(&self) -> Result<Course> {
        let implied = self.opening_rule.and_then(Procedure::implied_rule);
        let (record, position) = self.position.load_game(implied)?;
        let saved = self.saved(&record, &position)?;
        let procedure = saved.as_ref().map(Course::procedure).or(self.opening_rule);
        let procedure =
            procedure.ok_or_else(|| Error::input("name the procedure with --opening-rule"))?;
        let course = match saved {
            Some(saved) if self.takes_up(&saved, &position) => saved,
            _ => self.reach(procedure, &position, saved.as_ref())?,
        };
        self.check_offers(&course)?;
        Ok(course)
    }

    /// The course that the file records, which may be no more than the rule's name.
    fn saved(&self, record: &Record, position: &Position) -> Result<Option<Course>> {
        let text = record.notes(NodeId::ROOT).get(Course::PROPERTY);
        let Some((text, path)) = text.zip(self.position.path()) else { return Ok(None) };
        let refuse = |cause: String| Error::in_file(position::file_name(path), cause);
        let saved = Course::read(text, record.rule, record.size);
        let saved = saved.map_err(|cause| refuse(cause.to_string()))?;
        let (opening, moves) = (saved.position().moves(), position.moves());
        let is_cut = self.position.last_move.is_some() && opening.starts_with(moves);
        match self.opening_rule {
            Some(asked) if asked != saved.procedure() => {
                Err(refuse(format!("it was begun under {}, not {asked}", saved.procedure())))
            }
            _ if is_cut || moves.starts_with(opening) => Ok(Some(saved)),
            _ => Err(refuse(format!("the moves are not those of the opening, {saved}"))),
        }
    }

    /// Whether the question is about the very point at which the game was saved.
    fn takes_up(&self, saved: &Course, position: &Position) -> bool {
        let open: Vec<_> = saved.steps().into_iter().map(Kind::of).collect();
        !saved.actions().is_empty()
            && !open.is_empty()
            && saved.position() == position
            && self.step.is_none_or(|kind| open == [Some(kind)])
            && self.offers.is_none_or(|count| count == saved.offer_count())
            && self.offered.is_empty()
    }

    fn reach(
        &self,
        procedure: Procedure,
        position: &Position,
        saved: Option<&Course>,
    ) -> Result<Course> {
        let mut offered: Vec<Point> = Points::joined(&self.offered);
        if offered.is_empty() && self.step == Some(Kind::Keep) {
            offered.extend(saved.into_iter().flat_map(Course::offers));
        }
        let kind = self.step.or((!offered.is_empty()).then_some(Kind::Keep));
        if (kind == Some(Kind::Keep)) == offered.is_empty() {
            return Err(Error::input("--step keep and --offered go together"));
        }
        let declared = self.offers.or(saved.and_then(Course::declared));
        let declared = declared.or((!offered.is_empty()).then_some(offered.len()));
        let reach = |wanted: &dyn Fn(Option<Kind>) -> bool| {
            let wanted = |step| wanted(Kind::of(step));
            Course::reach(procedure, position, declared, &offered, &wanted)
        };
        let is_first = |open| match open {
            None | Some(Kind::Propose) => false,
            Some(Kind::Declare) => declared.is_none(),
            Some(_) => true,
        };
        let course = match kind {
            None => reach(&is_first),
            // Whoever may swap may take the other branch instead.
            Some(Kind::Swap) => reach(&|open| open == kind).and_then(|swap| {
                reach(&is_first).map(|it| if it.steps().len() > 1 { it } else { swap })
            }),
            Some(_) => reach(&|open| open == kind),
        };
        course.map_err(|refusal| match refusal {
            Refusal::Undeclared => Error::input("give the declared number of offers with --offers"),
            _ => Error::input(refusal),
        })
    }

    /// `--offers` must be the number that was declared, or that the rule fixes.
    fn check_offers(&self, course: &Course) -> Result {
        let Some(count) = self.offers else { return Ok(()) };
        let cause = match course.offer_count() {
            _ if course.awaits(Step::Declare) => {
                "--offers: the number of offers is still to be declared".to_owned()
            }
            0 => format!("--offers: {} has no offers", course.procedure()),
            due if due != count => Refusal::Offers { count, due }.to_string(),
            _ => return Ok(()),
        };
        Err(Error::Input(cause))
    }
}

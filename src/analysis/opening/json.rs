//! The JSON form of a decision.

use serde::Serialize;

use super::{Choice, Decision};
use crate::game::procedure::{Action, Course, Step};
use crate::game::{CanonicalOpening, Color, Point, Rule, Size};

impl Decision {
    /// What `nacre openings advise --json` prints, given the course that was asked about.
    pub fn json(&self, course: &Course) -> impl Serialize + use<> {
        Report {
            rule: course.position().rule(),
            size: course.position().size(),
            opening_rule: course.procedure().to_string(),
            step: course.steps().into_iter().find_map(step_name),
            player: course.player(),
            advice: Advice::new(course, &self.chosen),
            next_move: self.next_move,
            options: self.best_options().iter().map(|choice| Advice::new(course, choice)).collect(),
            nodes: self.nodes,
            from_table: self.from_table,
        }
    }
}

#[derive(Serialize)]
struct Report {
    rule: Rule,
    size: Size,
    opening_rule: String,
    step: Option<&'static str>,
    /// The colour that the deciding player holds.
    player: Option<Color>,
    #[serde(flatten)]
    advice: Advice,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_move: Option<Point>,
    options: Vec<Advice>,
    nodes: u64,
    from_table: bool,
}

/// A choice, with only the keys that it decides.
#[derive(Default, Serialize)]
struct Advice {
    #[serde(skip_serializing_if = "Option::is_none")]
    branch: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take: Option<Color>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    place: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declare: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    offers: Vec<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    propose: Option<&'static str>,
    score: i32,
    win_rate: f64,
}

impl Advice {
    fn new(course: &Course, Choice { actions, score }: &Choice) -> Self {
        let mut advice =
            Self { score: score.value(), win_rate: score.win_rate(), ..Self::default() };
        if let steps @ [_, _, ..] = &course.steps()[..] {
            advice.branch =
                steps.iter().find(|&&it| actions[0].answers(it)).and_then(|&it| step_name(it));
        }
        for &action in actions {
            match action {
                Action::Stay => advice.take = course.player(),
                Action::Swap => advice.take = course.player().map(Color::opponent),
                Action::Place(point) => advice.place.push(point),
                Action::Declare(count) => advice.declare = Some(count),
                Action::Offer(point) => advice.offers.push(point),
                Action::Keep(point) => advice.keep = Some(point),
                Action::Propose(index) => {
                    advice.propose = Some(CanonicalOpening::all()[index].code)
                }
                Action::Accept | Action::Decline => {}
            }
        }
        advice
    }
}

fn step_name(step: Step) -> Option<&'static str> {
    Some(match step {
        Step::Swap => "swap",
        Step::Place(_) => "place",
        Step::Declare => "declare",
        Step::Offer => "offer",
        Step::Keep => "keep",
        Step::Propose => "propose",
        Step::Accept | Step::Decline => return None,
    })
}

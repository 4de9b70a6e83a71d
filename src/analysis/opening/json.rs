//! The JSON forms of a decision, of ranked fifth moves and of the table.

use serde::Serialize;

use super::table::{OpeningTable, Study};
use super::{Choice, Decision, Fifth, Fifths};
use crate::engine::Score;
use crate::game::procedure::{Action, Course, Step};
use crate::game::{CanonicalOpening, Color, Point, Position, Rule, Size};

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
            from_book: self.from_book,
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
    from_book: bool,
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

impl Fifths {
    /// What `nacre openings fifths --json` prints, given the position that was asked about.
    pub fn json(&self, position: &Position) -> impl Serialize + use<> {
        #[derive(Serialize)]
        struct Ranked {
            rule: Rule,
            size: Size,
            opening: Option<&'static CanonicalOpening>,
            fifths: Vec<FifthReport>,
            nodes: u64,
            from_table: bool,
            from_book: bool,
        }
        let report = |Fifth { point, mirrors, score }| FifthReport {
            r#move: point,
            mirrors: Some(mirrors),
            score,
        };
        Ranked {
            rule: position.rule(),
            size: position.size(),
            opening: CanonicalOpening::of(position),
            fifths: self.moves.iter().cloned().map(report).collect(),
            nodes: self.nodes,
            from_table: self.from_table,
            from_book: self.from_book,
        }
    }
}

#[derive(Serialize)]
struct FifthReport {
    r#move: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    mirrors: Option<Vec<Point>>,
    #[serde(flatten)]
    score: Score,
}

impl OpeningTable {
    /// What `nacre openings list --json` prints: every opening, or the one at that place in
    /// [`CanonicalOpening::all`].
    pub fn json(&self, only: Option<usize>) -> impl Serialize + use<> {
        #[derive(Serialize)]
        struct Listed {
            rule: Rule,
            size: Size,
            nodes: u64,
            openings: Vec<StudyReport>,
        }
        let all = CanonicalOpening::all().iter().zip(&self.studies).enumerate();
        let wanted = all.filter(|&(place, _)| only.is_none_or(|only| only == place));
        let openings =
            wanted.map(|(_, (opening, study))| StudyReport::new(opening, study)).collect();
        Listed { rule: Rule::Renju, size: Size::default(), nodes: self.nodes, openings }
    }
}

#[derive(Serialize)]
struct StudyReport {
    #[serde(flatten)]
    opening: &'static CanonicalOpening,
    moves: [Point; 3],
    #[serde(flatten)]
    score: Score,
    fourths: Vec<FourthReport>,
}

#[derive(Serialize)]
struct FourthReport {
    r#move: Point,
    fifths: Vec<FifthReport>,
}

impl StudyReport {
    fn new(opening: &'static CanonicalOpening, study: &Study) -> Self {
        let fifth =
            |&(point, score): &(Point, Score)| FifthReport { r#move: point, mirrors: None, score };
        let fourths = study.0.iter().map(|(fourth, fifths)| FourthReport {
            r#move: *fourth,
            fifths: fifths.iter().map(fifth).collect(),
        });
        Self { opening, moves: opening.moves, score: study.value(1), fourths: fourths.collect() }
    }
}

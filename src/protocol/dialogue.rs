//! The three ways to ask for a decision under an opening rule, and how each is answered.

use super::frame::{Frame, Pair};
use super::game::GameState;
use crate::analysis::opening::Decision;
use crate::game::procedure::{Action, Course, Mirrors, Procedure, Step};
use crate::game::{Color, Point, Position, Rule};

/// Yixin-Board plays Soosorv-8.
const BOARD_OFFERS: usize = 8;

#[derive(Debug, PartialEq)]
pub enum Question {
    /// Gomocup's `SWAP2BOARD`, with its stones.
    Swap2Board(Vec<Pair>),
    /// `yxswap2step1` to `3`, which are about the stones of the last `yxboard`.
    Swap2Step(usize),
    /// `yxsoosorvstep1` to `6`, with the number of offers where the step has one.
    SoosorvStep { step: usize, offers: Option<usize>, stones: Vec<Pair> },
    /// Nacre's own `OPENING`, with a course as it is written.
    Course(String),
}

impl Question {
    pub fn is_yixin(&self) -> bool {
        matches!(self, Self::Swap2Step(_) | Self::SoosorvStep { .. })
    }

    pub fn begins_game(&self) -> bool {
        matches!(self, Self::Swap2Step(1) | Self::SoosorvStep { step: 1, .. })
    }

    /// Yixin-Board has started the engine's clock, and will not go on without an answer or a move.
    pub fn holds_board(&self) -> bool {
        matches!(self, Self::Swap2Step(2..))
    }

    /// The point in its procedure that the question is about.
    pub fn course(&self, game: &GameState, rule: Rule) -> Result<Course, String> {
        let frame = game.frame;
        let points = |pairs: &[Pair]| -> Result<Vec<Point>, String> {
            pairs.iter().map(|&pair| frame.point(pair)).collect()
        };
        let swap2 = |stones: Vec<Point>, counts: &[usize]| {
            let position = played(rule, frame, &stones, counts)?;
            Ok(Course::reach(Procedure::SWAP2, &position, None, &[], &|_| true))
        };
        let course: Result<_, String> = match self {
            Self::Course(text) => Ok(Course::read(text, rule, frame.size)),
            Self::Swap2Board(stones) => swap2(points(stones)?, &[0, 3, 5]),
            Self::Swap2Step(1) => swap2(Vec::new(), &[0]),
            Self::Swap2Step(step) => swap2(game.points().collect(), &[2 * step - 1]),
            Self::SoosorvStep { step, offers, stones } => {
                let points = points(stones)?;
                let (stones, offered) = match points.split_at_checked(4) {
                    Some(parts) if *step == 6 => parts,
                    _ => (&points[..], &[][..]),
                };
                let position = played(rule, frame, stones, &[[0, 3, 3, 4, 4, 4][step - 1]])?;
                let wanted = |open| match open {
                    Step::Place(_) => matches!(step, 1 | 3),
                    Step::Swap => matches!(step, 2 | 4),
                    _ => (*step, open) == (5, Step::Offer) || (*step, open) == (6, Step::Keep),
                };
                let count = offers.unwrap_or(offered.len());
                let procedure = Procedure::SOOSORV.with_count(count.max(BOARD_OFFERS));
                let procedure = procedure.expect("Soosorv has a count");
                let reach = |offered: &[Point]| {
                    let count = offers.unwrap_or(offered.len());
                    Course::reach(procedure, &position, Some(count), offered, &wanted)
                };
                // The board lets symmetric offers through, and has no way to hear of a refusal.
                Ok(reach(&Mirrors::of_board(&position).distinct(offered.to_vec(), |&it| it)))
            }
        };
        course?.map_err(|refusal| refusal.to_string())
    }

    /// What is decided. `SWAP2BOARD` says "White" by playing White's move.
    pub fn actions(&self, course: &Course, decision: &Decision) -> Vec<Action> {
        let mut actions = decision.chosen.actions.clone();
        if matches!(self, Self::Swap2Board(_)) && !takes_black(course, actions[0]) {
            actions.extend(decision.next_move.map(Action::Place));
        }
        actions
    }

    pub fn reply(&self, frame: Frame, course: &Course, actions: &[Action]) -> String {
        let points: Vec<_> = actions.iter().filter_map(|action| action.point()).collect();
        let (name, yes) = match self {
            Self::Course(_) => return format!("OPENING {}", Action::write_all(actions)),
            Self::Swap2Board(_) if points.is_empty() => return "SWAP".to_owned(),
            Self::Swap2Board(_) => return frame.pairs(&points),
            Self::Swap2Step(_) => ("SWAP2", takes_black(course, actions[0])),
            Self::SoosorvStep { .. } => ("SOOSORV", actions[0] == Action::Swap),
        };
        let stones = course.position().moves().len();
        let at = |point| {
            let Pair(row, column) = frame.pair(point);
            format!("{row} {column}")
        };
        let lines = match *actions {
            [Action::Swap | Action::Stay] => {
                let number = if stones == 3 { 1 } else { 2 };
                vec![format!("SWAP{number} {}", if yes { "YES" } else { "NO" })]
            }
            [Action::Place(point), Action::Declare(count)] => {
                vec![format!("MOVE4 {} {count}", at(point))]
            }
            [Action::Keep(point)] => vec![format!("MOVE5C {}", at(point))],
            [Action::Offer(_), ..] => {
                let offers = points.into_iter().map(at);
                let words = ["REFRESH".to_owned()].into_iter().chain(offers);
                words.chain(["DONE".to_owned()]).map(|word| format!("MOVE5 {word}")).collect()
            }
            _ => (stones + 1..).zip(points).map(|(n, it)| format!("MOVE{n} {}", at(it))).collect(),
        };
        lines.iter().map(|line| format!("MESSAGE {name} {line}")).collect::<Vec<_>>().join("\n")
    }
}

fn takes_black(course: &Course, action: Action) -> bool {
    let held = course.player();
    matches!(
        (held, action),
        (Some(Color::Black), Action::Stay) | (Some(Color::White), Action::Swap)
    )
}

/// The position after these moves, which must be one of those many.
fn played(
    rule: Rule,
    frame: Frame,
    stones: &[Point],
    counts: &[usize],
) -> Result<Position, String> {
    if !counts.contains(&stones.len()) {
        let counts: Vec<_> = counts.iter().map(usize::to_string).collect();
        let listed = match &counts[..] {
            [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
            _ => counts.concat(),
        };
        return Err(format!("this step takes {listed} stones, not {}", stones.len()));
    }
    let mut position = Position::new(rule, frame.size);
    for (number, &point) in (1..).zip(stones) {
        let taken = |_| format!("stone {number}, {}: the point is taken", frame.pair(point));
        position.play(point).map_err(taken)?;
    }
    Ok(position)
}

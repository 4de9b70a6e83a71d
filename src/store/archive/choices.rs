//! The swaps and the fifth moves offered in a game, as far as its record tells them.

use super::facts;
use crate::formats::sgf;
use crate::game::procedure::{Action, Course, Procedure, Step};
use crate::game::{Color, NodeId, Point, Record};

/// A chance to exchange colours.
pub struct SwapChoice {
    /// The number of stones on the board.
    pub after: usize,
    /// Whose choice it was, by the colour that they had once the opening was over.
    pub player: Color,
    pub is_swap: bool,
}

#[derive(Default)]
pub struct Choices {
    pub swaps: Vec<SwapChoice>,
    /// It may or may not have the move that was kept.
    pub offers: Vec<Point>,
}

impl Choices {
    pub fn of(record: &Record) -> Self {
        let mut choices = Self::of_course(record).unwrap_or_else(|| Self::of_marks(record));
        // So far each player is named by the colour held at the time.
        let mut is_exchanged = false;
        for choice in choices.swaps.iter_mut().rev() {
            is_exchanged ^= choice.is_swap;
            if is_exchanged {
                choice.player = choice.player.opponent();
            }
        }
        choices
    }

    /// Who held Black at the fifth move, by the colour that they had once the opening was over.
    pub fn black_at_fifth(&self) -> Color {
        let is_exchanged = self.swaps.iter().any(|choice| choice.after >= 5 && choice.is_swap);
        if is_exchanged { Color::White } else { Color::Black }
    }

    /// From the actions that Nacre saves with a game.
    fn of_course(record: &Record) -> Option<Self> {
        let text = record.notes(NodeId::ROOT).get(Course::PROPERTY)?;
        let whole = Course::read(text, record.rule, record.size).ok()?;
        let mut course = Course::new(whole.procedure(), record.rule, record.size).ok()?;
        let mut swaps = Vec::new();
        for &action in whole.actions() {
            if action.answers(Step::Swap) {
                let (after, is_swap) = (course.position().moves().len(), action == Action::Swap);
                swaps.push(SwapChoice { after, player: course.player()?, is_swap });
            }
            course.act(action).ok()?;
        }
        (!whole.actions().is_empty()).then(|| Self { swaps, offers: whole.offers().collect() })
    }

    /// From what RenjuNet and ShowRenju write.
    fn of_marks(record: &Record) -> Self {
        let offers = record.notes(NodeId::ROOT).values("5A");
        let offers: Vec<_> = offers.flat_map(|it| sgf::parse_point(it, record.size)).collect();
        let mut swaps = marked_swaps(record).unwrap_or_default();
        // Under Taraguchi, ten offers take the place of the last chance to swap.
        swaps.retain(|choice| choice.after < 5 || offers.is_empty());
        Self { swaps, offers }
    }
}

/// There must be a mark for each chance to swap that the opening rule gives: `R` or `+` if it was
/// taken, and `-` if not. ShowRenju names no rule, and its games are under RIF's.
fn marked_swaps(record: &Record) -> Option<Vec<SwapChoice>> {
    const LAST_CHANCE: usize = 5;
    let marks = record.notes(NodeId::ROOT).get("SW")?.trim().chars().map(|mark| match mark {
        'R' | 'r' | '+' => Some(true),
        '-' => Some(false),
        _ => None,
    });
    let marks: Vec<_> = marks.collect::<Option<_>>()?;
    let procedure: Procedure = facts::opening_rule(record).or_else(|| "rif".parse().ok())?;
    let (mut position, mut chances) = (record.start().ok()?, Vec::new());
    for (after, point) in (1..=LAST_CHANCE).zip(record.points()) {
        position.play(point).ok()?;
        let course = Course::reach(procedure, &position, Some(1), &[], &|step| step == Step::Swap);
        chances.extend(course.ok().and_then(|course| Some((after, course.player()?))));
    }
    let choice = |((after, player), &is_swap)| SwapChoice { after, player, is_swap };
    (chances.len() == marks.len()).then(|| chances.into_iter().zip(&marks).map(choice).collect())
}

//! A game that begins with an opening procedure.

use super::OrdinaryGame;
use crate::analysis::opening;
#[cfg(feature = "diagrams")]
use crate::draw::Figure;
use crate::engine::Request;
use crate::formats::sgf;
use crate::game::procedure::{self, Action as Step, Course, Step as Kind, Zone};
use crate::game::{CanonicalOpening, NodeId};
use crate::game::{Color, Point, sister};
use crate::play::game::{Action, Advice, Header, Notation, Playable, Prompt, Seat, State};
use crate::play::{EnginePlayer, Fouls};

/// Some procedures set no limit, and a larger number can still be typed.
const LISTED_COUNTS: usize = 10;
/// Fewer would leave the many candidates of a decision all but unsearched.
const LEAST_NODES: u64 = 5_000;

#[derive(Clone)]
pub struct OpeningRuleGame {
    course: Course,
    /// Has the course's stones until that is over, and then goes on alone.
    game: OrdinaryGame,
}

impl OpeningRuleGame {
    /// The game must begin with the course's stones, and have no more unless that is over.
    pub fn new(course: Course, mut game: OrdinaryGame) -> Result<Self, String> {
        let (opening, moves) = (course.position().moves(), game.position.moves());
        if !moves.starts_with(opening) || (course.player().is_some() && moves != opening) {
            return Err(format!("the moves are not those of the opening, {course}"));
        }
        game.black = seat(&course, Color::Black);
        Ok(Self { course, game })
    }

    /// The course without its last action.
    pub fn step_back(course: &Course) -> Option<Course> {
        let (position, (_, earlier)) = (course.position(), course.actions().split_last()?);
        let start = Course::new(course.procedure(), position.rule(), position.size());
        Some(start.and_then(|start| start.after(earlier)).expect("they were taken before"))
    }

    fn at(course: Course, fouls: Fouls) -> Self {
        let mut game = OrdinaryGame::new(course.position().clone(), fouls, false);
        game.black = seat(&course, Color::Black);
        Self { course, game }
    }

    /// What a bare point means now.
    fn step_at(&self, point: Point) -> Step {
        let open = self.course.steps();
        let is_open = |step: &Step| open.iter().any(|&kind| step.answers(kind));
        [Step::Keep(point), Step::Offer(point)]
            .into_iter()
            .find(is_open)
            .unwrap_or(Step::Place(point))
    }

    fn prompt(&self, player: Color) -> Prompt {
        let (course, kinds) = (&self.course, self.course.steps());
        let due = course.due();
        let task = match kinds[..] {
            _ if course.is_at_free_move() => "to move".to_owned(),
            [Kind::Swap, Kind::Place(_)] | [Kind::Place(_), Kind::Swap] => {
                "to swap or stay, or place two more stones and leave the choice of colour".into()
            }
            _ if kinds.contains(&Kind::Propose) => {
                "to propose an opening (type: propose D4), or decline".into()
            }
            [Kind::Keep] => {
                let offers: Vec<_> = course.offers().map(|offer| offer.to_string()).collect();
                format!("to keep one of the offers: {}", offers.join(" "))
            }
            _ => due.strip_prefix(&format!("{player} is ")).unwrap_or(&due).to_owned(),
        };
        let mut prompt = Prompt::new(seat(course, player), task);
        let size = course.position().size();
        for kind in kinds {
            match kind {
                Kind::Place(Zone::Anywhere) | Kind::Offer | Kind::Propose => {}
                Kind::Place(zone) => {
                    prompt.zone.extend(size.points().filter(|&point| zone.contains(size, point)));
                }
                Kind::Keep => prompt.zone.extend(course.offers()),
                _ => {
                    let legal = course.legal_actions(kind).into_iter();
                    prompt.choices.extend(legal.take(LISTED_COUNTS).map(Action::Opening));
                }
            }
        }
        prompt
    }

    fn deed(&self, step: Step, player: Color) -> String {
        match step {
            Step::Place(point) if self.course.is_at_free_move() => format!("played {point}"),
            Step::Place(point) => format!("placed {point}"),
            Step::Swap => format!("swapped, and took {}", player.opponent()),
            Step::Stay => format!("stayed {player}"),
            Step::Declare(1) => "declared 1 offer".into(),
            Step::Declare(count) => format!("declared {count} offers"),
            Step::Offer(point) => format!("offered {point}"),
            Step::Keep(point) => format!("kept {point}"),
            Step::Propose(index) => {
                let CanonicalOpening { code, name, .. } = CanonicalOpening::all()[index];
                format!("proposed {code}, {name}")
            }
            Step::Accept => "accepted the opening".into(),
            Step::Decline => "declined".into(),
        }
    }
}

fn seat(course: &Course, color: Color) -> Seat {
    usize::from(course.seat_of(color) == procedure::Seat::Second)
}

impl Playable for OpeningRuleGame {
    fn title(&self) -> String {
        format!("{}, {}", self.game.title(), self.course.procedure())
    }

    fn subtitle(&self) -> Option<String> {
        self.game.subtitle()
    }

    fn colors(&self) -> Vec<sister::Color> {
        self.game.colors()
    }

    fn state(&self) -> State {
        self.course.player().map_or_else(|| self.game.state(), |it| State::Turn(self.prompt(it)))
    }

    #[cfg(feature = "diagrams")]
    fn figure(&self) -> Figure {
        let (course, figure) = (&self.course, self.game.figure());
        match course.actions().last() {
            Some(Step::Offer(_)) => figure.marked(course.offers().map(|offer| (offer, '?'))),
            Some(&Step::Propose(index)) => {
                figure.marked(course.opening(index).into_iter().zip(1..))
            }
            _ => figure,
        }
    }

    fn moves(&self) -> Vec<String> {
        self.game.moves()
    }

    fn course(&self) -> Option<&Course> {
        Some(&self.course)
    }

    fn act(&mut self, action: Action) -> Result<String, String> {
        let Some(player) = self.course.player() else { return self.game.act(action) };
        let step = match action {
            Action::Place(point) | Action::Opening(Step::Place(point)) => self.step_at(point),
            Action::Opening(step) => step,
            Action::Pass => return Err("pass: nobody may pass during the opening".into()),
            _ => return Err(action.out_of_place(Notation::Letters)),
        };
        let course = self.course.after(&[step]).map_err(|refusal| refusal.to_string())?;
        let deed = self.deed(step, player);
        *self = Self::at(course, self.game.fouls);
        Ok(deed)
    }

    fn undo(&mut self) -> bool {
        if self.game.position.moves().len() > self.course.position().moves().len() {
            return self.game.undo();
        }
        let Some(course) = Self::step_back(&self.course) else { return false };
        *self = Self::at(course, self.game.fouls);
        true
    }

    fn think(&self, player: &mut EnginePlayer, request: &Request) -> Advice {
        if self.course.player().is_none() || self.course.is_at_free_move() {
            return self.game.think(player, request);
        }
        let nodes = player.level.limit(request).nodes.map(|nodes| nodes.max(LEAST_NODES));
        let request = request.clone().with_nodes(nodes);
        player.seed = player.seed.wrapping_add(1);
        let decision = opening::decide(&mut player.engine, &self.course, &request, player.seed);
        let chosen = decision.expect("the opening is not over").chosen;
        let actions = chosen.actions.into_iter().map(Action::Opening).collect();
        Advice { actions, score: Some(chosen.score) }
    }

    fn sgf(&self, header: &Header) -> String {
        let mut record = self.game.record(header);
        record.notes_mut(NodeId::ROOT).add(Course::PROPERTY, &self.course);
        sgf::write(&record)
    }

    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }
}

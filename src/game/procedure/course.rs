//! The state machine that every procedure runs on.

use std::fmt;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::name::room_for_offers;
use super::script::{self, Branch, Script};
use super::{Action, Mirrors, Procedure, Step, Zone};
use crate::game::CanonicalOpening;
use crate::game::{Color, MoveError, ParseError, Point, Position, Rule, Size};

/// A player, whatever colour the swaps leave them. The first begins with Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The player who began with Black.
    First,
    /// The other player.
    Second,
}

/// Why a procedure does not allow something. The course is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
#[non_exhaustive]
pub enum Refusal {
    #[error("{procedure} cannot be played on {size}: it needs {needs}")]
    Board { procedure: Procedure, needs: &'static str, size: Size },
    #[error("{action}: out of turn, as {due}")]
    OutOfTurn { action: Action, due: String },
    #[error("move {number}, {cause}")]
    Move { number: usize, cause: MoveError },
    #[error("move {number}, {point}: the stone must go {zone}")]
    Zone { number: usize, point: Point, zone: Zone },
    #[error("declare {count}: the number of offers must be from 1 to {most}")]
    Count { count: usize, most: usize },
    #[error("the offers must number {due}, not {count}")]
    Offers { count: usize, due: usize },
    #[error("offer {0}: the point is already offered")]
    Repeated(Point),
    #[error("offer {0}: it is symmetric to the offer {1}")]
    Symmetric(Point, Point),
    #[error("keep {0}: the point was not offered")]
    NotOffered(Point),
    #[error("{procedure} has no such decision after move {stones}")]
    NoDecision { procedure: Procedure, stones: usize },
    #[error("the number of offers that was declared is not given")]
    Undeclared,
    #[error("an opening has no passes and no set-up stones")]
    NotPlayed,
    #[error(transparent)]
    Text(#[from] ParseError),
}

/// One game's way through a procedure, up to and with the last move that the procedure names.
#[derive(Clone, Debug)]
pub struct Course {
    procedure: Procedure,
    pub(super) position: Position,
    pub(super) rest: Script,
    actions: Vec<Action>,
}

impl Course {
    /// The property of a record's root that holds a course, as `Display` writes it. Other
    /// programs' games have only the procedure's name there.
    pub const PROPERTY: &str = "OR";

    /// The start of a game. A board that the procedure does not fit is refused.
    pub fn new(procedure: Procedure, rule: Rule, size: Size) -> Result<Self, Refusal> {
        procedure.check(size)?;
        let position = Position::new(rule, size);
        Ok(Self { procedure, position, rest: procedure.script, actions: Vec::new() })
    }

    /// Reads a procedure's name and the actions after it, and checks each.
    pub fn read(text: &str, rule: Rule, size: Size) -> Result<Self, Refusal> {
        let text = text.trim();
        let (name, actions) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        Self::new(name.parse()?, rule, size)?.after(&Action::read_all(actions)?)
    }

    /// The opening rule.
    pub fn procedure(&self) -> Procedure {
        self.procedure
    }

    /// The stones so far, without the offers.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What has been done so far.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The colour held by the player who acts next, unless the procedure is over.
    pub fn player(&self) -> Option<Color> {
        self.branches().first().map(|branch| branch.player)
    }

    /// What that player may do: one thing, or one for each branch.
    pub fn steps(&self) -> Vec<Step> {
        self.branches().iter().map(|branch| branch.step).collect()
    }

    /// Who holds that colour now.
    pub fn seat_of(&self, color: Color) -> Seat {
        let swaps = self.actions.iter().filter(|&&action| action == Action::Swap).count();
        if (color == Color::Black) == (swaps % 2 == 0) { Seat::First } else { Seat::Second }
    }

    /// Whether all that is left is one move, as free as any other of the game.
    #[doc(hidden)]
    pub fn is_at_free_move(&self) -> bool {
        self.is_at_last_step() && self.steps() == [Step::Place(Zone::Anywhere)]
    }

    /// Whether the procedure ends with the step that is open.
    pub(crate) fn is_at_last_step(&self) -> bool {
        matches!(self.branches()[..], [Branch { script: [_], .. }])
    }

    /// Whether such a step may still come.
    #[doc(hidden)]
    pub fn awaits(&self, step: Step) -> bool {
        script::holds(self.rest, |other| other == step)
    }

    /// How many of the stones so far the procedure governed.
    pub(crate) fn governed_moves(&self) -> usize {
        let is_past = self.player().is_none() && self.procedure.ends_with_free_move();
        self.position.moves().len() - usize::from(is_past)
    }

    /// The number of offers, once it is declared.
    pub fn declared(&self) -> Option<usize> {
        self.actions.iter().find_map(|action| match action {
            Action::Declare(count) => Some(*count),
            _ => None,
        })
    }

    /// How many fifth moves Black must offer; until it is declared, the most.
    pub fn offer_count(&self) -> usize {
        self.declared().unwrap_or_else(|| self.procedure.most_offers(self.position.size()))
    }

    /// The offers that have been made, even after one was kept.
    pub fn offers(&self) -> impl Iterator<Item = Point> {
        self.actions.iter().filter(|it| it.answers(Step::Offer)).filter_map(|it| it.point())
    }

    /// Takes an action of the player whose turn it is.
    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let branch = self.branches().into_iter().find(|branch| action.answers(branch.step));
        let branch = branch.ok_or_else(|| Refusal::OutOfTurn { action, due: self.due() })?;
        self.check(action, branch.step)?;
        let stones = match (action, self.actions.last()) {
            (Action::Place(point) | Action::Keep(point), _) => vec![point],
            (Action::Accept, Some(&Action::Propose(index))) => self.opening(index).to_vec(),
            _ => Vec::new(),
        };
        for stone in stones {
            self.position.play(stone).expect("the point is free, and five stones end no game");
        }
        self.actions.push(action);
        let goes_on = branch.step == Step::Offer && self.offers().count() < self.offer_count();
        self.rest = &branch.script[usize::from(!goes_on)..];
        Ok(())
    }

    /// As [`Self::act`], and refused as well if it is the other seat's turn.
    pub(crate) fn act_as(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        if self.player().is_some_and(|player| self.seat_of(player) != seat) {
            return Err(Refusal::OutOfTurn { action, due: self.due() });
        }
        self.act(action)
    }

    /// The course with these actions added.
    pub fn after(&self, actions: &[Action]) -> Result<Self, Refusal> {
        let mut course = self.clone();
        actions.iter().try_for_each(|&action| course.act(action))?;
        Ok(course)
    }

    /// Every action that answers one of [`Self::steps`].
    pub fn legal_actions(&self, step: Step) -> Vec<Action> {
        let points = self.position.size().points();
        let mut actions: Vec<_> = match step {
            Step::Place(_) => points.map(Action::Place).collect(),
            Step::Swap => vec![Action::Stay, Action::Swap],
            Step::Declare => (1..=self.offer_count()).map(Action::Declare).collect(),
            Step::Offer => {
                let (mirrors, offers) = (Mirrors::of_board(&self.position), self.offers());
                let offers: Vec<_> = offers.collect();
                let is_new = |&point: &Point| !offers.iter().any(|&it| mirrors.pair(it, point));
                let empty = self.position.grid().empty_points();
                return empty.filter(is_new).map(Action::Offer).collect();
            }
            Step::Keep => self.offers().map(Action::Keep).collect(),
            Step::Propose => (0..CanonicalOpening::all().len()).map(Action::Propose).collect(),
            Step::Accept => vec![Action::Accept],
            Step::Decline => vec![Action::Decline],
        };
        actions.retain(|&action| self.check(action, step).is_ok());
        actions
    }

    /// Any branch, and then any legal action of it.
    pub(crate) fn random_action(&self, random: &mut impl Rng) -> Option<Action> {
        self.legal_actions(*self.steps().choose(random)?).choose(random).copied()
    }

    /// Who is to do what, as in "white is to swap or stay".
    pub fn due(&self) -> String {
        let Some(player) = self.player() else { return "the opening is over".to_owned() };
        let (number, count) = (self.position.moves().len() + 1, self.offer_count());
        let task = |step| match step {
            Step::Place(zone) => format!("place move {number} {zone}"),
            Step::Swap => "swap or stay".to_owned(),
            Step::Declare => format!("declare from 1 to {count} offers"),
            Step::Offer => format!("offer fifth move {} of {count}", self.offers().count() + 1),
            Step::Keep => "keep one of the offers".to_owned(),
            Step::Propose => "propose an opening".to_owned(),
            Step::Accept => "accept the proposed opening".to_owned(),
            Step::Decline => "decline".to_owned(),
        };
        let tasks: Vec<_> = self.steps().into_iter().map(task).collect();
        format!("{player} is to {}", tasks.join(", or "))
    }

    /// One of the 26 openings, around this board's centre.
    #[doc(hidden)]
    pub fn opening(&self, index: usize) -> [Point; 3] {
        let shift = (self.position.size().width() - Size::default().width()) / 2;
        CanonicalOpening::all()[index].moves.map(|point| point.step((1, 1), shift))
    }

    pub(super) fn branches(&self) -> Vec<Branch> {
        script::branches(self.rest)
    }

    fn check(&self, action: Action, step: Step) -> Result<(), Refusal> {
        let (size, number) = (self.position.size(), self.position.moves().len() + 1);
        let offered = |point| self.offers().any(|offer| offer == point);
        match (action, action.point(), step) {
            (_, Some(point), _) if !size.contains(point) => {
                Err(Refusal::Move { number, cause: MoveError::OffBoard(point) })
            }
            (_, Some(point), _) if !self.position.grid().is_empty(point) => {
                Err(Refusal::Move { number, cause: MoveError::Taken(point) })
            }
            (_, Some(point), Step::Place(zone)) if !zone.contains(size, point) => {
                Err(Refusal::Zone { number, point, zone })
            }
            (Action::Declare(count), ..) if !(1..=self.offer_count()).contains(&count) => {
                Err(Refusal::Count { count, most: self.offer_count() })
            }
            (Action::Offer(point), ..) if offered(point) => Err(Refusal::Repeated(point)),
            (Action::Offer(point), ..) => {
                let mirrors = Mirrors::of_board(&self.position);
                let twin = self.offers().find(|&offer| mirrors.pair(offer, point));
                twin.map_or(Ok(()), |twin| Err(Refusal::Symmetric(point, twin)))
            }
            (Action::Keep(point), ..) if !offered(point) => Err(Refusal::NotOffered(point)),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.procedure, Action::write_all(&self.actions)).trim_end())
    }
}

/// The largest central square that a procedure names.
const SMALLEST_SIDE: i32 = 9;

impl Procedure {
    /// Refuses a board on which it cannot be played.
    pub fn check(self, size: Size) -> Result<(), Refusal> {
        let has_zones = script::holds(self.script, |step| step == Step::Place(Zone::Within(1)));
        let needs = if self.is_renju && (size.width() != size.height() || size.width() % 2 == 0) {
            "a square board with a middle point"
        } else if has_zones && size.width().min(size.height()) < SMALLEST_SIDE {
            "a board of 9x9 or more"
        } else if self.most_offers(size) > room_for_offers(size) {
            "more different fifth moves than there may be"
        } else {
            return Ok(());
        };
        Err(Refusal::Board { procedure: self, needs, size })
    }
}

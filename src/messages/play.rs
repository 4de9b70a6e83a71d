//! A game against Nacre. The page keeps it as the SGF that `nacre play` saves, and sends that with
//! each command.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Answer, Context, Result, json, millis};
use super::game::Header;
use super::line::Line;
use crate::analysis::Level;
use crate::engine::{Engine, Request, sisters};
use crate::formats::{self, ReadOptions};
use crate::game::procedure::{self, Course, Step, Zone};
use crate::game::{CanonicalOpening, NodeId, Position, Record};
use crate::play::{
    Action, Advice, Arbiter, EnginePlayer, GAME_OVER, Notation, OpeningRuleGame, OrdinaryGame,
    Playable, Stop, Terms,
};

#[derive(Deserialize)]
pub struct Begin {
    line: Line,
    /// Whether a person has the seat that begins with Black, and the other.
    people: [bool; 2],
    level: u8,
    /// As `--clock` takes it.
    clock: Option<String>,
    opening_rule: Option<String>,
}

impl Begin {
    pub fn answer(&self) -> Answer {
        let position = self.line.position()?;
        let course = match &self.opening_rule {
            Some(name) => Some(Course::new(name.parse()?, position.rule(), position.size())?),
            None => None,
        };
        let mut terms = Terms::new(self.people.to_vec());
        terms.level = self.level.to_string().parse()?;
        terms.clock = self.clock.as_deref().map(str::parse).transpose()?;
        report(&arbiter(position, course, terms)?, &[], &[])
    }
}

#[derive(Deserialize)]
pub struct Play {
    saved: String,
    /// The time that has passed in the present turn since `saved` was written.
    spent_ms: u32,
    seed: u32,
    command: Command,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Command {
    /// Only looks at the clock.
    Look,
    /// A person's point, `pass`, or step of the opening.
    Act(String),
    /// Nacre takes its turn.
    Think,
    Hint,
    Undo,
    Draw,
    Resign,
}

impl Play {
    pub fn answer(&self, context: &Context) -> Answer {
        let arbiter = &mut resume(&self.saved)?;
        arbiter.resume_turn(millis(self.spent_ms));
        if let Some(seat) = arbiter.out_of_time() {
            arbiter.stop(Stop::OutOfTime(seat));
            return report(arbiter, &[], &[]);
        }
        let (mut done, mut hint) = (Vec::new(), Vec::new());
        let actor = arbiter.actor().ok_or(GAME_OVER);
        let is_persons_turn = actor.is_ok_and(|seat| arbiter.is_person(seat));
        match &self.command {
            Command::Look => {}
            Command::Undo => arbiter.undo()?,
            Command::Resign => {
                let seat = if is_persons_turn { actor? } else { 1 - actor? };
                arbiter.stop(Stop::Resigned(seat));
            }
            Command::Think if !is_persons_turn => {
                let request = Request::default().with_clock(arbiter.engine_clock(actor?));
                done = self.think(arbiter, arbiter.terms().level, request, context).actions;
                arbiter.act(&done)?;
            }
            Command::Think => return Err("it is not Nacre's turn".into()),
            _ if !is_persons_turn => {
                return Err(actor.err().unwrap_or("it is Nacre's turn").into());
            }
            Command::Act(words) => {
                done = actions(words)?;
                arbiter.act(&done)?;
            }
            Command::Hint => hint = self.advise(arbiter, context).actions,
            Command::Draw => {
                if arbiter.people().count() == 2 || self.advise(arbiter, context).merits_draw() {
                    arbiter.stop(Stop::Agreed);
                }
            }
        }
        report(arbiter, &done, &hint)
    }

    fn advise(&self, arbiter: &Arbiter, context: &Context) -> Advice {
        self.think(arbiter, Level::FULL, arbiter.advice_request(), context)
    }

    /// With an engine of its own, so that a level learns nothing from analysis or hints.
    fn think(
        &self,
        arbiter: &Arbiter,
        level: Level,
        request: Request,
        context: &Context,
    ) -> Advice {
        let engine = if level == Level::FULL { context.options.engine() } else { Engine::new() };
        let mut player = EnginePlayer::new(engine, sisters::Engine::new(), level, self.seed.into());
        arbiter.game().think(&mut player, &request.with_control(context.control.clone()))
    }
}

fn actions(words: &str) -> Result<Vec<Action>> {
    let action = |step| match step {
        procedure::Action::Place(point) => Action::Place(point),
        step => Action::Opening(step),
    };
    Ok(match words {
        "pass" => vec![Action::Pass],
        _ => procedure::Action::read_all(words)?.into_iter().map(action).collect(),
    })
}

fn arbiter(position: Position, course: Option<Course>, terms: Terms) -> Result<Arbiter> {
    if !terms.fit(2) {
        return Err("the game is not for two players".into());
    }
    let game = OrdinaryGame::new(position, terms.fouls, true);
    let game: Box<dyn Playable> = match course {
        Some(course) => Box::new(OpeningRuleGame::new(course, game)?),
        None => Box::new(game),
    };
    Ok(Arbiter::new(game, terms))
}

fn read(saved: &str) -> Result<Record> {
    let mut file = formats::read(saved.as_bytes(), "".as_ref(), &ReadOptions::default())?;
    Ok(file.games.swap_remove(0)?)
}

fn resume(saved: &str) -> Result<Arbiter> {
    let record = read(saved)?;
    let notes = record.notes(NodeId::ROOT);
    let terms = notes.get(Terms::PROPERTY).ok_or("the game was not begun here")?.parse()?;
    let course = notes.get(Course::PROPERTY).map(|it| Course::read(it, record.rule, record.size));
    arbiter(record.position()?, course.transpose()?, terms)
}

/// The game as it now stands, with what was just done or advised.
fn report(arbiter: &Arbiter, done: &[Action], hint: &[Action]) -> Answer {
    let saved = arbiter.sgf();
    let record = read(&saved)?;
    let words = |all: &[Action]| Vec::from_iter(all.iter().map(|it| it.word(Notation::Letters)));
    let seat = |seat: usize| {
        json!({
            "color": arbiter.game().colors()[seat].to_string(),
            "is_person": arbiter.is_person(seat),
            "left_ms": arbiter.left(seat).as_ref().map(Duration::as_millis),
        })
    };
    let is_open = |course: &&Course| {
        arbiter.actor().is_some() && course.player().is_some() && !course.is_at_free_move()
    };
    json(&json!({
        "line": Line::of(&record),
        "header": Header::of(&record),
        "properties": record.notes(NodeId::ROOT).properties,
        "level": arbiter.terms().level.to_string(),
        "seats": Vec::from_iter(arbiter.seats().map(seat)),
        "actor": arbiter.actor(),
        "opening": arbiter.game().course().filter(is_open).map(opening),
        "done": words(done),
        "hint": words(hint),
        "saved": saved,
    }))
}

/// The steps that are open, each with the points or the words that take it.
fn opening(course: &Course) -> Value {
    let step = |step: Step| {
        let (name, side) = match step {
            Step::Place(Zone::Anywhere) => ("place", None),
            Step::Place(Zone::Within(side)) => ("within", Some(side)),
            Step::Place(Zone::Outside(side)) => ("outside", Some(side)),
            Step::Swap => ("swap", None),
            Step::Declare => ("declare", None),
            Step::Offer => ("offer", None),
            Step::Keep => ("keep", None),
            Step::Propose => ("propose", None),
            Step::Accept => ("accept", None),
            Step::Decline => ("decline", None),
        };
        let legal = course.legal_actions(step);
        let words = legal.iter().filter(|it| it.point().is_none()).map(ToString::to_string);
        let points = Vec::from_iter(legal.iter().filter_map(|it| it.point()));
        json!({ "name": name, "side": side, "points": points, "words": Vec::from_iter(words) })
    };
    let proposal = match course.actions().last() {
        Some(&procedure::Action::Propose(index)) => {
            json!({ "opening": CanonicalOpening::all()[index], "moves": course.opening(index) })
        }
        _ => Value::Null,
    };
    json!({
        "rule": course.procedure().to_string(),
        "steps": Vec::from_iter(course.steps().into_iter().map(step)),
        "offers": Vec::from_iter(course.offers()),
        "offer_count": course.offer_count(),
        "declared": course.declared(),
        "proposal": proposal,
    })
}

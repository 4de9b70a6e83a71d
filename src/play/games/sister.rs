//! Red stones, three players, Connect6 and the unbounded board.

#[cfg(feature = "diagrams")]
use crate::draw::Figure;
use crate::engine::Request;
use crate::formats::sister as format;
use crate::game::Point;
use crate::game::sister::{self, Color, Due, Position, Turn};
use crate::play::game::{Action, Advice, Ending, Header, Notation, Playable, Prompt, State};
use crate::play::{EnginePlayer, Terms};

#[derive(Clone)]
pub struct SisterGame {
    position: Position,
    /// The mover has announced a red stone. Asking after every move would be tiresome.
    wants_red: bool,
}

impl SisterGame {
    pub fn new(position: Position) -> Self {
        Self { position, wants_red: false }
    }

    /// Whether the mover could choose to add a red stone to a turn that is not yet begun.
    fn may_want_red(&self) -> bool {
        let position = &self.position;
        position.game() == sister::Game::RedAdvanced
            && position.red_holder() == Some(position.to_move())
            && position.due() == Due::Stone
    }

    fn place(&mut self, point: Point) -> Result<String, sister::Refusal> {
        let is_red = matches!(self.position.due(), Due::Red | Due::RedOrEnd);
        self.position.place(point)?;
        if !std::mem::take(&mut self.wants_red) && self.position.due() == Due::RedOrEnd {
            self.position.end_turn()?;
        }
        let verb = if is_red { "put a red stone on" } else { "played" };
        Ok(format!("{verb} {}", self.notation().write(point)))
    }

    fn play_pair(&mut self, stone: Point, second: Point) -> Result<String, sister::Refusal> {
        self.position.play(Turn { stone, second: Some(second) })?;
        self.wants_red = false;
        let link = if self.position.game().has_reds() { "with a red stone on" } else { "and" };
        Ok(format!("played {stone} {link} {second}"))
    }

    fn prompt(&self) -> Prompt {
        let position = &self.position;
        let is_pair = position.game() == sister::Game::Connect6 && position.stones().len() > 0;
        let (task, choice) = match position.due() {
            Due::Stone if self.wants_red => {
                ("to move, and then place a red stone", Some(Action::NoRed))
            }
            Due::Stone if self.may_want_red() => {
                ("to move, with a red stone in hand", Some(Action::Red))
            }
            Due::Stone if is_pair => ("to place two stones", None),
            Due::Stone => ("to move", None),
            Due::SecondStone => ("to place the second stone", None),
            Due::Red => ("to place the red stone", None),
            Due::RedOrEnd => ("to place a red stone", Some(Action::NoRed)),
        };
        let mut prompt = Prompt::new(position.to_move() as usize, task);
        prompt.choices.extend(choice);
        if let Some(duty) = position.duty() {
            prompt.task = format!("{task}: {duty}");
            prompt.zone = duty.points;
        }
        prompt
    }
}

impl Playable for SisterGame {
    fn title(&self) -> String {
        self.position.rules().to_string()
    }

    fn subtitle(&self) -> Option<String> {
        let (left, holder) = (self.position.reds_left(), self.position.red_holder()?);
        Some(match self.position.game() {
            sister::Game::RedBasic => "White adds a red stone to move 6".into(),
            _ => format!("Red stones: {left} left, {holder} next"),
        })
    }

    fn colors(&self) -> Vec<Color> {
        self.position.game().seats().to_vec()
    }

    fn state(&self) -> State {
        let Some(outcome) = self.position.outcome() else {
            if self.position.stones().len() < format::MAX_STONES {
                return State::Turn(self.prompt());
            }
            let reason = "a saved game holds no more stones".into();
            return State::Over(Ending { winner: None, reason });
        };
        let reason = match (outcome.winner(), self.position.game().run()) {
            (None, _) => "the board is full",
            (Some(_), 5) => "five in a row",
            (Some(_), _) => "six in a row",
        };
        let winner = outcome.winner().map(|color| color as usize);
        State::Over(Ending { winner, reason: reason.into() })
    }

    #[cfg(feature = "diagrams")]
    fn figure(&self) -> Figure {
        // The screen has a view of its own, which may lie anywhere on the unbounded board.
        let mut figure = Figure::from(&self.position);
        figure.stones =
            self.position.stones().map(|(point, color)| (point, color.into())).collect();
        figure
    }

    fn moves(&self) -> Vec<String> {
        let written = |turn: &Turn| self.position.game().write_moves(&[*turn]).join(" ");
        self.position.turns().iter().map(written).collect()
    }

    fn rounds(&self) -> Option<usize> {
        (self.position.game() == sister::Game::ThreePlayer).then_some(Color::ALL.len())
    }

    fn notation(&self) -> Notation {
        if self.position.rules().size().is_some() { Notation::Letters } else { Notation::Numbers }
    }

    fn act(&mut self, action: Action) -> Result<String, String> {
        let done = match action {
            Action::Place(point) => self.place(point),
            Action::Pair(stone, second) => self.play_pair(stone, second),
            Action::Red if self.may_want_red() => {
                self.wants_red = true;
                Ok("took up a red stone".into())
            }
            Action::NoRed if self.wants_red || self.position.begun().is_some() => {
                self.wants_red = false;
                self.position.end_turn().map(|()| "kept the red stone for later".into())
            }
            Action::Pass => return Err("pass: this game has no passes".into()),
            _ => return Err(action.out_of_place(self.notation())),
        };
        done.map_err(|refusal| refusal.to_string())
    }

    fn undo(&mut self) -> bool {
        std::mem::take(&mut self.wants_red) || self.position.undo().is_some()
    }

    fn think(&self, player: &mut EnginePlayer, request: &Request) -> Advice {
        let lines = player.sister.think(&self.position, &player.level.limit(request), |_| {}).lines;
        let line = player.handicap.choose(lines, |line| line.score).expect("the game is not over");
        let Turn { stone, second } = line.turns[0];
        let actions = match (self.position.begun(), second) {
            (Some(_), Some(second)) => vec![Action::Place(second)],
            (Some(_), None) => vec![Action::NoRed],
            (None, Some(second)) => vec![Action::Pair(stone, second)],
            (None, None) => vec![Action::Place(stone)],
        };
        Advice { actions, score: Some(line.score) }
    }

    fn sgf(&self, header: &Header) -> String {
        let mut facts = format::Header::default();
        (facts.names, facts.result) = (header.names.clone(), header.result);
        facts.extra.push((Terms::PROPERTY.to_owned(), header.terms.clone()));
        format::write_sgf(&self.position, &facts)
    }

    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }
}

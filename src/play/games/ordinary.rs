//! Gomoku, renju and caro.

#[cfg(feature = "diagrams")]
use crate::draw::Figure;
use crate::engine::{Request, Score};
use crate::formats::sgf;
use crate::game::{ByColor, Color, Foul, Move, Outcome, Position};
use crate::game::{CanonicalOpening, NodeId, Record, sister};
use crate::play::game::{Action, Advice, Ending, Header, Notation, Playable, Prompt, Seat, State};
use crate::play::{EnginePlayer, Fouls, Terms};

#[derive(Clone)]
pub struct OrdinaryGame {
    pub(super) position: Position,
    pub(super) fouls: Fouls,
    /// The last move was a foul, and the game has ended by it.
    claimed: bool,
    /// The seat that has Black.
    pub(super) black: Seat,
}

impl OrdinaryGame {
    /// `decided` says that a foul on the last move, if there is one, has been claimed.
    pub fn new(position: Position, fouls: Fouls, decided: bool) -> Self {
        let mut game = Self { position, fouls, claimed: false, black: 0 };
        game.claimed = game.open_foul().is_some() && (decided || fouls == Fouls::Refuse);
        game
    }

    fn seat(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { 1 - self.black }
    }

    /// The foul that White could claim now.
    fn open_foul(&self) -> Option<Foul> {
        match self.position.outcome() {
            Some(Outcome::Foul(foul)) if !self.claimed => Some(foul),
            _ => None,
        }
    }

    /// Whether White may make a claim, be it right or wrong.
    fn may_claim(&self) -> bool {
        let position = &self.position;
        self.fouls == Fouls::Claim
            && position.rule().has_fouls(position.to_move().opponent())
            && matches!(position.moves().last(), Some(Move::Place(_)))
    }

    fn claim(&mut self) -> Result<String, String> {
        match (self.open_foul(), self.position.moves().last()) {
            (Some(_), Some(last)) => {
                self.claimed = true;
                Ok(format!("claimed the foul at {last}"))
            }
            (None, Some(last)) if self.may_claim() => Err(format!("claim: {last} is not a foul")),
            _ => Err("claim: there is no foul to claim".into()),
        }
    }

    fn play(&mut self, played: Move) -> Result<String, String> {
        let mut position = self.position.clone();
        let lapsed = position.lapse_foul().zip(position.moves().last().copied());
        // A foul that filled the board leaves White nothing to do but claim or pass.
        if position.outcome().is_none() || played != Move::Pass {
            position.play(played).map_err(|cause| cause.to_string())?;
        }
        if let (Some(Outcome::Foul(foul)), Fouls::Refuse) = (position.outcome(), self.fouls) {
            return Err(format!("{played}: the point is forbidden to black ({foul})"));
        }
        self.position = position;
        let deed = played.point().map_or("passed".into(), |point| format!("played {point}"));
        Ok(match lapsed {
            Some((foul, last)) => format!("{deed}, so the foul at {last} ({foul}) lapsed"),
            None => deed,
        })
    }

    pub(super) fn record(&self, header: &Header) -> Record {
        let mut record = Record::from_position(&self.position);
        record.players = ByColor::from_fn(|color| header.names[self.seat(color)].clone());
        record.result = header.result;
        record.notes_mut(NodeId::ROOT).add(Terms::PROPERTY, &header.terms);
        record
    }
}

impl Playable for OrdinaryGame {
    fn title(&self) -> String {
        format!("{}, {}", self.position.rule(), self.position.size())
    }

    fn subtitle(&self) -> Option<String> {
        let opening = CanonicalOpening::of(&self.position)?;
        Some(format!("Opening {}, {}", opening.code, opening.name))
    }

    fn colors(&self) -> Vec<sister::Color> {
        let mut colors = vec![sister::Color::Black, sister::Color::White];
        colors.rotate_left(self.black);
        colors
    }

    fn state(&self) -> State {
        let position = &self.position;
        let Some(outcome) = position.outcome().filter(|_| self.open_foul().is_none()) else {
            let choices = self.may_claim().then_some(Action::Claim).into_iter().collect();
            let seat = self.seat(position.to_move());
            return State::Turn(Prompt { choices, ..Prompt::new(seat, "to move") });
        };
        let reason = match outcome {
            Outcome::Five(_) => "five in a row".into(),
            Outcome::Foul(foul) => format!("black played a foul ({foul})"),
            Outcome::Draw if position.grid().empty_points().next().is_none() => {
                "the board is full".into()
            }
            _ => "both players passed".into(),
        };
        State::Over(Ending { winner: outcome.winner().map(|color| self.seat(color)), reason })
    }

    #[cfg(feature = "diagrams")]
    fn figure(&self) -> Figure {
        let mut figure = Figure::new(&self.position);
        // Seeing them is then the players' own task.
        if self.fouls == Fouls::Claim {
            figure.fouls.clear();
        }
        figure
    }

    fn moves(&self) -> Vec<String> {
        self.position.moves().iter().map(Move::to_string).collect()
    }

    fn act(&mut self, action: Action) -> Result<String, String> {
        match action {
            Action::Place(point) => self.play(point.into()),
            Action::Pass => self.play(Move::Pass),
            Action::Claim => self.claim(),
            _ => Err(action.out_of_place(Notation::Letters)),
        }
    }

    fn undo(&mut self) -> bool {
        if std::mem::take(&mut self.claimed) && self.fouls == Fouls::Claim {
            return true;
        }
        if self.position.undo().is_none() {
            return false;
        }
        // If the move before was a foul that lapsed, playing it anew opens it to a claim again.
        if self.fouls == Fouls::Claim
            && let Some(last) = self.position.undo()
        {
            self.position.play(last).expect("it was played here before");
        }
        true
    }

    fn think(&self, player: &mut EnginePlayer, request: &Request) -> Advice {
        if self.open_foul().is_some() {
            return Advice { actions: vec![Action::Claim], score: Some(Score::win_in(1)) };
        }
        let position = &self.position;
        let analysis = player.think(position, request);
        let has_fouls = position.rule().has_fouls(position.to_move());
        let best = analysis.best().filter(|&best| !has_fouls || position.foul_at(best).is_none());
        Advice {
            actions: vec![best.map_or(Action::Pass, Action::Place)],
            score: analysis.lines.first().map(|line| line.score),
        }
    }

    fn sgf(&self, header: &Header) -> String {
        sgf::write(&self.record(header))
    }

    fn duplicate(&self) -> Box<dyn Playable> {
        Box::new(self.clone())
    }
}

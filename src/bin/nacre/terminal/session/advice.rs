//! What the engine is asked on a person's turn: for a hint, or whether it takes a draw.

use super::Session;
use crate::terminal::engine_thread::Purpose;
use nacre::play::{Advice, Stop};

impl Session {
    pub(super) fn offer_draw(&mut self) -> Result<(), String> {
        let seat = self.acting_person()?;
        self.news(format!("{} offered a draw", self.arbiter.full_name(seat)));
        if self.arbiter.people().count() < self.arbiter.seats().len() {
            return self.consult(Purpose::Draw);
        }
        self.ask_people();
        Ok(())
    }

    pub(super) fn answer_draw(&mut self, advice: &Advice) {
        if advice.merits_draw() {
            self.news("Nacre accepted the draw");
            self.ask_people();
        } else {
            self.news("Nacre declined the draw");
        }
    }

    fn ask_people(&mut self) {
        let offerer = self.arbiter.actor();
        self.undecided = self.arbiter.people().filter(|&seat| Some(seat) != offerer).collect();
        self.settle_draw();
    }

    pub(super) fn accept_draw(&mut self) {
        let seat = self.undecided.remove(0);
        self.news(format!("{} accepted the draw", self.arbiter.full_name(seat)));
        self.settle_draw();
    }

    fn settle_draw(&mut self) {
        if self.undecided.is_empty() {
            self.stop(Stop::Agreed);
        }
    }

    pub(super) fn give_hint(&mut self, Advice { actions, score }: &Advice) {
        let notation = self.arbiter.game().notation();
        let words: Vec<_> = actions.iter().map(|action| action.word(notation)).collect();
        let words = words.join(" ").replace(" offer ", " ");
        let outlook = match score.map(|score| (score.mate(), score.win_rate())) {
            Some((Some(1..), _)) => ", which wins by force".into(),
            Some((Some(_), _)) => ", though best play beats every move".into(),
            Some((None, rate)) => format!(", for a win rate of {:.0}%", 100.0 * rate),
            None => String::new(),
        };
        self.hint = actions.iter().flat_map(|action| action.points()).collect();
        let origin =
            if self.engine_thread.used_book(Purpose::Hint) { " (from the book)" } else { "" };
        self.news(format!("Hint: {words}{outlook}{origin}"));
    }

    pub(super) fn consult(&mut self, purpose: Purpose) -> Result<(), String> {
        self.acting_person()?;
        self.engine_thread.think(purpose, self.arbiter.game(), self.arbiter.advice_request());
        Ok(())
    }
}

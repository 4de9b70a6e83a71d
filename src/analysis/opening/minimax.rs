//! Minimax over the steps of a procedure. A player who may swap gets the better colour, so whoever
//! acts before a swap does best to leave the game level.

use super::analyst::{Analyst, Budget};
use super::{Choice, placements, table};
use crate::engine::Score;
use crate::game::procedure::{Action, Course, Step, Zone};
use crate::game::{Color, Point};

impl Analyst<'_> {
    /// The choices of the player to act. Stones that come before a swap are tried out only if
    /// `may_place`; further on, they are taken to level the game.
    pub fn weigh(&mut self, course: &Course, budget: Budget, may_place: bool) -> Vec<Choice> {
        let steps = course.steps();
        let mut choices = Vec::new();
        for (index, &step) in steps.iter().enumerate() {
            let budget = self.part(budget, steps.len() - index);
            choices.extend(self.weigh_step(&course.narrowed(step), step, budget, may_place));
        }
        choices
    }

    /// What these actions are worth to the player who takes them. The same player's declaration,
    /// if one follows, is added to them.
    pub fn try_out(&mut self, course: &Course, actions: &[Action], budget: Budget) -> Vec<Choice> {
        let player = course.player().expect("the procedure goes on");
        let mut next = after(course, actions);
        if next.steps() == [Step::Declare] {
            let joined = |it: Choice| Choice { actions: [actions, &it.actions].concat(), ..it };
            return self.weigh(&next, budget, false).into_iter().map(joined).collect();
        }
        // Only a proposal that is accepted makes a difference.
        if let [Action::Propose(_)] = actions {
            next = after(&next, &[Action::Accept]);
        }
        vec![Choice { actions: actions.to_vec(), score: self.worth(&next, player, budget, false) }]
    }

    /// The score of whoever holds that colour now.
    fn worth(&mut self, course: &Course, color: Color, budget: Budget, may_place: bool) -> Score {
        let player = course.player().expect("a procedure's last move is searched, not tried out");
        let choices = self.weigh(course, budget, may_place);
        let best = choices.iter().map(|choice| choice.score).max().unwrap_or(Score::DRAW);
        if player == color { best } else { -best }
    }

    fn weigh_step(
        &mut self,
        course: &Course,
        step: Step,
        budget: Budget,
        may_place: bool,
    ) -> Vec<Choice> {
        let single = |action, score| Choice { actions: vec![action], score };
        match step {
            Step::Place(zone) => self.weigh_stones(course, zone, budget, may_place),
            Step::Swap => {
                let player = course.player().expect("it has a step");
                let score = self.worth(&after(course, &[Action::Stay]), player, budget, may_place);
                vec![single(Action::Stay, score), single(Action::Swap, -score)]
            }
            // The largest number goes first, as its searches answer for all the others.
            Step::Declare => (1..=course.offer_count().min(table::FIFTHS))
                .rev()
                .flat_map(|count| self.try_out(course, &[Action::Declare(count)], budget))
                .collect(),
            Step::Offer => self.weigh_offers(course, budget),
            Step::Keep => {
                let offers: Vec<_> = course.offers().collect();
                let ranking = self.search(course.position(), &offers, offers.len(), budget);
                ranking.into_iter().map(|(it, score)| single(Action::Keep(it), -score)).collect()
            }
            Step::Propose => {
                let proposals = course.legal_actions(step).into_iter().map(|it| vec![it]);
                self.race(course, proposals.collect(), budget)
            }
            Step::Accept => self.try_out(course, &[Action::Accept], budget),
            // Without an agreement there is a swap.
            Step::Decline => vec![single(Action::Decline, Score::DRAW)],
        }
    }

    fn weigh_stones(
        &mut self,
        course: &Course,
        zone: Zone,
        budget: Budget,
        may_place: bool,
    ) -> Vec<Choice> {
        let position = course.position();
        if course.is_at_last_step() {
            let allowed = placements::points(position, zone).filter(|_| zone != Zone::Anywhere);
            let ranking = self.search(position, &allowed.collect::<Vec<_>>(), 1, budget);
            if position.moves().len() == self.stones {
                self.best_move = ranking.first().map(|&(point, _)| point);
            }
            let choice = |(point, score)| Choice { actions: vec![Action::Place(point)], score };
            return ranking.into_iter().map(choice).collect();
        }
        if !may_place && course.awaits(Step::Swap) {
            return self.level_game(course, budget).into_iter().collect();
        }
        if position.moves().len() == 3 && course.awaits(Step::Offer) {
            let fourths = self.fourths(position, budget);
            let mut choices = Vec::new();
            for (index, &fourth) in fourths.iter().enumerate() {
                let budget = self.part(budget, fourths.len() - index);
                choices.extend(self.try_out(course, &[Action::Place(fourth)], budget));
            }
            return choices;
        }
        let candidates = placements::candidates(course, &mut self.random);
        self.race(course, candidates, budget)
    }

    /// Stones can always level the game, unless only move 5 is left and the best one falls short.
    fn level_game(&mut self, course: &Course, budget: Budget) -> Option<Choice> {
        let position = Some(course.position()).filter(|it| it.moves().len() == 4)?;
        // As many as Taraguchi's other branch will ask for.
        let &(point, score) = self.fifths(position, course.offer_count().max(1), budget).first()?;
        Some(Choice { actions: vec![Action::Place(point)], score: score.min(Score::DRAW) })
    }

    /// The best offers, and the same with the runner-up in place of the last. White keeps the
    /// worst.
    fn weigh_offers(&mut self, course: &Course, budget: Budget) -> Vec<Choice> {
        let (made, count) = (course.offers().count(), course.offer_count());
        let mut ranking = self.fifths(course.position(), count, budget);
        if made > 0 || ranking.len() < count {
            complete(&mut ranking, course);
        }
        let (sure, last) = ranking.split_at(count - made - 1);
        let choice = |last: &(Point, Score)| Choice {
            actions: sure.iter().chain([last]).map(|&(point, _)| Action::Offer(point)).collect(),
            score: last.1,
        };
        last.iter().take(2).map(choice).collect()
    }
}

/// Fits a ranking to offers that were begun by hand, or that are too many for the strict test of
/// symmetry: any legal points make up the number.
fn complete(ranking: &mut Vec<(Point, Score)>, course: &Course) {
    let worst = ranking.last().map_or(Score::DRAW, |&(_, score)| score);
    let others = course.position().size().points().map(|point| (point, worst));
    let mut course = course.clone();
    let fits = |&(point, _): &(Point, Score)| course.act(Action::Offer(point)).is_ok();
    *ranking = ranking.iter().copied().chain(others).filter(fits).collect();
}

fn after(course: &Course, actions: &[Action]) -> Course {
    course.after(actions).expect("only legal actions are weighed")
}

//! The main fourth moves of an opening, and the best fifth moves after one.

use super::analyst::{Analyst, Budget};
use super::placements;
use super::table::{FIFTHS, FOURTHS, Ranking};
use crate::game::procedure::{Mirrors, Zone};
use crate::game::{Point, Position};

/// Every procedure allows a fourth move here.
const FOURTH_ZONE: Zone = Zone::Within(7);
/// A fourth move is main if it is among White's best against one of these numbers of offers.
const OFFER_COUNTS: [usize; 4] = [1, 2, 5, 10];
/// Fifth moves are sought this near a stone, unless very many are wanted.
const FIFTH_REACH: i32 = 3;

impl Analyst<'_> {
    /// White's main moves after three stones, and the best of those with known values.
    pub fn fourths(&mut self, position: &Position, budget: Budget) -> Vec<Point> {
        let mut known = self.look_up(position, FOURTHS, budget).moves;
        known.retain(|&(point, _)| FOURTH_ZONE.contains(position.size(), point));
        let mirrors = Mirrors::of_board(position);
        let known = mirrors.distinct(known, |it| it.0).into_iter().take(FOURTHS).map(|it| it.0);
        mirrors.distinct(self.main_fourths(position, budget).into_iter().chain(known), |&it| it)
    }

    /// Finding them takes up to a third of the budget.
    fn main_fourths(&mut self, position: &Position, budget: Budget) -> Vec<Point> {
        let ready = self.table.and_then(|table| table.fourths(position));
        self.used_table |= ready.is_some();
        if let Some(fourths) = ready.or_else(|| self.known_fourths.get(position.moves()).cloned()) {
            return fourths;
        }
        let budget = self.part(budget, 3);
        let mut points: Vec<_> = placements::points(position, FOURTH_ZONE).collect();
        // The nearest go first, in case there is no time for all.
        points.sort_by_key(|&point| (1..).find(|&it| placements::is_near(position, point, it)));
        let points = Mirrors::of_board(position).distinct(points, |&it| it);
        let mut rest = Vec::new();
        for (index, &point) in points.iter().enumerate() {
            let mut next = position.clone();
            next.play(point).expect("the point is empty");
            let part = self.part(budget, points.len() - index);
            rest.push((point, self.search_fifths(&next, OFFER_COUNTS[3], part)));
            if rest.len() >= FOURTHS && self.is_spent(budget) {
                break;
            }
        }
        let best_against = |count: &usize| {
            let kept = |&index: &usize| rest[index].1.get(count - 1).map(|&(_, score)| score);
            let best = (0..rest.len()).min_by_key(kept)?;
            Some(rest.remove(best).0)
        };
        let fourths: Vec<_> =
            OFFER_COUNTS.iter().cycle().take(FOURTHS).map_while(best_against).collect();
        self.known_fourths.insert(position.moves().to_vec(), fourths.clone());
        fourths
    }

    /// At least `count` of Black's best moves after four stones, if so many pass the strict test of
    /// symmetry.
    pub fn fifths(&mut self, position: &Position, count: usize, budget: Budget) -> Ranking {
        if let Some(ranking) = self.known_fifths.get(position.moves()) {
            return ranking.clone();
        }
        let ready = self.table.and_then(|table| table.fifths(position)).filter(|_| count <= FIFTHS);
        self.used_table |= ready.is_some();
        let ranking = match ready {
            Some(mut ready) => {
                let (known, shape) =
                    (self.look_up(position, count + 1, budget), Mirrors::of_shape(position));
                ready.retain(|&(point, _)| !known.moves.iter().any(|it| shape.pair(it.0, point)));
                shape.distinct(self.merge(ready, known), |it| it.0)
            }
            None => self.search_fifths(position, count + 1, budget),
        };
        self.known_fifths.insert(position.moves().to_vec(), ranking.clone());
        ranking
    }

    pub fn search_fifths(&mut self, position: &Position, count: usize, budget: Budget) -> Ranking {
        let (board, shape) = (Mirrors::of_board(position), Mirrors::of_shape(position));
        // Twins of the shape alone differ in their room to the edge, so both are searched.
        let lines = count * shape.order() / board.order();
        let empty = || placements::points(position, Zone::Anywhere);
        let near = empty().filter(|&point| placements::is_near(position, point, FIFTH_REACH));
        let mut points = board.distinct(near, |&it| it);
        if points.len() < 2 * lines {
            points = board.distinct(empty(), |&it| it);
        }
        let ranking = self.search(position, &points, lines, budget);
        let mut ranking = shape.distinct(ranking, |&(point, _)| point);
        ranking.truncate(count);
        ranking
    }
}

//! The stones worth trying, where a player puts down one or several in a row.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::game::CanonicalOpening;
use crate::game::procedure::{Action, Course, Mirrors, Step, Zone, distance};
use crate::game::{Point, Position};

/// A stone that may go anywhere stays this near another, so that the opening has a shape.
const NEAR: i32 = 3;
/// How many of the thousands of ways to place several stones are tried.
const SAMPLES: usize = 400;

/// Each candidate is all the stones that the player has to place. They come in a random order.
pub fn candidates(course: &Course, random: &mut impl Rng) -> Vec<Vec<Action>> {
    let placed = |points: &[Point]| points.iter().copied().map(Action::Place).collect();
    let first = sample(course, random);
    let is_canonical = course.steps() == [Step::Place(Zone::Within(1))] && first.len() == 3;
    let mut candidates: Vec<Vec<Action>> = if is_canonical {
        (0..CanonicalOpening::all().len()).map(|index| placed(&course.opening(index))).collect()
    } else if first.len() == 1 {
        let points = Mirrors::of_board(course.position()).distinct(shapely(course), |&it| it);
        points.into_iter().map(|point| placed(&[point])).collect()
    } else {
        (0..SAMPLES).map(|_| sample(course, random)).collect()
    };
    candidates.shuffle(random);
    let mut distinct = Vec::new();
    for candidate in candidates {
        if !distinct.contains(&candidate) {
            distinct.push(candidate);
        }
    }
    distinct
}

/// The empty points of a zone.
pub fn points(position: &Position, zone: Zone) -> impl Iterator<Item = Point> {
    position.grid().empty_points().filter(move |&point| zone.contains(position.size(), point))
}

/// Whether a stone lies within that distance of the point, or the board is empty.
pub fn is_near(position: &Position, point: Point, reach: i32) -> bool {
    let mut stones = position.moves().iter().filter_map(|played| played.point());
    position.moves().is_empty() || stones.any(|stone| distance(stone, point) <= reach)
}

fn sample(course: &Course, random: &mut impl Rng) -> Vec<Action> {
    let (mut next, mut actions) = (course.clone(), Vec::new());
    while next.player() == course.player()
        && let Some(&point) = shapely(&next).choose(random)
    {
        actions.push(Action::Place(point));
        next.act(Action::Place(point)).expect("the point is in the zone");
    }
    actions
}

/// The points for the next stone; none if something else is due.
fn shapely(course: &Course) -> Vec<Point> {
    let ([Step::Place(zone)], position) = (&course.steps()[..], course.position()) else {
        return Vec::new();
    };
    let is_shapely = |&point: &Point| *zone != Zone::Anywhere || is_near(position, point, NEAR);
    points(position, *zone).filter(is_shapely).collect()
}

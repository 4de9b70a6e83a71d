//! The blocking duties of the three-player game.

use std::collections::BTreeSet;
use std::fmt;

use super::stones::Stones;
use super::{Color, Game};
use crate::game::Point;
use crate::game::referee::LINES;

/// Two opponents can take two winning points, so this many win.
const FORK: usize = 3;

/// What the mover has to stop, unless the move completes a five.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duty {
    /// What is threatened.
    pub kind: DutyKind,
    /// Who has to stop it.
    pub mover: Color,
    /// Who threatens it.
    pub against: Color,
    /// The moves that meet it. Never empty.
    pub points: Vec<Point>,
}

/// In order of rank: only the first that applies binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DutyKind {
    /// The next player has a winning point.
    Four,
    /// The player after next has two or more.
    OpenFour,
    /// The next player could reach three or more with one move.
    Fork,
}

impl Duty {
    pub(super) fn of(stones: &Stones, mover: Color) -> Option<Self> {
        let next = Game::ThreePlayer.after(mover);
        let last = Game::ThreePlayer.after(next);
        let duty = |kind, against, points: Vec<Point>, least| {
            (points.len() >= least).then_some(Self { kind, mover, against, points })
        };
        duty(DutyKind::Four, next, stones.winning_points(next), 1)
            .or_else(|| duty(DutyKind::OpenFour, last, stones.winning_points(last), 2))
            .or_else(|| duty(DutyKind::Fork, next, fork_stoppers(stones, next), 1))
    }
}

/// The points that leave a player who has no winning point without a fork. There are none if there
/// is no fork to stop, or if no one stone stops them all.
fn fork_stoppers(stones: &Stones, color: Color) -> Vec<Point> {
    // A stone that makes a four is at most two steps from another of that four.
    let around =
        |stone: Point| LINES.map(|line| [-2, -1, 1, 2].map(|steps| stone.step(line, steps)));
    let near: BTreeSet<Point> = stones.of(color).flat_map(around).flatten().collect();
    let mut trial = stones.clone();
    let mut forks = Vec::new();
    for point in near.into_iter().filter(|&point| stones.is_empty(point)) {
        trial.colors.insert(point, color);
        let winning = trial.winning_ends([point], color);
        trial.colors.remove(&point);
        if winning.len() >= FORK {
            forks.push((point, winning));
        }
    }
    let stops_all = |block: &Point| {
        forks.iter().all(|(fork, winning)| {
            fork == block || winning.iter().filter(|&point| point != block).count() < FORK
        })
    };
    let involved = forks.iter().flat_map(|(fork, winning)| winning.iter().chain([fork]));
    involved.copied().filter(stops_all).collect::<BTreeSet<_>>().into_iter().collect()
}

impl fmt::Display for Duty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, mover, against, points } = self;
        let mut names = Game::ThreePlayer.write_points(points.iter().copied());
        let last = names.pop().unwrap_or_default();
        let places =
            if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) };
        let reason = match kind {
            DutyKind::Four => "moves next and could make five",
            DutyKind::OpenFour => "has more winning points than the next player can block",
            DutyKind::Fork => "moves next and could make three winning points at once",
        };
        write!(f, "{mover} must block at {places}, as {against} {reason}")
    }
}

//! Turns that are mirror images in a position get one score and one rank.

use super::Line;
use crate::game::Point;
use crate::game::sister::{Game, Position, Turn};

/// A rotation or reflection about the middle of the board, or with no edge, of the stones.
#[derive(Clone, Copy)]
struct Mirror {
    /// Twice the middle, which may lie between points.
    middle: (i64, i64),
    flips: (bool, bool),
    transposes: bool,
}

impl Mirror {
    fn all(position: &Position) -> Vec<Self> {
        let span = |part: fn(Point) -> i32| {
            let values = || position.stones().map(|(point, _)| i64::from(part(point)));
            values().min().unwrap_or(0) + values().max().unwrap_or(0)
        };
        let (middle, has_diagonals) = match position.rules().size() {
            Some(size) => {
                let middle = (i64::from(size.width() - 1), i64::from(size.height() - 1));
                (middle, middle.0 == middle.1)
            }
            None => {
                let middle = (span(Point::column), span(Point::row));
                (middle, (middle.0 + middle.1) % 2 == 0)
            }
        };
        let mirror = |bits| Self {
            middle,
            flips: (bits & 1 != 0, bits & 2 != 0),
            transposes: bits & 4 != 0,
        };
        let keeps_stones = |mirror: &Self| {
            position.begun().is_none_or(|begun| mirror.apply(begun) == begun)
                && position
                    .stones()
                    .all(|(at, color)| position.get(mirror.apply(at)) == Some(color))
        };
        (0..if has_diagonals { 8 } else { 4 }).map(mirror).filter(keeps_stones).collect()
    }

    fn apply(self, point: Point) -> Point {
        let offset =
            |at: i32, middle: i64, flips| (2 * i64::from(at) - middle) * if flips { -1 } else { 1 };
        let right = offset(point.column(), self.middle.0, self.flips.0);
        let up = offset(point.row(), self.middle.1, self.flips.1);
        let (right, up) = if self.transposes { (up, right) } else { (right, up) };
        Point::new(((self.middle.0 + right) / 2) as i32, ((self.middle.1 + up) / 2) as i32)
    }

    fn turn(self, turn: Turn) -> Turn {
        Turn { stone: self.apply(turn.stone), second: turn.second.map(|it| self.apply(it)) }
    }
}

/// Ranks lines that come best first. The best of each family stands for all its allowed images.
pub fn rank_with_images(
    position: &Position,
    lines: &[Line],
    wanted: usize,
    allows: impl Fn(Turn) -> bool,
) -> Vec<Line> {
    let is_same = |one: Turn, other: Turn| {
        let is_swapped = one.second == Some(other.stone) && other.second == Some(one.stone);
        one == other || is_swapped && position.game() == Game::Connect6
    };
    let (mirrors, mut ranked) = (Mirror::all(position), Vec::<Line>::new());
    for line in lines {
        let rank = ranked.last().map_or(1, |last| last.rank + 1);
        for mirror in &mirrors {
            let first = mirror.turn(line.turns[0]);
            if allows(first) && !ranked.iter().any(|it| is_same(it.turns[0], first)) {
                let turns = line.turns.iter().map(|&turn| mirror.turn(turn)).collect();
                ranked.push(Line { rank, score: line.score, turns });
            }
        }
    }
    ranked.truncate(wanted);
    ranked
}

//! The moves that the user has barred in Yixin-Board. They outlast `start`, which the board sends
//! before every search.

use std::collections::BTreeSet;

use super::command::Bar;
use super::frame::Pair;
use super::game::GameState;
use crate::game::{ByColor, Color, Point, Size};

/// The most stones in all barred paths together.
const MAX_PATH_STONES: usize = 200_000;

#[derive(Default)]
pub struct Bars {
    points: BTreeSet<Pair>,
    for_color: ByColor<BTreeSet<Pair>>,
    /// Each bars its last move in the position that the moves before it reach.
    paths: BTreeSet<Vec<Pair>>,
    path_stones: usize,
}

impl Bars {
    pub fn change(&mut self, bar: Bar) -> Result<(), String> {
        match bar {
            Bar::Points { points, barred } => {
                points.into_iter().for_each(|point| mark(&mut self.points, point, barred));
            }
            Bar::ForColor { point, color, barred } => {
                mark(&mut self.for_color[color], point, barred);
            }
            Bar::Path { path, barred: true } => {
                let stones = self.path_stones + path.len();
                if stones > MAX_PATH_STONES {
                    return Err(format!("barred paths may hold {MAX_PATH_STONES} stones at most"));
                }
                if self.paths.insert(path) {
                    self.path_stones = stones;
                }
            }
            Bar::Path { path, barred: false } => {
                if self.paths.remove(&path) {
                    self.path_stones -= path.len();
                }
            }
            Bar::ResetPoints => self.points.clear(),
            Bar::ResetPaths => (self.paths, self.path_stones) = (BTreeSet::new(), 0),
        }
        Ok(())
    }

    /// The points barred to the player who is to move in this game.
    pub fn points(&self, game: &GameState, to_move: Color) -> Vec<Point> {
        let played: Vec<_> = game.points().map(|point| game.frame.pair(point)).collect();
        let by_path = self.paths.iter().filter_map(|path| {
            let (last, before) = path.split_last()?;
            (before.len() == played.len() && by_player(before) == by_player(&played))
                .then_some(last)
        });
        let barred = self.points.iter().chain(&self.for_color[to_move]).chain(by_path);
        barred.filter_map(|&pair| game.frame.point(pair).ok()).collect()
    }
}

/// Points that lie on no board are dropped, which bounds the set.
fn mark(set: &mut BTreeSet<Pair>, pair: Pair, barred: bool) {
    let on_a_board = [pair.0, pair.1].iter().all(|side| (0..Size::MAX_SIDE).contains(side));
    if barred && on_a_board {
        set.insert(pair);
    } else {
        set.remove(&pair);
    }
}

/// Each player's stones, so that the order of moves does not matter.
fn by_player(moves: &[Pair]) -> [BTreeSet<&Pair>; 2] {
    [0, 1].map(|first| moves.iter().skip(first).step_by(2).collect())
}

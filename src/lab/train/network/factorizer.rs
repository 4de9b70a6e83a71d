//! Feature factorization, as in chess NNUE trainers. Most windows are too rare to learn alone, and
//! some rules have few games. So each row of weights is its starting value plus parts that similar
//! rows share, and a remainder of its own.

use std::collections::HashMap;

use super::layout::{HEADS, LINES};
use crate::engine::eval::network::head::rows;
use crate::engine::eval::network::window::{Digit, Ray, Window};

/// What similar features have in common. For a window, that includes its middle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    Ray(u16),
    /// The two nearest cells on each side.
    Core([u16; 2]),
    /// What one colour can use: all that lies short of the other's stones.
    Room(Digit, [u16; 2]),
    /// The most stones of one colour in five cells that are free of the other's, and how many such
    /// fives there are.
    Promise(Digit, usize, usize),
    /// The same row of every head.
    HeadRow(usize),
    /// One kind of threat in hand, for the mover or not.
    Threat(bool, usize),
    Remainder(usize),
}

/// How a part learns.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// As a share of the learning rate.
    pub step: f32,
    /// How hard it is drawn to zero, for each unit of the rate.
    pub decay: f32,
    /// The noise that it starts with in an untrained network.
    pub spread: f32,
}

pub struct Factorizer {
    /// The parts of each row.
    pub of_row: Vec<Vec<u32>>,
    pub paces: Vec<Schedule>,
}

impl Factorizer {
    pub fn new() -> Self {
        let (mut numbers, mut paces) = (HashMap::new(), Vec::new());
        let lines = Window::distinct().map(|window| (window.middle, of_window(window)));
        let heads = (0..HEADS * rows::COUNT).map(|row| (0, of_head(row % rows::COUNT)));
        let of_row = lines.chain(heads).enumerate().map(|(row, (middle, factors))| {
            let number = |factors| {
                *numbers.entry((middle, factors)).or_insert_with(|| {
                    paces.push(pace(factors));
                    paces.len() as u32 - 1
                })
            };
            factors.into_iter().chain([Factor::Remainder(row)]).map(number).collect()
        });
        Self { of_row: of_row.collect(), paces }
    }
}

fn pace(factors: Factor) -> Schedule {
    let (step, decay, spread) = match factors {
        Factor::Remainder(..LINES) => (0.5, 0.5, 0.0),
        Factor::Remainder(_) => (0.1, 0.2, 0.0),
        Factor::HeadRow(_) | Factor::Threat(..) => (1.0, 0.02, 0.0),
        Factor::Promise(..) => (0.5, 0.02, 0.05),
        Factor::Ray(_) | Factor::Core(_) | Factor::Room(..) => (0.3, 0.05, 0.0),
    };
    Schedule { step, decay, spread }
}

fn of_head(row: usize) -> Vec<Factor> {
    let mut factors = vec![Factor::HeadRow(row)];
    for (is_own, range) in [(true, rows::OWN_THREATS), (false, rows::ENEMY_THREATS)] {
        if range.contains(&row) {
            let held = |kind: &usize| (row - range.start) >> kind & 1 != 0;
            let kinds = (0..range.len().ilog2() as usize).filter(held);
            factors.extend(kinds.map(|kind| Factor::Threat(is_own, kind)));
        }
    }
    factors
}

fn of_window(Window { middle, ahead, behind }: Window) -> Vec<Factor> {
    let cut = |len: &dyn Fn(Ray) -> usize| {
        let [a, b] = [ahead, behind].map(|ray| Ray::new(ray.digits().take(len(ray))));
        [a.min(b), a.max(b)]
    };
    let numbers = |rays: [Ray; 2]| rays.map(|ray| ray.0);
    let mut factors =
        vec![Factor::Ray(ahead.0), Factor::Ray(behind.0), Factor::Core(numbers(cut(&|_| 2)))];
    for (own, other) in [(1, 2), (2, 1)].into_iter().filter(|&(_, other)| middle != other) {
        let room = cut(&|ray| ray.digits().take_while(|&digit| digit != other).count());
        let mut line: Vec<_> = room[0].digits().collect();
        line.reverse();
        line.extend([middle].into_iter().chain(room[1].digits()));
        let stones = line.windows(5).map(|five| five.iter().filter(|&&it| it == own).count());
        let most = stones.clone().max().unwrap_or(0);
        let fives = stones.filter(|&count| count == most).count();
        factors
            .extend([Factor::Room(own, numbers(room)), Factor::Promise(own, most, fives.min(3))]);
    }
    factors
}

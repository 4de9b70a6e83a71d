//! Feature factorization, as in chess NNUE trainers. Most windows are too rare to learn alone, and
//! some rules have few games. So each row of weights is its starting value plus parts that similar
//! rows share, and a remainder of its own.

use std::collections::HashMap;

use super::layout::HEADS;
use crate::engine::eval::network::head::rows;
use crate::engine::eval::network::window::{Digit, EMPTY_DIAGONAL, Ray, Window};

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
    /// What is left of a window.
    Window([u16; 2]),
    Thresholds,
    /// The same row of every head.
    HeadRow(usize),
    /// One kind of threat in hand, for the mover or not.
    Threat(bool, usize),
    /// What is left of a row of one head.
    Remainder(usize),
}

/// The lines on which a window has a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lines {
    All,
    Straight,
    Diagonal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    Lines,
    Strips,
    Above,
}

/// How a part learns.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// As a share of the learning rate.
    pub step: f32,
    /// How hard it is drawn to zero, for each unit of the rate.
    pub decay: f32,
    /// The mean and the spread of the noise that it starts with, if its layer is untrained.
    pub noise: (f32, f32),
    pub layer: Layer,
}

pub struct Factorizer {
    /// The parts of each row.
    pub of_row: Vec<Vec<u32>>,
    pub paces: Vec<Schedule>,
}

impl Factorizer {
    pub fn new() -> Self {
        let (mut numbers, mut paces) = (HashMap::new(), Vec::new());
        let mut number = |layer, middle, factor, lines| {
            *numbers.entry((layer, middle, factor, lines)).or_insert_with(|| {
                paces.push(pace(layer, factor, lines));
                paces.len() as u32 - 1
            })
        };
        let mut of_row = Vec::new();
        for window in Window::distinct() {
            let (middle, own_lines) = match window.middle {
                0 => (0, Some(Lines::Straight)),
                EMPTY_DIAGONAL => (0, Some(Lines::Diagonal)),
                stone => (stone, None),
            };
            let factors = of_window(Window { middle, ..window });
            let coarse =
                factors.iter().filter(|it| !matches!(it, Factor::Ray(_) | Factor::Window(_)));
            let own = coarse.filter_map(|&factor| Some((factor, own_lines?)));
            let all = factors.iter().map(|&factor| (factor, Lines::All)).chain(own);
            for layer in [Layer::Lines, Layer::Strips] {
                of_row.push(
                    all.clone().map(|(it, lines)| number(layer, middle, it, lines)).collect(),
                );
            }
        }
        let heads = (0..HEADS * rows::COUNT).map(of_head);
        for factors in [vec![Factor::Thresholds]].into_iter().chain(heads) {
            of_row.push(
                factors.into_iter().map(|it| number(Layer::Above, 0, it, Lines::All)).collect(),
            );
        }
        Self { of_row, paces }
    }
}

fn pace(layer: Layer, factor: Factor, lines: Lines) -> Schedule {
    let (step, decay) = match factor {
        Factor::Window(_) => (0.5, 0.5),
        Factor::Remainder(_) => (0.1, 0.2),
        Factor::HeadRow(_) | Factor::Threat(..) => (1.0, 0.02),
        Factor::Thresholds => (1.0, 0.0),
        Factor::Promise(..) => (0.5, 0.02),
        Factor::Ray(_) | Factor::Core(_) | Factor::Room(..) => (0.3, 0.05),
    };
    let noise = match (layer, factor) {
        _ if lines != Lines::All => (0.0, 0.0),
        (Layer::Lines, Factor::Promise(..)) => (0.0, 0.05),
        // Quiet cells must start with no share, or together they would fill every strip.
        (Layer::Strips, Factor::Promise(_, ..2, _)) => (-0.005, 0.01),
        (Layer::Strips, Factor::Promise(..)) => (0.0, 0.25),
        _ => (0.0, 0.0),
    };
    // The strips' integers are coarser.
    let step = if layer == Layer::Strips { 2.0 * step } else { step };
    Schedule { step, decay, noise, layer }
}

fn of_head(place: usize) -> Vec<Factor> {
    let row = place % rows::COUNT;
    let mut factors = vec![Factor::HeadRow(row), Factor::Remainder(place)];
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
    let mut factors = vec![
        Factor::Ray(ahead.0),
        Factor::Ray(behind.0),
        Factor::Core(numbers(cut(&|_| 2))),
        Factor::Window([ahead.0, behind.0]),
    ];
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

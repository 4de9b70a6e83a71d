//! What a game teaches: the value of its positions, and which move is best in each.

use super::shard::{Game, Header};
use crate::board::{Board, Breadth, Cell, CellSet};
use crate::engine::Score;
use crate::eval::terms::{self, Term};
use crate::eval::{Evaluator, Stance};
use crate::rules::{Color, Position};

/// How much of a position's target comes from the next one's, and so at last from the result. The
/// rest is its own search score, which is less noisy but can only repeat what is already believed.
const HINDSIGHT: f64 = 0.8;
/// Positions after this many plies of a forced result say little about value.
const DECIDED_PLIES: usize = 4;

/// Something to predict from weights in log-odds, indexed as [`Term::index`] has it.
pub trait Sample: Sync {
    /// Returns the loss, and adds its slope for each weight to `slopes`.
    fn learn(&self, weights: &[f32], slopes: &mut [f32]) -> f32;

    /// Adds how many times each weight counts in the prediction, roughly.
    fn count(&self, counts: &mut [f32]);
}

pub struct ValueSample {
    /// Each weight's index, and how many times it counts for the mover.
    terms: Box<[(u16, i16)]>,
    win_rate: f32,
}

impl Sample for ValueSample {
    fn learn(&self, weights: &[f32], slopes: &mut [f32]) -> f32 {
        let terms =
            || self.terms.iter().map(|&(index, times)| (usize::from(index), f32::from(times)));
        let log_odds: f32 = terms().map(|(index, times)| weights[index] * times).sum();
        let error = 1.0 / (1.0 + (-log_odds).exp()) - self.win_rate;
        terms().for_each(|(index, times)| slopes[index] += error * times);
        // The cross-entropy, in a form that cannot overflow.
        log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - self.win_rate * log_odds
    }

    fn count(&self, counts: &mut [f32]) {
        self.terms
            .iter()
            .for_each(|&(index, times)| counts[usize::from(index)] += f32::from(times.abs()));
    }
}

pub struct MoveSample {
    /// The indices of each choice's weights; the search's own choice is first.
    choices: Box<[[u16; 4]]>,
}

impl Sample for MoveSample {
    fn learn(&self, weights: &[f32], slopes: &mut [f32]) -> f32 {
        let score =
            |terms: &[u16; 4]| terms.iter().map(|&index| weights[usize::from(index)]).sum::<f32>();
        let best = score(&self.choices[0]);
        let odds = self.choices.iter().map(|terms| (score(terms) - best).min(60.0).exp());
        let odds: smallvec::SmallVec<[f32; 256]> = odds.collect();
        let total: f32 = odds.iter().sum();
        for (place, (terms, odds)) in self.choices.iter().zip(odds).enumerate() {
            let error = odds / total - f32::from(u8::from(place == 0));
            terms.iter().for_each(|&index| slopes[usize::from(index)] += error);
        }
        total.ln()
    }

    fn count(&self, counts: &mut [f32]) {
        self.choices[0].iter().for_each(|&index| counts[usize::from(index)] += 1.0);
    }
}

#[derive(Default)]
pub struct Samples {
    pub values: Vec<ValueSample>,
    pub moves: Vec<MoveSample>,
}

/// The moves that the search would order, unless the position needs no search.
pub fn choices(board: &Board) -> Option<(CellSet, Stance)> {
    if board.quick_win().is_some() || board.must_block() {
        return None;
    }
    Some(match board.defences() {
        Some(defences) => (defences.cells, Stance::Defending),
        None => (board.candidates(Breadth::default()), Stance::Free),
    })
}

impl Samples {
    /// Replays a game, as far as its moves are possible.
    pub fn of_game(header: Header, game: &Game, evaluator: &Evaluator) -> Self {
        let mut board = evaluator.board(&Position::new(evaluator.rule(), header.size));
        let (mut samples, mut decided) = (Self::default(), 0);
        for (turn, win_rate) in game.turns.iter().zip(targets(game)) {
            let cell = Cell::of(turn.point);
            if !header.size.contains(turn.point) || !board.is_empty(cell) {
                break;
            }
            decided = if turn.score.is_some_and(Score::is_decided) { decided + 1 } else { 0 };
            if let (Some(score), Some((cells, stance))) = (turn.score, choices(&board)) {
                if decided <= DECIDED_PLIES {
                    samples.values.push(value_sample(&board, win_rate as f32));
                }
                if !turn.random && !score.is_loss() && cells.contains(cell) {
                    samples.moves.push(move_sample(&board, cell, &cells, stance));
                }
            }
            board.make(cell);
        }
        samples
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.values.extend(other.values);
        self.moves.extend(other.moves);
        self
    }
}

/// The win rate to aim for before each move, for its mover.
fn targets(game: &Game) -> Vec<f64> {
    let mut blacks = game.winner.map_or(0.5, |winner| f64::from(u8::from(winner == Color::Black)));
    let mut targets = vec![0.0; game.turns.len()];
    for (ply, turn) in game.turns.iter().enumerate().rev() {
        let for_other_side = |win_rate: f64| if ply % 2 == 0 { win_rate } else { 1.0 - win_rate };
        if let Some(score) = turn.score {
            // What follows a random move says nothing of the position before it.
            let hindsight = if turn.random || score.is_decided() { 0.0 } else { HINDSIGHT };
            blacks = hindsight * blacks + (1.0 - hindsight) * for_other_side(score.win_rate());
        }
        targets[ply] = for_other_side(blacks);
    }
    targets
}

fn value_sample(board: &Board, win_rate: f32) -> ValueSample {
    let signed = |(color, term): (Color, Term)| {
        (term.index(board.rule(), color) as u16, if color == board.to_move() { 1 } else { -1 })
    };
    let mut terms: Vec<_> = terms::of_value(board).map(signed).collect();
    terms.sort_unstable();
    let counted =
        terms.chunk_by(|a, b| a == b).map(|same| (same[0].0, same[0].1 * same.len() as i16));
    ValueSample { terms: counted.collect(), win_rate }
}

fn move_sample(board: &Board, best: Cell, cells: &CellSet, stance: Stance) -> MoveSample {
    let others = cells.iter().filter(|&cell| cell != best);
    let indices = |cell| {
        terms::of_move(board, cell, stance)
            .map(|(color, term)| term.index(board.rule(), color) as u16)
    };
    MoveSample { choices: std::iter::once(best).chain(others).map(indices).collect() }
}

#[cfg(test)]
mod tests {
    use super::super::shard::Turn;
    use super::*;
    use crate::rules::Point;

    fn assert_slopes_match_the_loss(sample: &impl Sample) {
        let weights = [0.3, -0.2, 0.5, 0.1, -0.4, 0.0];
        let mut slopes = [0.0; 6];
        sample.learn(&weights, &mut slopes);
        for index in 0..weights.len() {
            let loss = |step: f32| {
                let mut moved = weights;
                moved[index] += step;
                sample.learn(&moved, &mut [0.0; 6])
            };
            let measured = (loss(0.01) - loss(-0.01)) / 0.02;
            assert!((measured - slopes[index]).abs() < 0.002, "{index}: {measured} {slopes:?}");
        }
    }

    #[test]
    fn slopes_agree_with_finite_differences() {
        assert_slopes_match_the_loss(&ValueSample {
            terms: [(0, 3), (2, -1), (4, 2)].into(),
            win_rate: 0.7,
        });
        assert_slopes_match_the_loss(&MoveSample {
            choices: [[0, 1, 2, 3], [0, 4, 4, 5], [2, 1, 5, 3]].into(),
        });
    }

    #[test]
    fn a_result_reaches_back_to_the_last_random_move_and_no_further() {
        let turn = |random| Turn { point: Point::new(0, 0), score: Some(Score(0)), random };
        let turns = vec![turn(false), turn(true), turn(false), turn(false)];
        let targets = targets(&Game { number: 0, winner: Some(Color::White), turns });
        let expected = [0.5, 0.5, 0.5 - 0.5 * HINDSIGHT * HINDSIGHT, 0.5 + 0.5 * HINDSIGHT];
        assert!(targets.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{targets:?}");
    }
}

//! Training targets: the value of each position of a game, and its best move.

use super::shard::{Header, SelfPlayGame};
use crate::engine::Score;
use crate::engine::board::{Board, Breadth, Cell, CellSet, scramble};
use crate::engine::eval::{PatternEval, PolicyMode};
use crate::game::{Color, Position};

/// TD(lambda): how much of a target comes from the next position's, and so from the result. The
/// rest is its own search score, which is less noisy but can only repeat what is already believed.
const LAMBDA: f64 = 0.8;
/// Positions after this many plies of a forced result say little about value.
const DECIDED_PLIES: usize = 4;
const HELD_OUT_ONE_IN: u64 = 20;

/// A game, and the run that it is from.
pub type RunGame = (Header, SelfPlayGame);

/// Whether a game is kept out of every fit, to measure them on. Its place among the others does not
/// matter, so weights that go on from earlier ones have not seen it either.
pub fn is_held_out((header, game): &RunGame) -> bool {
    scramble(scramble(header.seed) ^ u64::from(game.number)).is_multiple_of(HELD_OUT_ONE_IN)
}

/// The value and policy targets of one position, for its mover.
pub struct Target {
    pub win_rate: Option<f32>,
    /// What the search made of it.
    pub score: Score,
    pub best: Option<Cell>,
    pub choices: CellSet,
    pub mode: PolicyMode,
}

/// The moves that the search would order, unless the position needs no search.
pub fn choices(board: &Board) -> Option<(CellSet, PolicyMode)> {
    if board.quick_win().is_some() || board.must_block() {
        return None;
    }
    Some(match board.defences() {
        Some(defences) => (defences.cells, PolicyMode::Defending),
        None => (board.candidates(Breadth::default()), PolicyMode::Free),
    })
}

/// Replays a game as far as its moves are possible. Before each, `visit` gets the board, its target
/// if it has one, and the move.
#[inline(always)]
pub fn replay(
    (header, game): &RunGame,
    pattern_eval: &PatternEval,
    mut visit: impl FnMut(&Board, Option<Target>, Cell),
) {
    let mut board = pattern_eval.board(&Position::new(pattern_eval.rule(), header.size));
    let mut decided = 0;
    for (turn, win_rate) in game.turns.iter().zip(value_targets(game)) {
        let cell = Cell::of(turn.point);
        if !header.size.contains(turn.point) || !board.is_empty(cell) {
            break;
        }
        let is_decided = turn.score.map_or(decided > 0, Score::is_decided);
        decided = if is_decided { decided + 1 } else { 0 };
        let target = turn.score.zip(choices(&board)).map(|(score, (choices, mode))| Target {
            win_rate: (decided <= DECIDED_PLIES).then_some(win_rate as f32),
            score,
            best: (!turn.random && !score.is_loss() && choices.contains(cell)).then_some(cell),
            choices,
            mode,
        });
        visit(&board, target.filter(|it| it.win_rate.is_some() || it.best.is_some()), cell);
        board.make(cell);
    }
}

pub fn result(game: &SelfPlayGame, player: Color) -> f64 {
    game.winner.map_or(0.5, |winner| f64::from(u8::from(winner == player)))
}

/// The win rate to aim for before each move, for its mover.
fn value_targets(game: &SelfPlayGame) -> Vec<f64> {
    let (mut blacks, mut targets) = (result(game, Color::Black), vec![0.0; game.turns.len()]);
    for (ply, turn) in game.turns.iter().enumerate().rev() {
        let for_other_side = |win_rate: f64| if ply % 2 == 0 { win_rate } else { 1.0 - win_rate };
        if let Some(score) = turn.score {
            // What follows a random move says nothing of the position before it.
            let lambda = if turn.random || score.is_decided() { 0.0 } else { LAMBDA };
            blacks = lambda * blacks + (1.0 - lambda) * for_other_side(score.win_rate());
        }
        targets[ply] = for_other_side(blacks);
    }
    targets
}

/// The cross-entropy of a prediction in log-odds, and its gradient.
#[inline]
pub fn value_loss(log_odds: f32, win_rate: f32) -> (f32, f32) {
    // In a form that cannot overflow.
    let loss = log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - win_rate * log_odds;
    (loss, logistic(log_odds) - win_rate)
}

#[inline]
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The mean loss on the games that were held out; none if there were too few games.
#[derive(Clone, Copy, Debug)]
pub struct Losses {
    pub samples: usize,
    pub before: Option<f32>,
    pub after: Option<f32>,
}

/// One for each kind of output.
pub type NamedLosses = Vec<(&'static str, Losses)>;

#[cfg(test)]
mod tests {
    use super::super::shard::Turn;
    use super::*;
    use crate::game::Point;

    #[test]
    fn a_result_reaches_back_to_the_last_random_move_and_no_further() {
        let turn = |random| Turn { point: Point::new(0, 0), score: Some(Score(0)), random };
        let turns = vec![turn(false), turn(true), turn(false), turn(false)];
        let targets = value_targets(&SelfPlayGame { number: 0, winner: Some(Color::White), turns });
        let expected = [0.5, 0.5, 0.5 - 0.5 * LAMBDA * LAMBDA, 0.5 + 0.5 * LAMBDA];
        assert!(targets.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{targets:?}");
    }
}

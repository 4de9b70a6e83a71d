//! Games that a teacher has played and labelled, in the form that the trainer reads.

use std::cmp::Reverse;

use super::action;
use crate::engine::Score;
use crate::engine::eval::terms::SCORE_PER_LOG_ODDS;
use crate::game::{Move, Outcome, Point, Position, Record, SetUp, Size};
use crate::lab::train::game::{Policy, SelfPlayGame, Turn};

/// What a teacher made of the position before a move.
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    /// The mover's expected score. Exactly 0 or 1 is a forced result.
    pub win_rate: f32,
    /// A probability for each action.
    pub policy: &'a [f32],
}

/// Why a game cannot be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LabelError {
    #[error("a game to learn from starts on the empty board")]
    SetUp,
    #[error("there are labels for {labels} moves, but the game has {moves}")]
    TooMany { labels: usize, moves: usize },
    #[error("move {0}: a win rate or a probability is not between 0 and 1")]
    Range(usize),
}

/// The game that led to a position, with labels for its last moves. The earlier ones are its
/// opening. A game that is not over counts as a draw.
pub fn labelled_game(
    number: u32,
    end: &Position,
    labels: &[Label<'_>],
) -> Result<SelfPlayGame, LabelError> {
    let moves = end.moves();
    let too_many = LabelError::TooMany { labels: labels.len(), moves: moves.len() };
    let opening = moves.len().checked_sub(labels.len()).ok_or(too_many)?;
    if Record::from_position(end).set_up != SetUp::default() {
        return Err(LabelError::SetUp);
    }
    let winner = end.outcome().and_then(Outcome::winner);
    let mut game = SelfPlayGame { number, winner, ..SelfPlayGame::default() };
    // A shard cannot hold a pass, so the game is cut there.
    for (ply, point) in moves.iter().copied().map_while(Move::point).enumerate() {
        let Some(label) = ply.checked_sub(opening).map(|index| labels[index]) else {
            game.turns.push(Turn { point, score: None, random: true });
            continue;
        };
        if !label.policy.iter().chain([&label.win_rate]).all(|it| (0.0..=1.0).contains(it)) {
            return Err(LabelError::Range(ply + 1));
        }
        let shares = shares(end.size(), label.policy);
        let random = shares.first().is_some_and(|&(best, _)| best != point);
        let score = Some(score(label.win_rate, moves.len() - ply));
        game.turns.push(Turn { point, score, random });
        if !shares.is_empty() {
            game.policies.push(Policy { ply, shares });
        }
    }
    Ok(game)
}

fn score(win_rate: f32, plies_left: usize) -> Score {
    match win_rate {
        0.0 => Score::loss_in(plies_left),
        1.0 => Score::win_in(plies_left),
        _ => {
            let log_odds = (win_rate / (1.0 - win_rate)).ln();
            Score::estimate((log_odds * SCORE_PER_LOG_ODDS as f32).round() as i32)
        }
    }
}

/// The likeliest points, best first.
fn shares(size: Size, policy: &[f32]) -> Vec<(Point, u16)> {
    let share = |(at, &chance): (usize, &f32)| {
        (action::point(size, at), (chance * f32::from(u16::MAX)).round() as u16)
    };
    let points = policy.iter().take(size.area()).enumerate();
    let mut shares: Vec<_> = points.map(share).filter(|&(_, share)| share > 0).collect();
    shares.sort_by_key(|&(_, share)| Reverse(share));
    shares.truncate(Policy::MOST_MOVES);
    shares
}

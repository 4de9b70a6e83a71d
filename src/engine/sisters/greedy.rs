//! The greedy player, a yardstick that never looks ahead. It wins if it can, blocks if it must, and
//! otherwise takes the cell that does most for its own windows and against the others'.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::board::{Board, Play};
use super::duties;
use super::params::Params;
use super::ranking::Ranker;
use super::threats::Threats;
use super::turns::TurnGenerator;
use crate::game::sister::{Color, Game, Position, Turn};

/// The turns among which equals are looked for.
const CHOICES: usize = 8;

/// A player who never looks ahead.
pub struct Greedy(Xoshiro256PlusPlus);

impl Greedy {
    /// The seed decides between equal turns.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A turn for a position between turns, unless the game is over.
    pub fn turn(&mut self, position: &Position) -> Option<Turn> {
        let mut board = position.outcome().is_none().then(|| Board::new(position))?;
        let play = self.play(&mut board, position.to_move())?;
        Some(board.turn(play))
    }

    pub(super) fn play(&mut self, board: &mut Board, mover: Color) -> Option<Play> {
        if let Some(win) = Threats::of(board, mover).win() {
            return Some(win);
        }
        let game = board.game();
        let params = Params::obvious(game);
        let (threats, ranker) = (Threats::of(board, game.after(mover)), &mut Ranker::default());
        let duty = (game == Game::ThreePlayer).then(|| duties::duty(board, mover));
        let mut generator = TurnGenerator { board, ranker, params: &params, mover, urgent: &[] };
        let mut turns = match duty {
            Some(duty) => generator.dutiful(&duty, CHOICES),
            None => generator.turns(&threats, CHOICES),
        };
        if turns.is_empty() {
            turns = generator.turns(&Threats::default(), CHOICES);
        }
        // It keeps a red stone until nothing else will do.
        if game.has_reds() && turns.iter().any(|(_, play)| play.second.is_none()) {
            turns.retain(|(_, play)| play.second.is_none());
        }
        let most = turns.first()?.0;
        let equals = turns.partition_point(|&(worth, _)| worth == most);
        Some(turns[self.0.random_range(0..equals)].1)
    }
}

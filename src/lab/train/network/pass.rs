//! The forward and backward pass of one game, in floats.

use super::head::{Errors, Layers, Totals, Views};
use super::row::Row;
use super::swings;
use super::trunk::Trunk;
use super::{importance, layout, pools};
use crate::engine::board::{Board, Cell};
use crate::engine::eval::PatternEval;
use crate::engine::eval::network::head::{OUTPUT_COUNT, rows};
use crate::engine::eval::terms::MOVE_SCORE_PER_LOG_ODDS;
use crate::engine::simd::Simd;
use crate::game::Color;
use crate::lab::train::targets::{self, RunGame, Step, Target};

/// How much a move's loss counts beside a value's, and how much the swings' and the draw's do.
pub const MOVE_SHARE: f32 = 0.15;
pub const SWING_SHARE: f32 = 0.08;
pub const DRAW_SHARE: f32 = 0.03;
/// A move this many log-odds behind the likeliest is taken as impossible, which saves much work.
const NEGLIGIBLE: f32 = 10.0;

/// What the network made of a position that has a target. All is in log-odds.
pub struct Prediction<'a> {
    pub board: &'a Board,
    pub target: &'a Target,
    /// The value, the fall, the rise and the draw.
    pub outputs: [f32; OUTPUT_COUNT],
    /// Empty unless the target has a best move.
    pub moves: &'a [Choice],
    pub value_loss: Option<f32>,
    pub swing_loss: Option<f32>,
    pub draw_loss: Option<f32>,
    pub move_loss: Option<f32>,
    /// What the move's loss is multiplied by. No gradient flows through it.
    pub importance: f32,
}

pub struct Choice {
    pub cell: Cell,
    pub score: f32,
    by_tables: f32,
    odds: f32,
    /// What the odds should be.
    share: f32,
}

/// Tells `report` each prediction, and adds to `gradients` unless that is empty.
pub fn pass(
    weights: &[Row],
    gradients: &mut [Row],
    played: &RunGame,
    tables: &PatternEval,
    report: &mut dyn FnMut(Prediction<'_>),
) {
    Simd::chosen().run(
        #[inline(always)]
        |_| {
            let (mut trunk, mut moves) = (Trunk::new(weights, played.0.size), Vec::new());
            targets::replay(
                played,
                tables,
                #[inline(always)]
                |board, step| match step {
                    Step::Target(target) => {
                        let sample = Sample { weights, tables, board, target: &target };
                        report(sample.run(&mut trunk, &mut moves, gradients));
                    }
                    Step::Make(cell) => trunk.place(cell, board.to_move()),
                    Step::Undo => trunk.take_back(),
                },
            );
            if !gradients.is_empty() {
                trunk.finish(gradients);
            }
        },
    );
}

struct Sample<'a> {
    weights: &'a [Row],
    tables: &'a PatternEval,
    board: &'a Board,
    target: &'a Target,
}

impl<'a> Sample<'a> {
    #[inline(always)]
    fn run(
        self,
        trunk: &mut Trunk<'_>,
        moves: &'a mut Vec<Choice>,
        gradients: &mut [Row],
    ) -> Prediction<'a> {
        let Self { board, target, .. } = self;
        trunk.catch_up(gradients);
        let place = layout::head(board.rule(), board.to_move());
        let head = &self.weights[place.clone()];
        let [black, white, _] = trunk.totals;
        let totals = Totals { cells: [black, white], strips: pools::forward(trunk, board) };
        let layers = Layers::forward(head, totals.turned(board.to_move()), board, self.tables);
        let policy = self.turned(layers.policy);
        let outputs = layers.outputs;
        let value = target.win_rate.map(|win_rate| targets::value_loss(outputs[0], win_rate));
        let [searched @ .., draw] = outputs;
        let swings = value.map(|_| swings::loss(searched, target.score));
        let draw = target.is_drawn.map(|is_drawn| targets::draw_loss(draw, target.score, is_drawn));
        let importance = importance::of_move(searched, target.score);
        moves.clear();
        let mut move_loss = None;
        if !target.moves.is_empty() {
            self.score_moves(head[rows::SINGLES].0[rows::TABLE_MOVE], &policy, trunk, moves);
            move_loss = Some(softmax(moves));
        }
        if !gradients.is_empty() {
            let (gradients, mut policy_gradients) = (&mut gradients[place], Views::default());
            for choice in moves.iter().filter(|it| it.odds > 0.0 || it.share > 0.0) {
                let error = MOVE_SHARE * importance * (choice.odds - choice.share);
                gradients[rows::SINGLES].0[rows::TABLE_MOVE] += error * choice.by_tables;
                for (gradient, features) in
                    policy_gradients.iter_mut().zip(trunk.site(board, choice.cell))
                {
                    *gradient += features * error;
                }
                trunk.add_gradients(board, choice.cell, &policy, error);
            }
            let [shift, fall, rise] = swings.unwrap_or_default().1.map(|it| SWING_SHARE * it);
            let [value, draw] = [value, draw].map(|loss| loss.unwrap_or_default().1);
            let outputs = [value + shift, fall, rise, DRAW_SHARE * draw];
            let errors = Errors { outputs, policy: self.turned(policy_gradients) };
            let below = layers.backward(head, gradients, &errors).turned(board.to_move());
            trunk.running.iter_mut().zip(below.cells).for_each(|(running, more)| *running += more);
            pools::backward(trunk, board, &totals.strips, &below.strips);
        }
        let (value_loss, swing_loss) = (value.map(|it| it.0), swings.map(|it| it.0));
        let draw_loss = draw.map(|it| it.0);
        Prediction {
            board,
            target,
            outputs,
            moves,
            value_loss,
            swing_loss,
            draw_loss,
            move_loss,
            importance,
        }
    }

    /// From Black's view first to the mover's first, or back.
    #[inline(always)]
    fn turned(&self, [first, second, strips]: Views) -> Views {
        match self.board.to_move() {
            Color::Black => [first, second, strips],
            Color::White => [second, first, strips.with_halves_swapped()],
        }
    }

    #[inline(always)]
    fn score_moves(
        &self,
        tables_share: f32,
        policy: &Views,
        trunk: &Trunk<'_>,
        moves: &mut Vec<Choice>,
    ) {
        let by_tables = self.tables.move_scorer(self.board, self.target.mode);
        for cell in self.target.choices.iter() {
            let by_tables = by_tables(cell) as f32 / MOVE_SCORE_PER_LOG_ODDS as f32;
            let [black, white, strips] = trunk.site(self.board, cell);
            let dot = (black * policy[0] + white * policy[1] + strips * policy[2]).sum();
            moves.push(Choice {
                cell,
                score: tables_share * by_tables + dot,
                by_tables,
                odds: 0.0,
                share: self.target.moves.iter().filter(|it| it.0 == cell).map(|it| it.1).sum(),
            });
        }
    }
}

/// Gives each move its probability, and returns the cross-entropy.
fn softmax(moves: &mut [Choice]) -> f32 {
    let top = moves.iter().fold(f32::MIN, |top, choice| top.max(choice.score));
    let (mut total, mut behind) = (0.0, 0.0);
    for choice in &mut *moves {
        if top - choice.score < NEGLIGIBLE {
            choice.odds = (choice.score - top).exp();
            total += choice.odds;
        }
        behind += choice.share * (top - choice.score);
    }
    moves.iter_mut().for_each(|choice| choice.odds /= total);
    total.ln() + behind
}

//! The forward and backward pass of one game, in floats.

use super::cells::Cells;
use super::head::{Errors, Layers};
use super::layout;
use super::row::Row;
use super::swings;
use crate::engine::board::{Board, Cell};
use crate::engine::eval::PatternEval;
use crate::engine::eval::network::head::{OUTPUT_COUNT, rows};
use crate::engine::eval::terms::MOVE_SCORE_PER_LOG_ODDS;
use crate::engine::simd::Simd;
use crate::lab::train::targets::{self, RunGame, Step, Target};

/// How much a move's loss counts beside a value's, and how much the swings' and the draw's do.
pub const MOVE_SHARE: f32 = 0.15;
pub const SWING_SHARE: f32 = 0.03;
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
            let (mut cells, mut moves) = (Cells::new(weights, played.0.size), Vec::new());
            targets::replay(
                played,
                tables,
                #[inline(always)]
                |board, step| match step {
                    Step::Target(target) => {
                        let sample = Sample { weights, tables, board, target: &target };
                        report(sample.run(&mut cells, &mut moves, gradients));
                    }
                    Step::Make(cell) => cells.place(cell, board.to_move(), gradients),
                    Step::Undo => cells.take_back(gradients),
                },
            );
            if !gradients.is_empty() {
                cells.finish(gradients);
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
        cells: &mut Cells<'_>,
        moves: &'a mut Vec<Choice>,
        gradients: &mut [Row],
    ) -> Prediction<'a> {
        let Self { board, target, .. } = self;
        let place = layout::head(board.rule(), board.to_move());
        let head = &self.weights[place.clone()];
        let layers = Layers::forward(head, self.turned(cells.totals), board, self.tables);
        let policy = self.turned(layers.policy);
        let outputs = layers.outputs;
        let value = target.win_rate.map(|win_rate| targets::value_loss(outputs[0], win_rate));
        let [searched @ .., draw] = outputs;
        let swings = value.map(|_| swings::loss(searched, target.score));
        let draw = target.is_drawn.map(|is_drawn| targets::draw_loss(draw, target.score, is_drawn));
        moves.clear();
        let mut move_loss = None;
        if !target.moves.is_empty() {
            self.score_moves(head[rows::SINGLES].0[rows::TABLE_MOVE], &policy, cells, moves);
            move_loss = Some(softmax(moves));
        }
        if !gradients.is_empty() {
            let (gradients, mut policy_gradients) = (&mut gradients[place], [Row::ZERO; 2]);
            for choice in moves.iter().filter(|it| it.odds > 0.0 || it.share > 0.0) {
                let (error, views) =
                    (MOVE_SHARE * (choice.odds - choice.share), cells.views(choice.cell));
                gradients[rows::SINGLES].0[rows::TABLE_MOVE] += error * choice.by_tables;
                for side in 0..2 {
                    policy_gradients[side] += views[side].features() * error;
                    views[side].gradient += policy[side] * error;
                }
            }
            let [shift, fall, rise] = swings.unwrap_or_default().1.map(|it| SWING_SHARE * it);
            let [value, draw] = [value, draw].map(|loss| loss.unwrap_or_default().1);
            let outputs = [value + shift, fall, rise, DRAW_SHARE * draw];
            let errors = Errors { outputs, policy: self.turned(policy_gradients) };
            let totals = self.turned(layers.backward(head, gradients, &errors));
            cells.running = [cells.running[0] + totals[0], cells.running[1] + totals[1]];
        }
        let (value_loss, swing_loss) = (value.map(|it| it.0), swings.map(|it| it.0));
        let draw_loss = draw.map(|it| it.0);
        Prediction { board, target, outputs, moves, value_loss, swing_loss, draw_loss, move_loss }
    }

    /// From Black's view first to the mover's first, or back.
    #[inline(always)]
    fn turned(&self, views: [Row; 2]) -> [Row; 2] {
        let mover = self.board.to_move();
        [views[mover as usize], views[mover.opponent() as usize]]
    }

    #[inline(always)]
    fn score_moves(
        &self,
        tables_share: f32,
        policy: &[Row; 2],
        cells: &mut Cells<'_>,
        moves: &mut Vec<Choice>,
    ) {
        let by_tables = self.tables.move_scorer(self.board, self.target.mode);
        for cell in self.target.choices.iter() {
            let by_tables = by_tables(cell) as f32 / MOVE_SCORE_PER_LOG_ODDS as f32;
            let [black, white] = cells.views(cell);
            let dot = (black.features() * policy[0] + white.features() * policy[1]).sum();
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

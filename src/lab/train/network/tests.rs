use std::sync::Arc;

use super::*;
use crate::engine::Setup;
use crate::engine::eval::Evaluator;
use crate::engine::eval::network::head::rows;
use crate::engine::eval::network::window::Window;
use crate::engine::eval::terms::SCORE_PER_LOG_ODDS;
use crate::game::{Color, Position, Size};
use crate::lab::train::selfplay;
use crate::lab::train::shard::Header;

fn games(rule: Rule, count: u32) -> Vec<RunGame> {
    games_on(Size::new(10, 9).unwrap(), rule, count)
}

fn games_on(size: Size, rule: Rule, count: u32) -> Vec<RunGame> {
    let header =
        Header { rule, size, seed: 3, nodes: 60, slips: 30, lines: 2, branches: 8, weights: 0 };
    let model = Some(Arc::new(Model::of_tables([Weights::first_guess(rule)])));
    let setup = Setup { model, ..Setup::default() };
    (0..count).map(|number| (header, selfplay::play(header, &setup, number))).collect()
}

fn trainer<'a>(games: &'a [RunGame], start: &Model) -> Trainer<'a> {
    let tables = Model::embedded().get(games[0].0.rule).unwrap().tables.clone();
    Trainer::new(games, start, vec![tables], Plan { epochs: 2, rate: 0.01, seed: 1 })
}

#[test]
fn gradients_agree_with_finite_differences() {
    // The loss has corners, and in one game a single position near one can outweigh the rest.
    let games = games(Rule::Renju, 8);
    let tables = Model::embedded().pattern_eval(Rule::Renju).unwrap();
    // The gradients treat these as constants, so those of the first pass are kept.
    let mut importances = Vec::new();
    let mut loss = |weights: &[Row], gradients: &mut [Row]| {
        let (mut loss, mut position) = (0.0, 0);
        for game in &games {
            pass::pass(weights, gradients, game, tables, &mut |prediction| {
                if position == importances.len() {
                    importances.push(prediction.importance);
                }
                let share = pass::MOVE_SHARE * importances[position];
                position += 1;
                let moves = prediction.move_loss.unwrap_or(0.0) * share;
                let swings = prediction.swing_loss.unwrap_or(0.0) * pass::SWING_SHARE;
                let draws = prediction.draw_loss.unwrap_or(0.0) * pass::DRAW_SHARE;
                loss += f64::from(prediction.value_loss.unwrap_or(0.0) + swings + draws + moves);
            });
        }
        loss
    };
    let mut weights = layout::of_model(Model::embedded()).unwrap();
    // Rows that are whole 64ths would put many sums just where the clipping begins.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    weights.iter_mut().for_each(|row| *row += layout::noise(&mut rng, 0.01));
    let mut gradients = vec![Row::ZERO; layout::ROWS];
    loss(&weights, &mut gradients);

    let of_head = |color| {
        let start = layout::head(Rule::Renju, color).start;
        rows::LAYERS.map(|(_, range)| range.map(|row| start + row).collect())
    };
    let windows = Window::PAIRS as u16;
    let of_trunk = |(row, middle): (fn(u16) -> usize, u16)| {
        (middle * windows..(middle + 1) * windows).map(row).collect()
    };
    let lines = [0, 1, 2, 3].map(|middle| (layout::line as _, middle));
    // An opponent's stone in the middle leaves no room on any line, so those rows have no effect.
    let strips = [0, 1, 3].map(|middle| (layout::strip as _, middle));
    let trunk = lines.into_iter().chain(strips).map(of_trunk);
    let blocks = trunk.chain([vec![layout::THRESHOLDS]]);
    for block in blocks.chain(Color::BOTH.into_iter().flat_map(of_head)) {
        // A step along a random way tests every weight of the block at once. Each moves downhill, or
        // the sum of their gradients might be lost among the rounding errors.
        let way = |row: usize| {
            let signs = gradients[row]
                .map(|gradient| if gradient == 0.0 { 1.0 } else { gradient.signum() });
            layout::noise(&mut rng, 1.0).map(f32::abs) * signs
        };
        let ways: Vec<_> = block.iter().copied().map(way).collect();
        let along = |(row, way): (usize, &Row)| f64::from((gradients[row] * *way).sum());
        let expected: f64 = block.iter().copied().zip(&ways).map(along).sum();
        let step = 0.005 / expected;
        let [up, down] = [step, -step].map(|step| {
            let mut moved = weights.clone();
            block
                .iter()
                .copied()
                .zip(&ways)
                .for_each(|(row, way)| moved[row] += *way * step as f32);
            loss(&moved, &mut [])
        });
        let measured = (up - down) / (2.0 * step);
        assert!((measured / expected - 1.0).abs() < 0.03, "{}: {measured} {expected}", block[0]);
    }
}

#[test]
fn a_network_survives_the_way_to_floats_and_back_and_plays_as_they_predict() {
    let embedded = Model::embedded();
    let tables = embedded.rules().iter().map(|it| it.tables.clone());
    let weights = layout::of_model(embedded).unwrap();
    let back = layout::to_model(&weights, tables);
    assert!(back.trunk() == embedded.trunk());
    assert!(back.rules().iter().zip(embedded.rules()).all(|(a, b)| a.heads == b.heads));
    for rule in [Rule::Renju, Rule::Caro] {
        let games = games(rule, 3);
        let games: Vec<_> = games.iter().collect();
        assert!(Validation::new(&weights, embedded, &games).integers_agree());

        // The swings are clipped, which hides part of an error in them.
        for (output, error) in [0.2, 0.5, 0.5].into_iter().enumerate() {
            let mut other = weights.clone();
            other[layout::head(rule, Color::White)][rows::SINGLES].0[output] += error;
            assert!(!Validation::new(&other, embedded, &games).integers_agree(), "{output}");
        }
    }
}

/// A mean would hide a cell that is only now and then left as it was.
#[test]
fn floats_and_integers_give_the_same_value_in_every_position() {
    let (embedded, rule) = (Model::embedded(), Rule::Standard);
    let (weights, tables) =
        (layout::of_model(embedded).unwrap(), embedded.pattern_eval(rule).unwrap());
    for size in [(11, 11), (7, 20)].map(|(width, height)| Size::new(width, height).unwrap()) {
        for game in games_on(size, rule, 6) {
            let mut judge =
                Evaluator::new(tables, embedded.network(rule), &Position::new(rule, size));
            pass::pass(&weights, &mut [], &game, tables, &mut |prediction| {
                let floats = prediction.outputs[0] * SCORE_PER_LOG_ODDS as f32;
                let integers = f32::from(judge.estimate(prediction.board).value);
                assert!((floats - integers).abs() < 6.0, "{size}: {floats} {integers}");
            });
        }
    }
}

#[test]
fn a_run_that_resumes_from_a_checkpoint_ends_with_the_same_weights() {
    let (games, start) = (games(Rule::Standard, 4), Model::of_tables([]));
    let (mut whole, mut resumed) = (trainer(&games, &start), trainer(&games, &start));
    whole.step();
    let checkpoint = whole.checkpoint();
    assert!(!trainer(&games[1..], &start).resume(&checkpoint), "it is of other games");
    assert!(!resumed.resume(&checkpoint[..checkpoint.len() - 1]));
    assert!(resumed.resume(&checkpoint) && resumed.steps_done() == 1);
    let halfway = resumed.export().to_bytes();
    whole.step();
    resumed.step();
    assert!(whole.export().to_bytes() == resumed.export().to_bytes());
    assert!(whole.export().to_bytes() != halfway);
}

#[test]
fn a_fit_ends_with_a_trunk_of_integers_and_rounds_the_common_windows_first() {
    let games = games(Rule::Standard, 4);
    let tables = Model::embedded().get(Rule::Standard).unwrap().tables.clone();
    let plan = Plan { epochs: 10, rate: 0.01, seed: 1 };
    let mut trainer = Trainer::new(&games, Model::embedded(), vec![tables], plan);
    let unrounded_stones = |trainer: &Trainer<'_>| {
        let is_unrounded = |row: usize| {
            trainer.optimizer.weights[row] != layout::rounded(row, trainer.optimizer.weights[row])
        };
        let windows = Window::distinct().zip(0..).filter(|it| is_unrounded(layout::line(it.1)));
        windows.map(|(window, _)| window.stones()).min()
    };
    let least = [4, 3, 3].map(|steps| {
        (0..steps).for_each(|_| trainer.step());
        unrounded_stones(&trainer)
    });
    assert_eq!(least, [Some(0), Some(2), None]);
}

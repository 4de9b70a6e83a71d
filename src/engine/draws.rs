//! How likely a game is to be drawn.

use super::Score;
use super::eval::terms::SCORE_PER_LOG_ODDS;
use super::eval::{Accumulator, DrawInputs, Model};
use super::search::DrawBounds;
use super::simd::Simd;
use crate::game::{Position, Size};

/// The chance of a draw, from 0 to 1, given a search's score for the side to move.
///
/// [`Score::win_rate`] counts a draw as half a win, so the chance of a win is that less half of
/// this. The forecast is the built-in network's, for two players of Nacre's strength in a quick
/// game.
///
/// ```
/// use nacre::{Engine, Position, Request, Rule, Size};
///
/// let position = Position::new(Rule::Caro, Size::default());
/// let analysis = Engine::new().think(&position, &Request::default().with_depth(4), |_| {});
/// let score = analysis.lines[0].score;
/// let draws = nacre::engine::draw_rate(&position, score);
/// let wins = score.win_rate() - draws / 2.0;
/// assert!(draws > 0.0 && wins >= 0.0 && wins + draws <= 1.0);
/// ```
pub fn draw_rate(position: &Position, score: Score) -> f64 {
    let model = Model::embedded();
    let calibration = model.get(position.rule()).expect("every rule is embedded").calibration;
    let inputs = draw_inputs(model, position, score);
    draws(score, inputs.map_or(f64::INFINITY, |inputs| calibration.draw_log_odds(inputs)))
}

/// The draw rate for some log-odds of a draw against a win of the side that is behind.
pub(crate) fn draws(score: Score, log_odds: f64) -> f64 {
    let win_rate = score.win_rate();
    2.0 * win_rate.min(1.0 - win_rate) / (1.0 + (-log_odds).exp())
}

/// What a draw is forecast from. None if the side that is behind cannot win.
pub(crate) fn draw_inputs(model: &Model, position: &Position, score: Score) -> Option<DrawInputs> {
    let (tables, network) = (model.pattern_eval(position.rule())?, model.network(position.rule())?);
    let mut board = tables.board(position);
    if score.is_decided() || !DrawBounds::of(&board).lets_the_weaker_side_win(score) {
        return None;
    }
    // The network never learns from a position with a four to block.
    if board.must_block()
        && let Some(block) = board.blocks().into_iter().find(|&cell| board.is_legal(cell))
    {
        board.make(block);
    }
    let output = Accumulator::new(Simd::chosen(), network, tables, position).draw_output(&board);
    let log_odds = |score: i32| f64::from(score) / f64::from(SCORE_PER_LOG_ODDS);
    // Both are near zero in a middle game, which lets their weights be fitted one at a time.
    let crowding = 40.0 / (1.0 + board.empty_count() as f64).sqrt() - 3.0;
    let stones = (position.size().area() - board.empty_count()) as f64 / 50.0 - 1.0;
    let lead = log_odds(score.value().abs()).min(3.0);
    // A fight that would end at the usual board's edge goes on here, until one side errs.
    let spare = board.empty_count().saturating_sub(Size::default().area()) as f64 / 100.0;
    Some([1.0, log_odds(output), crowding, stones, lead, spare])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Rule};

    fn position(rule: Rule, side: i32, moves: &str) -> Position {
        let mut position = Position::new(rule, Size::new(side, side).unwrap());
        moves.split(' ').for_each(|it| position.play(it.parse::<Point>().unwrap()).unwrap());
        position
    }

    #[test]
    fn a_forced_result_is_never_drawn_and_a_dead_position_always() {
        let dead = position(Rule::Freestyle, 5, "a1 b1 b2 c2 c3 d3 d5 e5 e4 a4");
        let open = position(Rule::Freestyle, 15, "h8 i9");
        assert_eq!(draw_rate(&open, Score::win_in(9)), 0.0);
        assert_eq!(draw_rate(&open, Score::loss_in(9)), 0.0);
        assert!(draw_rate(&dead, Score::DRAW) > 0.999);
    }

    #[test]
    fn caro_and_small_boards_are_more_often_drawn() {
        let rate = |rule, side| draw_rate(&position(rule, side, "d4 e5 f3 c5"), Score::DRAW);
        let freestyle = rate(Rule::Freestyle, 20);
        assert!(
            rate(Rule::Caro, 15) > freestyle + 0.2 && rate(Rule::Freestyle, 8) > freestyle + 0.2
        );
    }

    #[test]
    fn caro_is_seldom_drawn_on_a_large_board() {
        for rule in [Rule::Caro, Rule::CaroOverline] {
            let rate = |side| draw_rate(&position(rule, side, "h8 i9 j7 g9"), Score::DRAW);
            assert!(rate(20) < 0.2 && rate(26) < 0.02, "{rule}: {} and {}", rate(20), rate(26));
        }
    }
}

//! Training targets: the value of each position of a game, its best moves, and whether it was drawn.

use smallvec::SmallVec;

use super::game::{SelfPlayGame, Turn};
use super::shard::Header;
use crate::engine::Score;
use crate::engine::board::{Board, Breadth, Cell, CellSet, scramble};
use crate::engine::draws::draws;
use crate::engine::eval::{PatternEval, PolicyMode};
use crate::engine::search::VcfSearch;
use crate::game::{Color, Point, Position};

/// TD(lambda): how much of a target comes from the next position's, and so from the result. The
/// rest is its own search score, which is less noisy but can only repeat what is already believed.
const LAMBDA: f64 = 0.9;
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
    /// None in a branch, and where the result is forced.
    pub is_drawn: Option<bool>,
    /// Best first, with shares that add up to one. It may be empty.
    pub moves: SmallVec<[(Cell, f32); 4]>,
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

/// What a replay meets. The board is as it stands before the step.
pub enum Step {
    Target(Target),
    Make(Cell),
    Undo,
}

/// Replays a game and its branches as far as their moves are possible.
#[inline(always)]
pub fn replay(
    (header, game): &RunGame,
    pattern_eval: &PatternEval,
    mut visit: impl FnMut(&Board, Step),
) {
    let mut board = pattern_eval.board(&Position::new(pattern_eval.rule(), header.size));
    let mut labels = labels(&game.turns, 0, Some(game));
    labels.extend(game.branches.iter().flat_map(|it| self::labels(&it.turns, it.ply, None)));
    // A branch comes before the game's own move from the same position.
    labels.sort_by_key(|label| (label.leaves_at, label.game.is_some()));
    for label in labels {
        while board.ply() > label.ply {
            visit(&board, Step::Undo);
            board.undo();
        }
        let cell = Cell::of(label.turn.point);
        if board.ply() < label.ply
            || !header.size.contains(label.turn.point)
            || !board.is_empty(cell)
        {
            continue;
        }
        if let Some(target) = label.target(&mut board, header) {
            visit(&board, Step::Target(target));
        }
        visit(&board, Step::Make(cell));
        board.make(cell);
    }
}

pub fn result(game: &SelfPlayGame, player: Color) -> f64 {
    game.winner.map_or(0.5, |winner| f64::from(u8::from(winner == player)))
}

/// A move, and what its line of play says of the position before it.
struct Label<'a> {
    turn: Turn,
    ply: usize,
    /// The last ply that its position shares with the game.
    leaves_at: usize,
    /// For the mover.
    win_rate: Option<f64>,
    /// None in a branch.
    game: Option<&'a SelfPlayGame>,
}

impl Label<'_> {
    fn target(&self, board: &mut Board, header: &Header) -> Option<Target> {
        let (score, (choices, mode)) = (self.turn.score?, choices(board)?);
        // The search finds these by itself, so the value should be that of a position without one.
        if score.is_win() && VcfSearch::at_leaf(board).find(usize::MAX).is_ok_and(|it| it.is_some())
        {
            return None;
        }
        let own_choice = [(self.turn.point, u16::from(!self.turn.random))];
        let shares = self.game.map(|game| game.shares_at(self.ply)).filter(|it| !it.is_empty());
        let is_choice = |&&(point, share): &&(Point, u16)| {
            share > 0
                && !score.is_loss()
                && header.size.contains(point)
                && choices.contains(Cell::of(point))
        };
        let shares = shares.unwrap_or(&own_choice).iter().filter(is_choice);
        let total: f32 = shares.clone().map(|&(_, share)| f32::from(share)).sum();
        let target = Target {
            win_rate: self.win_rate.map(|win_rate| win_rate as f32),
            score,
            is_drawn: self.game.filter(|_| !score.is_decided()).map(|game| game.winner.is_none()),
            moves: shares
                .map(|&(point, share)| (Cell::of(point), f32::from(share) / total))
                .collect(),
            choices,
            mode,
        };
        (target.win_rate.is_some() || !target.moves.is_empty()).then_some(target)
    }
}

/// Takes the turns of a game, or of a branch that begins after `start` plies.
fn labels<'a>(turns: &[Turn], start: usize, game: Option<&'a SelfPlayGame>) -> Vec<Label<'a>> {
    let mut decided = 0;
    let label = |(&turn, ply): (&Turn, usize)| {
        let is_decided = turn.score.map_or(decided > 0, Score::is_decided);
        decided = if is_decided { decided + 1 } else { 0 };
        let leaves_at = if game.is_some() { ply } else { start };
        Label { turn, ply, leaves_at, win_rate: (decided <= DECIDED_PLIES).then_some(0.0), game }
    };
    let mut labels: Vec<_> = turns.iter().zip(start..).map(label).collect();
    let mut blacks = game.map(|game| result(game, Color::Black));
    for Label { turn, ply, win_rate, .. } in labels.iter_mut().rev() {
        let for_other_side = |win_rate: f64| if *ply % 2 == 0 { win_rate } else { 1.0 - win_rate };
        if let Some(score) = turn.score {
            let searched = for_other_side(score.win_rate());
            // What follows a random move says nothing of the position before it.
            let later = blacks.filter(|_| !turn.random && !score.is_decided());
            blacks = Some(later.map_or(searched, |it| LAMBDA * it + (1.0 - LAMBDA) * searched));
        }
        *win_rate = win_rate.and(blacks).map(for_other_side);
    }
    labels
}

/// The cross-entropy of the draw output, and its gradient. The score caps the chance of a draw, and
/// the output says how much of that it gets.
pub fn draw_loss(log_odds: f32, score: Score, is_drawn: bool) -> (f32, f32) {
    if is_drawn {
        return value_loss(log_odds, 1.0);
    }
    let draws = (draws(score, log_odds.into()) as f32).min(1.0 - 1e-6);
    (-(-draws).ln_1p(), draws * (1.0 - logistic(log_odds)) / (1.0 - draws))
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
    use super::super::game::{Branch, Policy};
    use super::*;
    use crate::game::{Rule, Size};

    #[test]
    fn a_result_reaches_back_to_the_last_random_move_and_no_further() {
        let turn = |random| Turn { point: Point::new(0, 0), score: Some(Score(0)), random };
        let turns = [turn(false), turn(true), turn(false), turn(false)];
        let game = SelfPlayGame { winner: Some(Color::White), ..SelfPlayGame::default() };
        let targets: Vec<_> =
            labels(&turns, 0, Some(&game)).iter().flat_map(|it| it.win_rate).collect();
        assert_eq!(targets.len(), 4);
        let expected = [0.5, 0.5, 0.5 - 0.5 * LAMBDA * LAMBDA, 0.5 + 0.5 * LAMBDA];
        assert!(targets.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{targets:?}");
    }

    #[test]
    fn a_branch_is_replayed_from_its_position_and_knows_nothing_of_the_result() {
        let point = |name: &str| name.parse::<Point>().unwrap();
        let turn = |name, score| Turn { point: point(name), score, random: score.is_none() };
        let game = SelfPlayGame {
            turns: vec![turn("h8", None), turn("i9", Some(Score(0)))],
            branches: vec![Branch {
                ply: 1,
                turns: vec![turn("g7", None), turn("h7", Some(Score(220)))],
            }],
            policies: vec![Policy {
                ply: 1,
                shares: vec![(point("i9"), 3), (point("h9"), 1), (point("a1"), 4)],
            }],
            ..SelfPlayGame::default()
        };
        let (rule, size) = (Rule::Freestyle, Size::default());
        let header =
            Header { rule, size, seed: 0, nodes: 1, slips: 0, lines: 3, branches: 1, weights: 0 };
        let mut steps = Vec::new();
        replay(&(header, game), &PatternEval::embedded(rule), |_, step| {
            steps.push(match step {
                Step::Make(cell) => cell.point().to_string(),
                Step::Undo => "undo".to_owned(),
                Step::Target(Target { win_rate, is_drawn, moves, .. }) => {
                    let shares: Vec<_> = moves.iter().map(|it| it.1).collect();
                    format!("{:.2} {is_drawn:?} {shares:?}", win_rate.unwrap())
                }
            });
        });
        assert_eq!(
            steps.join(", "),
            "h8, g7, 0.75 None [1.0], h7, undo, undo, 0.50 Some(true) [0.75, 0.25], i9"
        );
    }
}

//! Games between engines in this process, limited by nodes so that a seed decides them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt, SeedableRng};

use super::game::{Branch, Policy, SelfPlayGame, Turn};
use super::openings::{LEVEL, OpeningSpec, level_opening};
use super::shard::Header;
use crate::engine::board::{Board, Cell, scramble};
use crate::engine::eval::PatternEval;
use crate::engine::{Engine, Line, Request, Score, Setup};
use crate::game::{Point, Position};

/// A game that has lasted this long is called a draw: little is left to learn from it.
pub const MOST_STONES: usize = 140;
/// A calm game has little left to teach. It gets no branches, and each move may end it as a draw.
const CALM_ENDS_ONE_IN: u32 = 8;
/// Level openings give long games, but only uneven ones teach what an early lead is worth, and
/// people's openings are mostly uneven.
const OPENING_MARGINS: [i32; 3] = [2 * LEVEL, 4 * LEVEL, 10 * LEVEL];
/// The searches of a branch. The later ones sharpen the first one's value.
const BRANCH_SEARCHES: usize = 3;
/// A move that scores this much less than another gets 1/e of its share of the policy.
const TEMPERATURE: f64 = 30.0;

/// The random numbers of one game of a run.
pub fn game_rng(seed: u64, number: u32) -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ u64::from(number))
}

/// A level opening, or the empty board where there is none to be found.
pub fn opening(engine: &mut Engine, rng: &mut impl Rng, spec: &OpeningSpec) -> Position {
    level_opening(engine, rng, spec).unwrap_or_else(|| Position::new(spec.rule, spec.size))
}

/// The game with that number in a run.
pub fn play(header: Header, setup: &Setup, number: u32) -> SelfPlayGame {
    let Header { rule, size, nodes, slips, lines, branches, .. } = header;
    let (mut rng, mut engine) = (game_rng(header.seed, number), setup.engine());
    let pattern_eval = &engine.pattern_eval(rule);
    let margin = *OPENING_MARGINS.choose(&mut rng).expect("there are some");
    let spec = OpeningSpec { rule, size, stones: 2..=7, nodes: nodes / 2, margin };
    let mut position = opening(&mut engine, &mut rng, &spec);
    let points = position.moves().iter().filter_map(|played| played.point());
    let mut game =
        SelfPlayGame { number, turns: points.map(unsearched).collect(), ..<_>::default() };
    let request = Request::default().with_nodes(nodes).with_lines(lines.into());
    let (mut board, mut score) = (pattern_eval.board(&position), Score::DRAW);
    // Games without slips calibrate the forecasts, and so need their true results.
    let most_stones = if slips > 0 { MOST_STONES } else { usize::MAX };
    while position.outcome().is_none() && (game.turns.len() < most_stones || score.is_decided()) {
        let is_calm = slips > 0 && is_calm(&game.turns);
        if is_calm && rng.random_ratio(1, CALM_ENDS_ONE_IN) {
            break;
        }
        let turn = if let Some(point) = only_block(&board) {
            Turn { point, score: None, random: false }
        } else {
            let (ply, analysis) = (game.turns.len(), engine.think(&position, &request, |_| {}));
            let Some(best) = analysis.lines.first() else { break };
            score = best.score;
            let mut happens = |one_in: u8| {
                one_in > 0 && !score.is_decided() && rng.random_ratio(1, one_in.into())
            };
            if !is_calm && happens(branches) {
                let (start, path) = (position.clone(), &analysis.current_line);
                let turns = branch(&mut engine, start, path, nodes);
                game.branches.extend(turns.map(|turns| Branch { ply, turns }));
            }
            if analysis.lines.len() > 1 && !score.is_decided() {
                game.policies.push(Policy { ply, shares: shares(&analysis.lines) });
            }
            let slip = happens(slips).then(|| slip(&board, pattern_eval, &mut rng)).flatten();
            Turn {
                point: slip.unwrap_or(best.moves[0]),
                score: Some(score),
                random: slip.is_some(),
            }
        };
        position.play(turn.point).expect("the point is empty and the game is on");
        board.make(Cell::of(turn.point));
        game.turns.push(turn);
    }
    SelfPlayGame { winner: position.outcome().and_then(|outcome| outcome.winner()), ..game }
}

/// Whether a game is past its opening, and its last few searches all found it level.
fn is_calm(turns: &[Turn]) -> bool {
    const LEAST_STONES: usize = 40;
    const SEARCHES: usize = 8;
    const MARGIN: i32 = 25;
    let mut latest = turns.iter().rev().filter_map(|turn| turn.score).take(SEARCHES);
    turns.len() >= LEAST_STONES && latest.all(|score| score.value().abs() <= MARGIN)
}

fn unsearched(point: Point) -> Turn {
    Turn { point, score: None, random: true }
}

fn shares(lines: &[Line]) -> Vec<(Point, u16)> {
    let share = |line: &Line| {
        let behind = f64::from(lines[0].score.value() - line.score.value());
        (line.moves[0], (1000.0 * (-behind / TEMPERATURE).exp()) as u16)
    };
    lines.iter().map(share).collect()
}

/// Searches afresh the node that a path leads to, and plays on a little. The node at which a search
/// ran out is as good as a random one of its tree, and such nodes are what the network is asked
/// about.
fn branch(
    engine: &mut Engine,
    mut position: Position,
    path: &[Point],
    nodes: u64,
) -> Option<Vec<Turn>> {
    path.first()?;
    path.iter().try_for_each(|&point| position.play(point).ok().map(drop))?;
    let mut turns: Vec<_> = path.iter().copied().map(unsearched).collect();
    let mut board = engine.pattern_eval(position.rule()).board(&position);
    let (request, mut searches) = (Request::default().with_nodes(nodes), 0);
    while searches < BRANCH_SEARCHES && position.outcome().is_none() && board.quick_win().is_none()
    {
        let (point, score) = match only_block(&board) {
            Some(point) => (point, None),
            None => {
                let analysis = engine.think(&position, &request, |_| {});
                (analysis.best()?, analysis.score())
            }
        };
        turns.push(Turn { point, score, random: false });
        searches += usize::from(score.is_some());
        if score.is_some_and(Score::is_decided) {
            break;
        }
        position.play(point).ok()?;
        board.make(Cell::of(point));
    }
    (searches > 0).then_some(turns)
}

/// The one answer to a four. It teaches nothing, and so gets no search.
fn only_block(board: &Board) -> Option<Point> {
    let blocks = (board.must_block() && board.quick_win().is_none()).then(|| board.blocks())?;
    (blocks.len() == 1).then(|| blocks[0].point())
}

/// A move that is plausible but seldom best: the likeliest of a few drawn at random. A search mostly
/// meets positions that follow a poor move, so the games need some too.
fn slip(board: &Board, pattern_eval: &PatternEval, rng: &mut impl Rng) -> Option<Point> {
    const DRAWN: usize = 16;
    let (cells, mode) = super::targets::choices(board)?;
    let legal = cells.iter().filter(|&cell| board.is_legal(cell));
    let drawn = legal.sample(rng, DRAWN);
    let score = pattern_eval.move_scorer(board, mode);
    (drawn.len() == DRAWN)
        .then(|| drawn.into_iter().max_by_key(|&cell| score(cell)))?
        .map(|cell| cell.point())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size};

    #[test]
    fn a_calm_game_is_cut_short_unless_its_result_is_wanted() {
        // Caro on a small board is soon a dead draw.
        let (rule, size) = (Rule::Caro, Size::new(10, 10).unwrap());
        let draws = |slips| {
            let header = Header {
                rule,
                size,
                seed: 1,
                nodes: 200,
                slips,
                lines: 1,
                branches: 1,
                weights: 0,
            };
            let games = (0..6).map(|number| play(header, &Setup::default(), number));
            games.filter(|game| game.winner.is_none()).collect::<Vec<_>>()
        };
        let (cut, whole) = (draws(u8::MAX), draws(0));
        assert!(!cut.is_empty() && !whole.is_empty());
        assert!(whole.iter().all(|game| game.turns.len() == size.area()));
        for game in cut {
            assert!(game.turns.len() < size.area() && is_calm(&game.turns));
            assert!(game.branches.iter().all(|branch| !is_calm(&game.turns[..branch.ply])));
        }
    }
}

//! A position suite: positions whose best move only a long search finds. It shows in minutes whether
//! a change to the search is worth hours of games.

use std::time::Duration;

use crate::engine::{Analysis, Engine, Event, Line, Request, Score};
use crate::game::{Point, Position};

/// The searches that sift the candidates get these shares of the long one's nodes.
const SHORT: u64 = 256;
const MEDIUM: u64 = 16;
/// How much win rate the answer must have over every other move.
const LEAST_LEAD: f64 = 0.15;

/// When a search turned to a right move, and kept to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found {
    pub nodes: u64,
    pub time: Duration,
}

/// Searches a position from an empty table. A move is right if it is an answer or a mirror image
/// of one, or if it wins by force.
pub fn attempt(
    engine: &mut Engine,
    position: &Position,
    answers: &[Point],
    request: &Request,
) -> (Analysis, Option<Found>) {
    let is_answer = |best| answers.iter().any(|&it| is_same_move(position, it, best));
    let mut found = None;
    let mut follow = |analysis: &Analysis| {
        let is_right =
            analysis.best().is_some_and(is_answer) || analysis.score().is_some_and(Score::is_win);
        let now = Found { nodes: analysis.nodes, time: analysis.time };
        found = is_right.then(|| found.unwrap_or(now));
    };
    engine.clear();
    engine.prepare(position.rule(), request);
    let analysis = engine.think(position, request, |event| {
        if let Event::Depth(analysis) = event {
            follow(analysis);
        }
    });
    follow(&analysis);
    (analysis, found)
}

/// Whether a position with that score could still go either way.
pub fn is_open(score: Score) -> bool {
    (LEAST_LEAD..1.0 - LEAST_LEAD).contains(&score.win_rate())
}

/// The two best lines of the `long` search, which must have a node limit, if the first is clearly
/// better, a short search misses it, and it wins by force or one twice as long keeps to it.
pub fn problem(engine: &mut Engine, position: &Position, long: &Request) -> Option<[Line; 2]> {
    let nodes = long.nodes?;
    let mut think = |nodes: u64, lines: usize| {
        engine.clear();
        let (request, mut finished) = (long.clone().with_nodes(nodes).with_lines(lines), None);
        let analysis = engine.think(position, &request, |event| {
            if let Event::Depth(analysis) = event {
                finished = Some(analysis.lines.clone());
            }
        });
        // A stopped iteration may refute the second line, and leave the move that is now second
        // unsearched.
        finished.filter(|_| lines > 1).unwrap_or(analysis.lines)
    };
    let short = think(nodes.div_ceil(SHORT), 1).pop().filter(|line| is_open(line.score))?;
    let differs = |line: &Line| !is_same_move(position, line.moves[0], short.moves[0]);
    let is_news = |line: &Line| {
        let change = (line.score.win_rate() - short.score.win_rate()).abs();
        differs(line) && !line.score.is_loss() && change > LEAST_LEAD / 2.0
    };
    think(nodes.div_ceil(MEDIUM), 1).pop().filter(is_news)?;
    let mut clear_lead = |nodes: u64| {
        let [best, second]: [Line; 2] = think(nodes, 2).try_into().ok()?;
        let is_clear = best.score.win_rate() - second.score.win_rate() >= LEAST_LEAD;
        (is_clear && differs(&best)).then_some([best, second])
    };
    // Most positions have a second move that is as good, and need no long search to show it.
    let [best, second] = clear_lead(2 * nodes.div_ceil(MEDIUM)).and_then(|_| clear_lead(nodes))?;
    // A lead may only mean that the search has yet to see this move lose too.
    let holds =
        |line: Line| is_same_move(position, line.moves[0], best.moves[0]) && !line.score.is_loss();
    let is_answer =
        best.score.is_win() || think(nodes.saturating_mul(2), 1).pop().is_some_and(holds);
    (is_answer && !long.control.is_stopped()).then_some([best, second])
}

fn is_same_move(position: &Position, one: Point, other: Point) -> bool {
    one == other || position.symmetry_between(one, other).is_some()
}

//! Which moves stop a forced win.

use std::time::Duration;

use rayon::prelude::*;

use super::budget::Stopped;
use super::search::{Search, ThreatLimit, Width};
use super::{Attack, Solution, Solver, Task, Verdict};
use crate::engine::Instant;
use crate::engine::board::{Cell, Threat};
use crate::game::{Point, Position};

/// A legal move of the side that faces a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// The move.
    pub point: Point,
    /// Whether the opponent wins after it.
    pub verdict: Verdict,
    /// A four must be answered, so it breaks off a VCF, but may only put it off.
    pub is_four: bool,
}

/// The opponent's forced win, and what each move does to it.
///
/// ```
/// use nacre::engine::solve::{Attack, Defences, Solver, Task, Verdict};
/// use nacre::{Point, Position, Rule, Size};
///
/// let mut position = Position::new(Rule::Freestyle, Size::default());
/// for point in ["h8", "a1", "i8", "a15", "j8"] {
///     position.play(point.parse::<Point>()?)?;
/// }
/// let mut task = Task::default();
/// task.attack = Attack::Vcf;
/// let defences = Defences::find(&mut [Solver::new()], &position, &task);
/// let holding = defences.moves.iter().filter(|it| it.verdict == Verdict::NoWin);
/// assert_eq!(holding.map(|it| it.point.to_string()).collect::<Vec<_>>(), ["g8", "k8"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Defences {
    /// The position with the opponent to move.
    pub passed: Position,
    /// What the opponent has there.
    pub threat: Solution,
    /// Every legal move, column by column; none if there is no threat.
    pub moves: Vec<Defence>,
    /// The moves made inside the searches.
    pub nodes: u64,
    /// How long it all took.
    pub time: Duration,
}

impl Defences {
    /// Shares the moves among the solvers, of which there must be one at least.
    pub fn find(solvers: &mut [Solver], position: &Position, task: &Task) -> Self {
        let (started, attacker) = (Instant::now(), position.to_move().opponent());
        let (rule, grid) = (position.rule(), position.grid());
        // Not by playing a pass, which after another would be a draw.
        let passed = match position.outcome() {
            None => Position::from_stones(rule, grid.size(), grid.stones(), attacker).ok(),
            Some(_) => None,
        };
        let passed = passed.unwrap_or_else(|| position.clone());
        // An undecided threat leaves time to try the moves, some of which may hold beyond doubt.
        let (time, nodes) = (task.time.map(|it| it / 2), task.nodes.map(|it| it / 2));
        let threat = solvers[0].solve(&passed, &Task { time, nodes, ..task.clone() });
        let points: Vec<_> = match threat.verdict {
            Verdict::NoWin => Vec::new(),
            _ => position.legal_points().collect(),
        };
        let count = solvers.len();
        let time = task.time.map(|time| time.saturating_sub(started.elapsed()));
        let nodes = task.nodes.map(|nodes| nodes.saturating_sub(threat.nodes) / count as u64);
        let task = Task { time, nodes, ..task.clone() };
        let share = |(index, solver): (usize, &mut Solver)| {
            let points = points.iter().copied().skip(index).step_by(count);
            solver.with_search(position, attacker, &task, |search, _| {
                (search.judge_all(points, &task), search.budget.nodes)
            })
        };
        let (moves, nodes): (Vec<_>, Vec<_>) =
            solvers.par_iter_mut().enumerate().map(share).unzip();
        let mut moves = moves.concat();
        moves.sort_by_key(|defence| defence.point);
        let nodes = threat.nodes + nodes.iter().sum::<u64>();
        Self { passed, threat, moves, nodes, time: started.elapsed() }
    }
}

impl Search<'_> {
    /// Goes round the undecided moves with ever more nodes, so that no hard one holds up the rest.
    fn judge_all(&mut self, points: impl Iterator<Item = Point>, task: &Task) -> Vec<Defence> {
        let threat = |point| self.board.threat(self.board.to_move(), Cell::of(point));
        let unjudged = |point| Defence {
            point,
            // A five ends the game.
            verdict: if threat(point) == Threat::Five { Verdict::NoWin } else { Verdict::Unknown },
            is_four: threat(point).is_four(),
        };
        let mut moves: Vec<_> = points.map(unjudged).collect();
        let is_open = |defence: &Defence| defence.verdict == Verdict::Unknown;
        let mut nodes = 1000u64;
        while moves.iter().any(is_open) {
            for defence in moves.iter_mut().filter(|defence| is_open(defence)) {
                if self.budget.is_spent() {
                    return moves;
                }
                defence.verdict =
                    match self.after(Cell::of(defence.point), |it| it.wins(task, nodes)) {
                        Ok(true) => Verdict::Win,
                        Ok(false) => Verdict::NoWin,
                        Err(Stopped) => Verdict::Unknown,
                    };
            }
            nodes = nodes.saturating_mul(2);
        }
        moves
    }

    fn wins(&mut self, task: &Task, nodes: u64) -> Result<bool, Stopped> {
        let left = ThreatLimit::new(task.max_threats);
        self.budget.share(nodes);
        match task.attack {
            Attack::Vcf => Ok(self.find_vcf(left, Width::Complete)?.is_some()),
            Attack::Vct => self.vct_within(left, nodes),
        }
    }
}

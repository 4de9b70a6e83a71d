//! The solver's public interface.

use std::sync::Arc;
use std::time::Duration;

use super::budget::{Budget, Stopped};
use super::build::{Builder, Extent};
use super::plan::Step;
use super::search::{Memory, Search, ThreatLimit, Width};
use super::{Attack, Proof, Solution, Task, Verdict};
use crate::engine::Instant;
use crate::engine::eval::PatternEval;
use crate::game::{Color, Position, Rule};

/// Looks for forced wins, and proves them.
///
/// ```
/// use nacre::{Point, Position, Rule, Size, Solver, Task, Verdict};
///
/// let mut position = Position::new(Rule::Renju, Size::default());
/// for point in ["h8", "a1", "i8", "a3", "h9", "o1"] {
///     position.play(point.parse::<Point>()?)?;
/// }
/// let mut task = Task::default();
/// task.proof = true;
/// let solution = Solver::new().solve(&position, &task);
/// assert_eq!(solution.verdict, Verdict::Win);
/// solution.proof.expect("it was asked for").verify()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    memory: Memory,
    pattern_evals: Vec<Arc<PatternEval>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// A win, before it is written out.
struct Win {
    /// Its fours, if they are enough. If not, it is in the table.
    plan: Option<Vec<Step>>,
    left: ThreatLimit,
    shortest: bool,
}

impl Solver {
    /// The most that [`Self::new`] lets the table take.
    pub const DEFAULT_HASH_BYTES: usize = 256 << 20;

    /// A solver whose table may grow to 256 MB.
    pub fn new() -> Self {
        Self::with_hash_size(Self::DEFAULT_HASH_BYTES)
    }

    /// A solver whose table may grow to that many bytes. A full table slows it, but changes no
    /// verdict.
    pub fn with_hash_size(bytes: usize) -> Self {
        Self { memory: Memory::new(bytes), pattern_evals: Vec::new() }
    }

    /// Orders moves by these pattern tables under their rules, in place of the embedded ones.
    #[doc(hidden)]
    pub fn guided_by(self, pattern_evals: Vec<Arc<PatternEval>>) -> Self {
        Self { pattern_evals, ..self }
    }

    /// Decides whether the side to move has a forced win. In a finished game it has none.
    pub fn solve(&mut self, position: &Position, task: &Task) -> Solution {
        self.with_search(position, position.to_move(), task, |search, started| {
            let mut solution = Solution::of(Verdict::NoWin);
            if position.outcome().is_none() {
                solution = solve(search, position, task).unwrap_or(Solution::of(Verdict::Unknown));
            }
            Solution { nodes: search.budget.nodes, time: started.elapsed(), ..solution }
        })
    }

    /// The clock starts once the rule's tables, which are made once for all, are ready.
    pub(super) fn with_search<T>(
        &mut self,
        position: &Position,
        attacker: Color,
        task: &Task,
        job: impl FnOnce(&mut Search, Instant) -> T,
    ) -> T {
        let pattern_eval = self.pattern_eval(position.rule());
        let board = pattern_eval.board(position);
        let started = Instant::now();
        self.memory.clear();
        let budget = Budget::new(task, started);
        job(&mut Search::new(board, attacker, &pattern_eval, &mut self.memory, budget), started)
    }

    fn pattern_eval(&self, rule: Rule) -> Arc<PatternEval> {
        let own =
            self.pattern_evals.iter().find(|pattern_eval| pattern_eval.rule() == rule).cloned();
        own.unwrap_or_else(|| PatternEval::embedded(rule))
    }
}

fn solve(search: &mut Search, position: &Position, task: &Task) -> Result<Solution, Stopped> {
    let Some(mut win) = find(search, task.attack, ThreatLimit::new(task.max_threats))? else {
        return Ok(Solution::of(Verdict::NoWin));
    };
    if task.shortest && task.attack == Attack::Vct {
        win = with_fewest_threats(search, win);
    }
    search.budget.lift();
    let mut build =
        |extent| Builder::build(search, position, win.plan.as_deref(), win.left, extent);
    let line = build(Extent::MainLine)?.main_line();
    let proof = task.proof.then(|| build(Extent::Whole).ok()).flatten();
    // What was searched again for the proof may have changed which defence lasts longest.
    let line = proof.as_ref().map_or(line, Proof::main_line);
    let kind = Some(if win.plan.is_some() { Attack::Vcf } else { Attack::Vct });
    Ok(Solution { line, proof, kind, shortest: win.shortest, ..Solution::of(Verdict::Win) })
}

fn find(search: &mut Search, attack: Attack, left: ThreatLimit) -> Result<Option<Win>, Stopped> {
    // A VCF is the plainest win, so its search has the first share of the nodes, and one in each
    // round until it is done.
    let (mut for_vcf, mut for_vct) = (400, Search::FIRST_ROUND);
    let by_threats = |wins: bool| wins.then_some(Win { plan: None, left, shortest: false });
    loop {
        if attack == Attack::Vct {
            search.budget.share(for_vcf);
        }
        match search.find_vcf(left, Width::Complete) {
            Ok(Some(fours)) => {
                let shortest =
                    search.shorten(fours, Width::Complete).is_ok() && attack == Attack::Vcf;
                return Ok(Some(Win {
                    plan: Some(std::mem::take(&mut search.plan)),
                    left,
                    shortest,
                }));
            }
            none if attack == Attack::Vcf => return none.map(|_| None),
            Ok(None) => return search.find_vct(left).map(by_threats),
            Err(Stopped) => {}
        }
        match search.vct_within(left, for_vct) {
            Err(Stopped) if !search.budget.is_spent() => {
                (for_vcf, for_vct) = (for_vct / 4, for_vct.saturating_mul(2));
            }
            decided => return decided.map(by_threats),
        }
    }
}

/// Allows one more threat at a time. The known win stands if none is shorter, or time runs out.
fn with_fewest_threats(search: &mut Search, known: Win) -> Win {
    let fours = known.plan.as_ref().map(|plan| plan.first().map_or(0, |step| step.fours));
    for threats in 0..fours.unwrap_or(u16::MAX) {
        let left = ThreatLimit::new(Some(threats.into()));
        match search.find_vct(left) {
            Ok(false) => {}
            Ok(true) => return Win { plan: None, left, shortest: true },
            Err(Stopped) => return known,
        }
    }
    Win { shortest: true, ..known }
}

impl Solution {
    fn of(verdict: Verdict) -> Self {
        let (line, time) = (Vec::new(), Duration::ZERO);
        Self { verdict, line, proof: None, nodes: 0, time, kind: None, shortest: false }
    }
}

//! The JSON form of the solver's results.

use std::time::Duration;

use serde::Serialize;

use super::{Attack, Defence, Defences, Solution, Task, Verdict};
use crate::game::{Color, Outcome, Point, Position, Rule, Size};

impl Solution {
    /// What `nacre solve --json` prints, given the position and the task that were solved.
    pub fn json(&self, position: &Position, task: &Task) -> impl Serialize + use<> {
        SolutionReport::new(position, task, self)
    }
}

impl Defences {
    /// What `nacre solve --defences --json` prints. The result and the line are those of the
    /// opponent's threat.
    pub fn json(&self, position: &Position, task: &Task) -> impl Serialize + use<> {
        let report = |defence: &Defence| DefenceReport {
            r#move: defence.point,
            result: match defence.verdict {
                Verdict::Win => "loses",
                Verdict::NoWin => "holds",
                Verdict::Unknown => "unknown",
            },
            four: defence.is_four,
        };
        SolutionReport {
            nodes: self.nodes,
            time_ms: milliseconds(self.time),
            defences: Some(self.moves.iter().map(report).collect()),
            ..SolutionReport::new(position, task, &self.threat)
        }
    }
}

#[doc(hidden)]
#[derive(Serialize)]
pub struct SolutionReport {
    rule: Rule,
    size: Size,
    to_move: Color,
    /// How the game has ended, if it has.
    outcome: Option<Outcome>,
    mode: &'static str,
    pub result: &'static str,
    /// Whether the win is by fours or needs other threats.
    pub kind: Option<&'static str>,
    pub line: Vec<Point>,
    /// Whether no win of that mode takes fewer threats.
    shortest: bool,
    pub nodes: u64,
    pub time_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    defences: Option<Vec<DefenceReport>>,
}

#[derive(Serialize)]
struct DefenceReport {
    r#move: Point,
    result: &'static str,
    four: bool,
}

impl SolutionReport {
    pub fn new(position: &Position, task: &Task, solution: &Solution) -> Self {
        Self {
            rule: position.rule(),
            size: position.size(),
            to_move: position.to_move(),
            outcome: position.outcome(),
            mode: task.attack.name(),
            result: match solution.verdict {
                Verdict::Win => "win",
                Verdict::NoWin => "no-win",
                Verdict::Unknown => "unknown",
            },
            kind: solution.kind.map(Attack::name),
            line: solution.line.clone(),
            shortest: solution.shortest,
            nodes: solution.nodes,
            time_ms: milliseconds(solution.time),
            defences: None,
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

//! The JSON of `nacre solve`.

use std::time::Duration;

use serde::Serialize;

use crate::{output, show};
use nacre::engine::solve::{Attack, Defence, Defences, Solution, Task, Verdict};
use nacre::game::Position;

#[derive(Serialize)]
pub struct Report {
    rule: &'static str,
    size: [i32; 2],
    to_move: String,
    /// How the game has ended, if it has.
    outcome: Option<String>,
    mode: &'static str,
    pub result: &'static str,
    /// Whether the win is by fours or needs other threats.
    pub kind: Option<&'static str>,
    pub line: Vec<String>,
    /// Whether no win of that mode takes fewer threats.
    shortest: bool,
    pub nodes: u64,
    pub time_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    defences: Option<Vec<DefenceReport>>,
}

#[derive(Serialize)]
struct DefenceReport {
    r#move: String,
    result: &'static str,
    four: bool,
}

impl Report {
    pub fn new(position: &Position, task: &Task, solution: &Solution) -> Self {
        Self {
            rule: position.rule().name(),
            size: output::sides(position.size()),
            to_move: position.to_move().to_string(),
            outcome: position.outcome().map(show::result),
            mode: task.attack.name(),
            result: match solution.verdict {
                Verdict::Win => "win",
                Verdict::NoWin => "no-win",
                _ => "unknown",
            },
            kind: solution.kind.map(Attack::name),
            line: output::names(&solution.line),
            shortest: solution.shortest,
            nodes: solution.nodes,
            time_ms: milliseconds(solution.time),
            defences: None,
        }
    }

    /// The result and the line are those of the opponent's threat.
    pub fn of_defences(position: &Position, task: &Task, defences: &Defences) -> Self {
        let report = |defence: &Defence| DefenceReport {
            r#move: defence.point.to_string(),
            result: match defence.verdict {
                Verdict::Win => "loses",
                Verdict::NoWin => "holds",
                _ => "unknown",
            },
            four: defence.is_four,
        };
        Self {
            nodes: defences.nodes,
            time_ms: milliseconds(defences.time),
            defences: Some(defences.moves.iter().map(report).collect()),
            ..Self::new(position, task, &defences.threat)
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

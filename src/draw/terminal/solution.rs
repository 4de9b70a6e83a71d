//! What the solver and the checker found.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::{Diagram, Look, STRONG, fact, printable};
use crate::draw::Figure;
use crate::engine::solve::{Attack, Defence, Defences, Proof, Refutation, Solution, Task, Verdict};
use crate::formats::move_list;
use crate::game::{Outcome, Point, Position};

/// The board with the winning line numbered on it, the kind of win, and its length.
pub struct Answer<'a> {
    pub position: &'a Position,
    pub task: &'a Task,
    pub solution: &'a Solution,
    /// Where the proof was written.
    pub proof_file: Option<&'a Path>,
    pub look: Look,
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, task, solution, proof_file, look } = *self;
        heading(f, position, Figure::after_line(position, &solution.line), look)?;
        strong_fact(f, "Result", claim(position, task, solution))?;
        line(f, position, solution)?;
        if let (Some(file), Some(proof)) = (proof_file, &solution.proof) {
            let file = printable(&file.display().to_string());
            fact(f, "Proof", format_args!("{file}, {}", counted(proof.moves(), "move", "moves")))?;
        }
        searched(f, solution.nodes, solution.time)
    }
}

/// The threat, and the board with the moves that stop it marked.
pub struct DefenceList<'a> {
    pub position: &'a Position,
    pub task: &'a Task,
    pub defences: &'a Defences,
    pub look: Look,
}

impl fmt::Display for DefenceList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Defences { passed, threat, moves, nodes, time } = self.defences;
        let points = |verdict, delaying: bool| -> Vec<Point> {
            let kind = |it: &&Defence| verdict != Verdict::NoWin || it.is_four == delaying;
            moves
                .iter()
                .filter(|it| it.verdict == verdict)
                .filter(kind)
                .map(|it| it.point)
                .collect()
        };
        let groups = [
            ("Holds", "!", points(Verdict::NoWin, false), ""),
            ("Fours", "4", points(Verdict::NoWin, true), " (they hold, but may only delay)"),
            ("Unknown", "?", points(Verdict::Unknown, false), ""),
        ];
        let marks =
            groups.iter().flat_map(|(_, mark, points, _)| points.iter().map(move |&it| (it, mark)));
        heading(f, self.position, Figure::new(self.position).marked(marks), self.look)?;
        let mover = self.position.to_move();
        let claim = claim(passed, self.task, threat);
        strong_fact(f, "Threat", format_args!("if {mover} passes, {claim}"))?;
        line(f, passed, threat)?;
        for (label, mark, points, note) in groups.iter().filter(|group| !group.2.is_empty()) {
            let points = move_list::write(points);
            fact(f, &format!("{label} {mark}"), format_args!("{points}{note}"))?;
        }
        match points(Verdict::Win, false).len() {
            0 => {}
            all if all == moves.len() => strong_fact(f, "Loses", "every move")?,
            some => fact(f, "Loses", counted(some, "other move", "other moves"))?,
        }
        searched(f, *nodes, *time)
    }
}

/// What the checker says of a proof. The line that refutes one is numbered on the board.
pub struct ProofView<'a> {
    pub proof: &'a Proof,
    pub refutation: Option<&'a Refutation>,
    pub look: Look,
}

impl fmt::Display for ProofView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.proof.position();
        let line = self.refutation.map_or(&[][..], Refutation::line);
        heading(f, position, Figure::after_line(position, line), self.look)?;
        fact(f, "Claim", format_args!("{} moves and wins", position.to_move()))?;
        fact(f, "Proof", counted(self.proof.moves(), "move", "moves"))?;
        match self.refutation {
            Some(refutation) => strong_fact(f, "Rejected", refutation),
            None => strong_fact(f, "Valid", "every legal defence loses"),
        }
    }
}

fn heading(
    f: &mut fmt::Formatter<'_>,
    position: &Position,
    figure: Figure,
    look: Look,
) -> fmt::Result {
    writeln!(f, "{}", Diagram::of(figure, look))?;
    fact(f, "Rule", format_args!("{}, {}", position.rule(), position.size()))
}

fn claim(position: &Position, task: &Task, solution: &Solution) -> String {
    let mover = position.to_move();
    let kind = match solution.kind.unwrap_or(task.attack) {
        Attack::Vcf => "continuous fours (VCF)",
        Attack::Vct => "continuous threats (VCT)",
    };
    let within = |most| format!(" within {}", counted(most as usize, "threat", "threats"));
    let within = task.max_threats.map(within).unwrap_or_default();
    match solution.verdict {
        Verdict::Win if solution.line.len() == 1 => format!("{mover} wins at once"),
        Verdict::Win => format!("{mover} wins by {kind}"),
        Verdict::NoWin => format!("{mover} has no win by {kind}{within}"),
        Verdict::Unknown => format!("it is unknown whether {mover} wins by {kind}{within}"),
    }
}

fn line(f: &mut fmt::Formatter<'_>, position: &Position, solution: &Solution) -> fmt::Result {
    let Some(last) = solution.line.last() else { return Ok(()) };
    fact(f, "Line", move_list::write(&solution.line))?;
    let mut end = position.clone();
    let played = solution.line.iter().try_for_each(|&point| end.play(point));
    let ending = match played.ok().and(end.outcome()) {
        Some(Outcome::Foul(foul)) => format!("black's forced foul at {last} ({foul})"),
        _ => format!("the five at {last}"),
    };
    let shortest = if solution.shortest { "; no win takes fewer threats" } else { "" };
    let plies = counted(solution.line.len(), "ply", "plies");
    fact(f, "Length", format_args!("{plies} to {ending}{shortest}"))
}

fn searched(f: &mut fmt::Formatter<'_>, nodes: u64, time: Duration) -> fmt::Result {
    let nodes = counted(nodes as usize, "node", "nodes");
    fact(f, "Searched", format_args!("{nodes} in {:.3} s", time.as_secs_f64()))
}

fn strong_fact(f: &mut fmt::Formatter<'_>, label: &str, value: impl fmt::Display) -> fmt::Result {
    fact(f, label, format_args!("{STRONG}{value}{STRONG:#}"))
}

/// A number with its noun, singular or plural.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

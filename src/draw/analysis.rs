use std::fmt;
use std::time::Duration;

use super::{FAINT, STRONG, fact};
use crate::engine::sisters;
use crate::engine::{Analysis, Line, Score};
use crate::formats::move_list;
use crate::game::{Position, sister};

/// As many as fit beside the figures on a narrow terminal. The conclusion gives the whole line.
const MOVES_IN_A_ROW: usize = 9;

/// An analysis of any game, with its moves written out.
pub struct Findings {
    pub lines: Vec<Finding>,
    pub depth: u32,
    pub nodes: u64,
    pub time: Duration,
}

/// One line of an analysis.
pub struct Finding {
    /// From 1. Mirror images share a rank.
    pub rank: usize,
    pub score: Score,
    /// The stones to place now.
    pub turn: Vec<String>,
    /// The whole line as a move list, which begins with that many moves for this turn.
    pub moves: Vec<String>,
    turn_moves: usize,
}

impl Finding {
    fn of_moves(rank: usize, score: Score, moves: &[impl ToString]) -> Self {
        let moves: Vec<_> = moves.iter().map(ToString::to_string).collect();
        Self { rank, score, turn: moves[..1].to_vec(), moves, turn_moves: 1 }
    }
}

impl Findings {
    /// The analysis of that position. A pass is a line like any other.
    pub fn of(position: &Position, analysis: &Analysis) -> Self {
        let finding = |(line, rank): (&Line, _)| Finding::of_moves(rank, line.score, &line.moves);
        let pass =
            analysis.pass.iter().map(|it| Finding::of_moves(1, it.score, &analysis.best_line()));
        let lines = analysis.lines.iter().zip(analysis.ranks(position)).map(finding).chain(pass);
        let &Analysis { depth, nodes, time, .. } = analysis;
        Self { lines: lines.collect(), depth, nodes, time }
    }

    /// A stone of the turn that is already down is left out.
    pub fn of_sister(position: &sister::Position, analysis: &sisters::Analysis) -> Self {
        let (game, down) = (position.game(), usize::from(position.begun().is_some()));
        let finding = |sisters::Line { rank, score, turns }: &sisters::Line| Finding {
            rank: *rank,
            score: *score,
            turn: game.write_points(turns[0].points().skip(down)),
            moves: game.write_moves(turns).split_off(down),
            turn_moves: game.write_moves(&turns[..1]).len() - down,
        };
        let &sisters::Analysis { ref lines, depth, nodes, time } = analysis;
        Self { lines: lines.iter().map(finding).collect(), depth, nodes, time }
    }
}

/// The head of the table that [`DepthRows`] fill.
pub struct DepthHeading;

/// One depth of a search: a row for each of its lines.
pub struct DepthRows<'a>(pub &'a Findings);

/// What a search found, ending with the best move.
pub struct Conclusion<'a> {
    pub findings: &'a Findings,
    pub mover: String,
    /// None with three players.
    pub opponent: Option<String>,
    /// Some moves were left out, and the mover may have a better one among them.
    pub restricted: bool,
    /// Who vouches for it, if it came from the book and not from a search.
    pub book: Option<String>,
}

impl fmt::Display for DepthHeading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FAINT}Depth  Score Win rate  Nodes Nodes/s  Seconds  Line{FAINT:#}")
    }
}

impl fmt::Display for DepthRows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { lines, depth, nodes, time } = self.0;
        let seconds = time.as_secs_f64();
        let speed = count((*nodes as f64 / seconds.max(1e-6)) as u64);
        // The figures belong to the depth, so only its first row has them.
        let mut depth = depth.to_string();
        let mut effort = format!("{:>6} {speed:>7} {seconds:>8.2}", count(*nodes));
        for Finding { score, moves, .. } in lines {
            let (points, rate) = (points(*score), win_rate(*score));
            let shown = move_list::write(moves.iter().take(MOVES_IN_A_ROW));
            let more = if moves.len() > MOVES_IN_A_ROW { " ..." } else { "" };
            writeln!(f, "{depth:>5} {points:>6} {rate:>8} {effort:23}  {shown}{more}")?;
            depth.clear();
            effort.clear();
        }
        Ok(())
    }
}

impl fmt::Display for Conclusion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { lines, depth, nodes, time } = self.findings;
        let Some(best) = lines.first() else { return Ok(()) };
        let (nodes, seconds) = (count(*nodes), time.as_secs_f64());
        match self.book.as_ref().map(|credit| credit.replace(char::is_control, "\u{fffd}")) {
            Some(credit) => fact(f, "From book", format_args!("depth {depth}, {credit}"))?,
            None => {
                fact(f, "Searched", format_args!("depth {depth}, {nodes} nodes in {seconds:.2} s"))?
            }
        }
        if lines.len() == 1 {
            fact(f, "Best line", move_list::write(&best.moves))?;
        } else {
            for Finding { rank, score, moves, .. } in lines {
                let (points, rate, moves) =
                    (points(*score), win_rate(*score), move_list::write(moves));
                fact(f, &format!("Line {rank}"), format_args!("{points:<6} {rate:>6}  {moves}"))?;
            }
        }
        let caveat = if self.restricted { " (with the moves allowed)" } else { "" };
        fact(f, "Verdict", verdict(best.score, &self.mover, self.opponent.as_deref()) + caveat)?;
        let turn = move_list::write(&best.moves[..best.turn_moves]);
        fact(f, "Best move", format_args!("{STRONG}{turn}{STRONG:#}"))
    }
}

/// `+120`, or `+M7` for a win in seven plies, as renju programs write it.
pub fn points(score: Score) -> String {
    match score.mate() {
        Some(plies) => format!("{}M{}", if plies > 0 { '+' } else { '-' }, plies.abs()),
        None if score.value() == 0 => "0".to_owned(),
        None => format!("{:+}", score.value()),
    }
}

fn win_rate(score: Score) -> String {
    match score.mate() {
        Some(1..) => "win".to_owned(),
        Some(_) => "loss".to_owned(),
        // Rounding must not pass an estimate off as a certainty.
        None => format!("{:.1}%", (100.0 * score.win_rate()).clamp(0.1, 99.9)),
    }
}

fn verdict(score: Score, mover: &str, opponent: Option<&str>) -> String {
    let opponent = opponent.unwrap_or("another player");
    match score.mate() {
        Some(1) => format!("{mover} wins at once"),
        Some(-1) => format!("{opponent} wins, as the move is a foul"),
        Some(plies) => {
            let winner = if plies > 0 { mover } else { opponent };
            format!("{winner} wins by force, within {} plies", plies.abs())
        }
        None => format!("{} for {mover}, a win rate of {}", points(score), win_rate(score)),
    }
}

/// Three figures and a metric prefix, such as `52.4k`.
fn count(number: u64) -> String {
    let mut scaled = number as f64;
    for prefix in ["", "k", "M", "G"] {
        if scaled < 999.5 {
            let decimals = usize::from(scaled < 9.995) + usize::from(scaled < 99.95);
            return format!("{scaled:.*}{prefix}", if prefix.is_empty() { 0 } else { decimals });
        }
        scaled /= 1000.0;
    }
    format!("{scaled:.2}T")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_keep_three_figures() {
        let counts = [0, 999, 1000, 9999, 52_449, 999_499, 999_500, 2_500_000_000].map(count);
        assert_eq!(counts, ["0", "999", "1.00k", "10.0k", "52.4k", "999k", "1.00M", "2.50G"]);
    }
}

use std::fmt;

use super::{FAINT, STRONG, fact, printable};
use crate::engine::{AnalysisReport, LineReport, Score};
use crate::formats::move_list;

/// As many as fit beside the figures on a narrow terminal. The conclusion gives the whole line.
const MOVES_IN_A_ROW: usize = 9;

/// The head of the table that [`DepthRows`] fill.
pub struct DepthHeading;

/// One depth of a search: a row for each of its lines.
pub struct DepthRows<'a>(pub &'a AnalysisReport);

/// What a search found, ending with the best move.
pub struct Conclusion<'a> {
    pub report: &'a AnalysisReport,
    /// Some moves were left out, and the mover may have a better one among them.
    pub restricted: bool,
}

impl fmt::Display for DepthHeading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{FAINT}Depth  Score Win rate  Nodes Nodes/s  Seconds  Line{FAINT:#}")
    }
}

impl fmt::Display for DepthRows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let AnalysisReport { lines, depth, nodes, time, .. } = self.0;
        let seconds = time.as_secs_f64();
        let speed = count((*nodes as f64 / seconds.max(1e-6)) as u64);
        // The figures belong to the depth, so only its first row has them.
        let mut depth = depth.to_string();
        let mut effort = format!("{:>6} {speed:>7} {seconds:>8.2}", count(*nodes));
        for LineReport { score, pv: moves, .. } in lines {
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
        let AnalysisReport { to_move, opponent, lines, depth, nodes, time, book, .. } = self.report;
        let Some(best) = lines.first() else { return Ok(()) };
        let (nodes, seconds) = (count(*nodes), time.as_secs_f64());
        match book {
            Some(book) => {
                let (proved, source) =
                    (if book.proved { "proved " } else { "" }, printable(&book.source));
                fact(f, "From book", format_args!("depth {depth}, {proved}by {source}"))?
            }
            None => {
                fact(f, "Searched", format_args!("depth {depth}, {nodes} nodes in {seconds:.2} s"))?
            }
        }
        if lines.len() == 1 {
            fact(f, "Best line", move_list::write(&best.pv))?;
        } else {
            for LineReport { rank, score, draw_rate, pv: moves, .. } in lines {
                let (points, rate, moves) =
                    (points(*score), win_rate(*score), move_list::write(moves));
                let draws = draw_rate.filter(|_| score.mate().is_none());
                let draws = draws
                    .map(|it| format!("{:>3}% draws", forecast(*score, it)[1]))
                    .unwrap_or_default();
                let width = if best.draw_rate.is_some() { 10 } else { 0 };
                fact(
                    f,
                    &format!("Line {rank}"),
                    format_args!("{points:<6} {rate:>6} {draws:width$}  {moves}"),
                )?;
            }
        }
        let caveat = if self.restricted { " (with the moves allowed)" } else { "" };
        fact(f, "Verdict", verdict(best.score, to_move, opponent.as_deref()) + caveat)?;
        if let Some(draws) = best.draw_rate.filter(|_| best.score.mate().is_none()) {
            let [wins, draws, losses] = forecast(best.score, draws);
            fact(f, "Forecast", format_args!("{wins}% wins, {draws}% draws, {losses}% losses"))?;
        }
        let turn = move_list::write(&best.pv[..best.turn_moves]);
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

/// Wins, draws and losses, in whole percents that add up to 100. Only a forced result gets all of
/// the wins or the losses.
fn forecast(score: Score, draw_rate: f64) -> [u8; 3] {
    let percent = |rate: f64| (100.0 * rate).round() as u8;
    let draws = percent(draw_rate);
    let least = u8::from(draws == 0);
    let wins = percent(score.win_rate() - draw_rate / 2.0).clamp(least, 100 - draws - least);
    [wins, draws, 100 - wins - draws]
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
    fn a_forecast_adds_up_and_is_never_sure_of_a_winner() {
        let of = |points, draws| forecast(Score::estimate(points), draws);
        assert_eq!(of(0, 0.3), [35, 30, 35]);
        assert_eq!(of(0, 1.0), [0, 100, 0]);
        assert_eq!(of(200, 0.2), [63, 20, 17]);
        assert_eq!([of(2000, 0.0), of(-2000, 0.0)], [[99, 0, 1], [1, 0, 99]]);
    }

    #[test]
    fn counts_keep_three_figures() {
        let counts = [0, 999, 1000, 9999, 52_449, 999_499, 999_500, 2_500_000_000].map(count);
        assert_eq!(counts, ["0", "999", "1.00k", "10.0k", "52.4k", "999k", "1.00M", "2.50G"]);
    }
}

//! The sentences of a review, which are the same wherever it is written.

use super::Reviewed;
use crate::analysis::review::{Finding, Verdict, WINNING};
use crate::engine::Score;
use crate::game::GameResult;
use crate::game::{Color, Outcome};
use crate::store::save::REVIEW_STOPPED;

pub fn side(color: Color) -> &'static str {
    if color == Color::Black { "Black" } else { "White" }
}

/// Rounding must not pass an estimate off as a certainty.
pub fn percent(score: Score) -> String {
    let percent = 100.0 * score.win_rate();
    format!("{:.0}%", if score.is_decided() { percent } else { percent.clamp(1.0, 99.0) })
}

/// Players count only the winner's moves.
fn length(score: Score) -> String {
    match score.mate().map_or(0, |plies| plies.unsigned_abs().div_ceil(2)) {
        1 => "1 move".to_owned(),
        moves => format!("{moves} moves"),
    }
}

impl Reviewed<'_> {
    /// The file, and which of its games this is.
    pub(super) fn source(&self) -> Option<String> {
        let place = self.number.map(|number| format!(", game {number}")).unwrap_or_default();
        self.file.map(|file| format!("{file}{place}"))
    }

    /// What is wrong with a move, or else what it leads to by force.
    pub(super) fn remark(&self, finding: &Finding) -> Option<String> {
        let Finding { played, best, mover, .. } = finding;
        let (own, other, better) = (side(*mover), side(mover.opponent()), best.line[0]);
        let (before, after) = (percent(best.score), percent(played.score));
        if let Some(foul) = finding.foul {
            let lapsed = self.review.positions[finding.number].outcome().is_none();
            let sequel = if lapsed { ", but White played on" } else { "" };
            let excuse = if best.score.is_loss() { " The game was lost already." } else { "" };
            return Some(format!("The point is forbidden to Black ({foul}){sequel}.{excuse}"));
        }
        Some(match (finding.verdict, played.score.mate()) {
            (Verdict::MissedWin, _) if best.score.mate() == Some(1) => {
                format!("{own} had five at {better}.")
            }
            (Verdict::MissedWin, mate) => {
                let now = mate.map_or(format!("stands at {after}"), |_| "loses".to_owned());
                format!(
                    "{own} had a forced win in {} with {better}, and now {now}.",
                    length(best.score)
                )
            }
            (verdict, Some(_)) if verdict.is_fault() => {
                format!("This lets {other} win by force. With {better}, {own} kept {before}.")
            }
            (verdict, None) if verdict.is_fault() => {
                format!("{own}'s win rate falls from {before} to {after}. Better was {better}.")
            }
            _ if finding.is_opening => return None,
            (_, Some(1)) => format!("{own} makes five."),
            (_, Some(2..)) => format!("{own} wins by force in {}.", length(played.score)),
            (_, Some(_)) if best.score.is_loss() => format!("No move saves {own}."),
            (_, Some(_)) => format!("{other} now wins by force, but {own} had little hope."),
            (_, None) if best.score.is_win() => {
                format!(
                    "{own} stays well ahead, but {better} won by force in {}.",
                    length(best.score)
                )
            }
            (_, None) => return None,
        })
    }

    /// How the game ended, by the board if it shows that, and else by the record.
    pub(super) fn result(&self) -> Option<String> {
        let won = |winner, how| format!("{} won{how}", side(winner));
        Some(match self.review.last_position().outcome() {
            Some(Outcome::Five(winner)) => won(winner, " with five"),
            Some(Outcome::Foul(_)) => won(Color::White, " by Black's foul"),
            Some(Outcome::Draw) => "Drawn".to_owned(),
            None => match self.record.result? {
                GameResult::Win(winner) => won(winner, ""),
                GameResult::WinByResignation(winner) => won(winner, " by resignation"),
                GameResult::WinOnTime(winner) => won(winner, " on time"),
                GameResult::WinByForfeit(winner) => won(winner, " by forfeit"),
                GameResult::Draw => "Drawn".to_owned(),
            },
        })
    }

    /// Where the game was lost and won, in a sentence or two.
    pub(super) fn summary(&self) -> String {
        let review = &self.review;
        let mut sentences = Vec::new();
        if review.was_stopped {
            sentences.push(format!("{REVIEW_STOPPED} at move {}.", review.findings.len()));
        }
        sentences.extend(review.turning_point().map(
            |Finding { number, mover, played, .. }| {
                let is_fatal = (-played.score).win_rate() >= WINNING;
                let deed = if is_fatal { "lost it" } else { "went wrong" };
                format!("{} {deed} at move {number}, {}.", side(*mover), played.line[0])
            },
        ));
        if let Some(win) = review.forced_win() {
            let (winner, first) = (side(win.winner), win.prospect.line[0]);
            sentences
                .push(format!("{winner}'s forced win begins at move {}, {first}.", win.number));
        } else if review.last_position().outcome().is_none() {
            let (mover, rate) = (review.last_position().to_move(), percent(review.ending.score));
            sentences.push(format!("At the end {} is to move, at {rate}.", side(mover)));
        } else if sentences.is_empty() {
            sentences.push("No single move decided the game.".to_owned());
        }
        sentences.join(" ")
    }
}

//! The sentences of a review, which are the same wherever it is written.

use super::{MoveReview, Review, Verdict, WINNING};
use crate::engine::Score;
use crate::engine::board::checksum;
use crate::game::{Color, GameResult, NodeId, Notes, Outcome};

/// Begins each line that a review adds to a comment.
pub const SIGNATURE: &str = "Nacre: ";
/// In the summary of a review that has no comments on its last moves.
pub const STOPPED: &str = "The review was stopped";
/// In a review's root: the sum of [`comment_checksum`] over its nodes, which shows a later edit.
pub const CHECKSUM: &str = "XC";

/// A sum over the words, so that line ends and spaces do not matter.
pub fn comment_checksum(comment: &str) -> u32 {
    let words = comment.split_whitespace().map(|word| checksum(word.as_bytes()) as u32);
    words.fold(0, u32::wrapping_add)
}

/// A comment without what an earlier review added.
pub fn own_comment(notes: &Notes) -> String {
    let lines = notes.comment.lines().filter(|line| !line.starts_with(SIGNATURE));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn side(color: Color) -> &'static str {
    if color == Color::Black { "Black" } else { "White" }
}

fn length(score: Score) -> String {
    match score.mate().map_or(0, i32::unsigned_abs) {
        1 => "1 ply".to_owned(),
        plies => format!("{plies} plies"),
    }
}

impl Review {
    /// The title, event and date, as far as they are known.
    pub(crate) fn details(&self) -> Vec<&str> {
        let notes = self.record.notes(NodeId::ROOT);
        let known = [Some(&self.record.name[..]), notes.get("EV"), notes.get("DT")];
        known.into_iter().flatten().filter(|text| !text.trim().is_empty()).collect()
    }

    /// The file, and which of its games this is.
    pub(crate) fn source(&self) -> Option<String> {
        let place = self.number.map(|number| format!(", game {number}")).unwrap_or_default();
        self.file.as_ref().map(|file| format!("{file}{place}"))
    }

    /// A sentence on one of this review's moves: what is wrong with it, or what it leads to by
    /// force.
    pub fn remark(&self, reviewed: &MoveReview) -> Option<String> {
        let MoveReview { played, best, mover, .. } = reviewed;
        let (own, other, better) = (side(*mover), side(mover.opponent()), best.line[0]);
        let (before, after) = (best.score.percent(), played.score.percent());
        if let Some(foul) = reviewed.foul {
            let lapsed = self.positions[reviewed.number].outcome().is_none();
            let sequel = if lapsed { ", but White played on" } else { "" };
            let excuse = if best.score.is_loss() { " The game was lost already." } else { "" };
            return Some(format!("The point is forbidden to Black ({foul}){sequel}.{excuse}"));
        }
        Some(match (reviewed.verdict, played.score.mate()) {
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
            _ if reviewed.is_opening => return None,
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
    pub(crate) fn result(&self) -> Option<String> {
        let won = |winner, how| format!("{} won{how}", side(winner));
        Some(match self.last_position().outcome() {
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
    pub fn summary(&self) -> String {
        let mut sentences = Vec::new();
        if self.was_stopped {
            sentences.push(format!("{STOPPED} at move {}.", self.moves.len()));
        }
        sentences.extend(self.turning_point().map(
            |MoveReview { number, mover, played, .. }| {
                let is_fatal = (-played.score).win_rate() >= WINNING;
                let deed = if is_fatal { "lost it" } else { "went wrong" };
                format!("{} {deed} at move {number}, {}.", side(*mover), played.line[0])
            },
        ));
        if let Some(win) = self.forced_win() {
            let (winner, first) = (side(win.winner), win.continuation.line[0]);
            sentences
                .push(format!("{winner}'s forced win begins at move {}, {first}.", win.number));
        } else if self.last_position().outcome().is_none() {
            let (mover, rate) = (self.last_position().to_move(), self.ending.score.percent());
            sentences.push(format!("At the end {} is to move, at {rate}.", side(mover)));
        } else if sentences.is_empty() {
            sentences.push("No single move decided the game.".to_owned());
        }
        sentences.join(" ")
    }
}

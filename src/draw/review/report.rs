//! A review as JSON, for scripts and for the page.

use serde::Serialize;

use super::Reviewed;
use crate::analysis::review::{Finding, Prospect};
use crate::draw::OpeningReport;
use crate::game::Color;

#[derive(Serialize)]
pub struct Report<'a> {
    file: Option<&'a str>,
    game: usize,
    rule: &'static str,
    size: [i32; 2],
    black: &'a str,
    white: &'a str,
    opening: Option<OpeningReport>,
    summary: String,
    turning_point: Option<usize>,
    forced_win: Option<ForcedWinReport>,
    complete: bool,
    moves: Vec<MoveReport>,
}

#[derive(Serialize)]
struct ForcedWinReport {
    winner: String,
    number: usize,
    line: Vec<String>,
}

#[derive(Serialize)]
struct MoveReport {
    number: usize,
    color: String,
    r#move: String,
    verdict: &'static str,
    win_rate: f64,
    black_win_rate: f64,
    mate: Option<i32>,
    best: String,
    best_win_rate: f64,
    best_mate: Option<i32>,
    line: Vec<String>,
    in_opening: bool,
    from_book: bool,
    remark: Option<String>,
}

impl<'a> Report<'a> {
    pub fn new(game: &'a Reviewed<'_>) -> Self {
        let Reviewed { file, number, record, review } = game;
        Self {
            file: *file,
            game: number.unwrap_or(1),
            rule: record.rule.name(),
            size: [record.size.width(), record.size.height()],
            black: &record.players[Color::Black],
            white: &record.players[Color::White],
            opening: OpeningReport::of(review.last_position()),
            summary: game.summary(),
            turning_point: review.turning_point().map(|finding| finding.number),
            forced_win: review.forced_win().map(|win| ForcedWinReport {
                winner: win.winner.to_string(),
                number: win.number,
                line: line(win.prospect),
            }),
            complete: !review.was_stopped,
            moves: review.findings.iter().map(|finding| MoveReport::new(game, finding)).collect(),
        }
    }
}

impl MoveReport {
    fn new(game: &Reviewed<'_>, finding: &Finding) -> Self {
        let Finding { played, best, .. } = finding;
        Self {
            number: finding.number,
            color: finding.mover.to_string(),
            r#move: played.line[0].to_string(),
            verdict: finding.verdict.name(),
            win_rate: played.score.win_rate(),
            black_win_rate: finding.black_win_rate(),
            mate: played.score.mate(),
            best: best.line[0].to_string(),
            best_win_rate: best.score.win_rate(),
            best_mate: best.score.mate(),
            line: line(best),
            in_opening: finding.is_opening,
            from_book: finding.from_book,
            remark: game.remark(finding),
        }
    }
}

pub(super) fn line(prospect: &Prospect) -> Vec<String> {
    prospect.line.iter().map(ToString::to_string).collect()
}

//! The JSON form of a review.

use serde::{Serialize, Serializer};

use super::{MoveReview, Review};
use crate::game::{CanonicalOpening, Color, Move, Rule, Size};

/// As one of the `games` that `nacre review --json` prints.
impl Serialize for Review {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Report::new(self).serialize(serializer)
    }
}

#[derive(Serialize)]
struct Report<'a> {
    file: Option<&'a str>,
    game: usize,
    rule: Rule,
    size: Size,
    black: &'a str,
    white: &'a str,
    opening: Option<&'static CanonicalOpening>,
    summary: String,
    turning_point: Option<usize>,
    forced_win: Option<ForcedWinReport>,
    complete: bool,
    moves: Vec<MoveReport>,
}

#[derive(Serialize)]
struct ForcedWinReport {
    winner: Color,
    number: usize,
    line: Vec<Move>,
}

#[derive(Serialize)]
struct MoveReport {
    number: usize,
    color: Color,
    r#move: Move,
    verdict: &'static str,
    win_rate: f64,
    black_win_rate: f64,
    mate: Option<i32>,
    best: Move,
    best_win_rate: f64,
    best_mate: Option<i32>,
    line: Vec<Move>,
    in_opening: bool,
    from_book: bool,
    remark: Option<String>,
}

impl<'a> Report<'a> {
    fn new(review: &'a Review) -> Self {
        let Review { file, number, record, .. } = review;
        Self {
            file: file.as_deref(),
            game: number.unwrap_or(1),
            rule: record.rule,
            size: record.size,
            black: &record.players[Color::Black],
            white: &record.players[Color::White],
            opening: CanonicalOpening::of(review.last_position()),
            summary: review.summary(),
            turning_point: review.turning_point().map(|reviewed| reviewed.number),
            forced_win: review.forced_win().map(|win| ForcedWinReport {
                winner: win.winner,
                number: win.number,
                line: win.continuation.line.clone(),
            }),
            complete: !review.was_stopped,
            moves: review.moves.iter().map(|reviewed| MoveReport::new(review, reviewed)).collect(),
        }
    }
}

impl MoveReport {
    fn new(review: &Review, reviewed: &MoveReview) -> Self {
        let MoveReview { played, best, .. } = reviewed;
        Self {
            number: reviewed.number,
            color: reviewed.mover,
            r#move: played.line[0],
            verdict: reviewed.verdict.name(),
            win_rate: played.score.win_rate(),
            black_win_rate: reviewed.black_win_rate(),
            mate: played.score.mate(),
            best: best.line[0],
            best_win_rate: best.score.win_rate(),
            best_mate: best.score.mate(),
            line: best.line.clone(),
            in_opening: reviewed.is_opening,
            from_book: reviewed.from_book,
            remark: review.remark(reviewed),
        }
    }
}

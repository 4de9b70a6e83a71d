//! A review in the terminal.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::{Diagram, FAINT, Look, STRONG, fact, printable};
use crate::analysis::review::words::side;
use crate::analysis::review::{MoveReview, Review, Verdict};
use crate::draw::Figure;
use crate::formats::move_list;
use crate::game::{CanonicalOpening, Color};

const BAR_WIDTH: usize = 16;
/// As many as fit in 80 columns.
const MOVES_IN_A_ROW: usize = 7;

/// The game, a row for each move, and the conclusions.
pub struct ReviewView<'a> {
    pub review: &'a Review,
    pub look: Look,
    /// Leaves out the board and the rows.
    pub brief: bool,
}

impl ReviewView<'_> {
    fn write_heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (review, record) = (self.review, &self.review.record);
        let opening = CanonicalOpening::of(review.last_position());
        let from_book = review.moves.iter().filter(|it| it.from_book);
        let numbers: Vec<_> = from_book.map(|it| it.number.to_string()).collect();
        let book =
            numbers.first().map(|_| format!("gave the best line at move {}", numbers.join(", ")));
        let facts = [
            ("File", self.review.source()),
            ("Game", Some(self.review.details().join(", "))),
            ("Black", Some(record.players[Color::Black].clone())),
            ("White", Some(record.players[Color::White].clone())),
            ("Rule", Some(format!("{}, {}", record.rule, record.size))),
            ("Opening", opening.map(|opening| format!("{} {}", opening.code, opening.name))),
            ("Result", self.review.result()),
            ("Book", book),
        ];
        for (label, value) in facts {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                fact(f, label, printable(&value))?;
            }
        }
        Ok(())
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.review;
        let end = review.last_position();
        let figure = Figure::new(end).numbered(end.moves(), 1);
        writeln!(f, "\n{}", Diagram::of(figure, self.look))?;
        writeln!(f, "{FAINT}Move        Black's win rate       Verdict     Best line{FAINT:#}")?;
        let forced_win = review.forced_win();
        for reviewed in &review.moves {
            if let Some(win) = forced_win.filter(|win| win.number == reviewed.number) {
                writeln!(f, "{:12}{STRONG}{}'s forced win begins{STRONG:#}", "", side(win.winner))?;
            }
            self.write_row(f, reviewed)?;
        }
        Ok(())
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, reviewed: &MoveReview) -> fmt::Result {
        let MoveReview { number, mover, played, best, verdict, .. } = reviewed;
        let is_black = *mover == Color::Black;
        let (initial, rate) =
            (&side(*mover)[..1], (if is_black { played.score } else { -played.score }).percent());
        let (full, empty) = if self.look == Look::Wood { ("█", "░") } else { ("#", ".") };
        let filled = (reviewed.black_win_rate() * BAR_WIDTH as f64).round() as usize;
        let bar = full.repeat(filled) + &empty.repeat(BAR_WIDTH - filled);
        let is_given = reviewed.is_opening && !verdict.is_fault();
        let (name, style) =
            if is_given { ("opening", FAINT) } else { (verdict.name(), style(*verdict)) };
        let line = move_list::write(best.line.iter().take(MOVES_IN_A_ROW));
        let more = if best.line.len() > MOVES_IN_A_ROW { " ..." } else { "" };
        let line_style = if verdict.is_fault() { Style::new() } else { FAINT };
        write!(f, "{number:>3} {initial} {:<4}  {rate:>4} {bar}  ", played.line[0])?;
        writeln!(f, "{style}{name:<10}{style:#}  {line_style}{line}{more}{line_style:#}")
    }

    fn write_faults(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for reviewed in self.review.moves.iter().filter(|it| it.verdict.is_fault()) {
            let MoveReview { number, played, verdict, .. } = reviewed;
            let (style, remark) =
                (style(*verdict), self.review.remark(reviewed).unwrap_or_default());
            let played = format!("{number}. {}", played.line[0]);
            writeln!(f, "{played:<10} {style}{:<10}{style:#}  {remark}", verdict.name())?;
        }
        Ok(())
    }
}

impl fmt::Display for ReviewView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        if !self.brief {
            self.write_moves(f)?;
            writeln!(f)?;
        }
        self.write_faults(f)?;
        fact(f, "Verdict", format_args!("{STRONG}{}{STRONG:#}", self.review.summary()))
    }
}

fn style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Best => AnsiColor::Green.on_default(),
        Verdict::Good => Style::new(),
        Verdict::Inaccuracy => AnsiColor::Yellow.on_default(),
        Verdict::Mistake => AnsiColor::Red.on_default(),
        Verdict::Blunder | Verdict::Foul => AnsiColor::Red.on_default().bold(),
        Verdict::MissedWin => AnsiColor::Magenta.on_default().bold(),
    }
}

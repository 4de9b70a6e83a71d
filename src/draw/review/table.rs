//! A review in the terminal.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::Reviewed;
use super::words::{percent, side};
use crate::analysis::review::{Finding, Verdict};
use crate::draw::{Diagram, FAINT, Figure, Look, STRONG, fact};
use crate::formats::move_list;
use crate::game::CanonicalOpening;
use crate::game::Color;

const BAR_WIDTH: usize = 16;
/// As many as fit in 80 columns.
const MOVES_IN_A_ROW: usize = 7;

/// The game, a row for each move, and the conclusions.
pub struct Printout<'a> {
    pub game: &'a Reviewed<'a>,
    pub look: Look,
    /// Leaves out the board and the rows.
    pub brief: bool,
}

impl Printout<'_> {
    fn write_heading(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Reviewed { record, review, .. } = self.game;
        let opening = CanonicalOpening::of(review.last_position());
        let from_book = review.findings.iter().filter(|it| it.from_book);
        let numbers: Vec<_> = from_book.map(|it| it.number.to_string()).collect();
        let book =
            numbers.first().map(|_| format!("gave the best line at move {}", numbers.join(", ")));
        let facts = [
            ("File", self.game.source()),
            ("Game", Some(self.game.details().join(", "))),
            ("Black", Some(record.players[Color::Black].clone())),
            ("White", Some(record.players[Color::White].clone())),
            ("Rule", Some(format!("{}, {}", record.rule, record.size))),
            ("Opening", opening.map(|opening| format!("{} {}", opening.code, opening.name))),
            ("Result", self.game.result()),
            ("Book", book),
        ];
        for (label, value) in facts {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                // A name may hold anything, and must not drive the terminal.
                fact(f, label, value.replace(char::is_control, "\u{fffd}"))?;
            }
        }
        Ok(())
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = &self.game.review;
        let end = review.last_position();
        let figure = Figure::new(end).numbered(end.moves(), 1);
        writeln!(f, "\n{}", Diagram::of(figure, self.look))?;
        writeln!(f, "{FAINT}Move        Black's win rate       Verdict     Best line{FAINT:#}")?;
        let forced_win = review.forced_win();
        for finding in &review.findings {
            if let Some(win) = forced_win.filter(|win| win.number == finding.number) {
                writeln!(f, "{:12}{STRONG}{}'s forced win begins{STRONG:#}", "", side(win.winner))?;
            }
            self.write_row(f, finding)?;
        }
        Ok(())
    }

    fn write_row(&self, f: &mut fmt::Formatter<'_>, finding: &Finding) -> fmt::Result {
        let Finding { number, mover, played, best, verdict, .. } = finding;
        let is_black = *mover == Color::Black;
        let (initial, rate) =
            (&side(*mover)[..1], percent(if is_black { played.score } else { -played.score }));
        let (full, empty) = if self.look == Look::Wood { ("█", "░") } else { ("#", ".") };
        let filled = (finding.black_win_rate() * BAR_WIDTH as f64).round() as usize;
        let bar = full.repeat(filled) + &empty.repeat(BAR_WIDTH - filled);
        let is_given = finding.is_opening && !verdict.is_fault();
        let (name, style) =
            if is_given { ("opening", FAINT) } else { (verdict.name(), style(*verdict)) };
        let line = move_list::write(best.line.iter().take(MOVES_IN_A_ROW));
        let more = if best.line.len() > MOVES_IN_A_ROW { " ..." } else { "" };
        let line_style = if verdict.is_fault() { Style::new() } else { FAINT };
        write!(f, "{number:>3} {initial} {:<4}  {rate:>4} {bar}  ", played.line[0])?;
        writeln!(f, "{style}{name:<10}{style:#}  {line_style}{line}{more}{line_style:#}")
    }

    fn write_faults(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in self.game.review.findings.iter().filter(|it| it.verdict.is_fault()) {
            let Finding { number, played, verdict, .. } = finding;
            let (style, remark) = (style(*verdict), self.game.remark(finding).unwrap_or_default());
            let played = format!("{number}. {}", played.line[0]);
            writeln!(f, "{played:<10} {style}{:<10}{style:#}  {remark}", verdict.name())?;
        }
        Ok(())
    }
}

impl fmt::Display for Printout<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        if !self.brief {
            self.write_moves(f)?;
            writeln!(f)?;
        }
        self.write_faults(f)?;
        fact(f, "Verdict", format_args!("{STRONG}{}{STRONG:#}", self.game.summary()))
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

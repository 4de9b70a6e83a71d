//! A report on a player, in the terminal.

use std::fmt;

use super::table::{self, percent};
use super::{STRONG, fact, printable};
use crate::formats::move_list;
use crate::game::Color;
use crate::store::archive::{PlayedLine, PlayerReport, PlayerTally};

/// The results, and then the tables of each colour.
pub struct PlayerView<'a> {
    /// The archive's answer.
    pub report: &'a PlayerReport,
    /// The most rows that a table has.
    pub limit: usize,
}

impl PlayerView<'_> {
    /// Each line may come with two more figures, under the `extra` titles.
    fn write_table<'a>(
        &self,
        f: &mut fmt::Formatter<'_>,
        (title, color): (&str, Color),
        extra: [&str; 2],
        lines: impl Iterator<Item = (&'a PlayedLine, [Option<u64>; 2])>,
    ) -> fmt::Result {
        let lines: Vec<_> = lines.filter(|(line, _)| line.color == color).collect();
        if lines.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n{STRONG}{title} as {color}{STRONG:#}")?;
        let row = |&(line, figures): &(&PlayedLine, [Option<u64>; 2])| {
            let PlayerTally { games, wins, draws, losses } = line.tally;
            let [games, wins, draws, losses] =
                [games, wins, draws, losses].map(|it| it.to_string());
            let [first, second] = figures.map(|it| it.map(|it| it.to_string()).unwrap_or_default());
            let opening = line.opening.map(|it| format!("{} {}", it.code, it.name));
            let rule = self.has_several_rules().then(|| format!("{} {}", line.rule, line.size));
            let (score, moves) = (percent(line.tally.score()), move_list::write(&line.moves));
            let (opening, rule) = (opening.unwrap_or_default(), rule.unwrap_or_default());
            [first, second, games, wins, draws, losses, score, rule, opening, moves]
        };
        let [first, second] = extra;
        let titles = [
            first, second, ">Games", ">Won", ">Drawn", ">Lost", ">Score", "Rule", "Opening",
            "Moves",
        ];
        table::write(f, titles, lines.iter().take(self.limit).map(row))?;
        match lines.len().saturating_sub(self.limit) {
            0 => Ok(()),
            more => writeln!(f, "and {more} more (see --limit)"),
        }
    }

    fn has_several_rules(&self) -> bool {
        let lines = &self.report.openings;
        lines.iter().any(|line| (line.rule, line.size) != (lines[0].rule, lines[0].size))
    }
}

impl fmt::Display for PlayerView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = self.report;
        fact(f, "Player", printable(&report.name))?;
        if let Some(line) = report.openings.first().filter(|_| !self.has_several_rules()) {
            fact(f, "Rule", format_args!("{}, {}", line.rule, line.size))?;
        }
        for (title, tally) in
            [("Games", report.tally), ("As black", report.black), ("As white", report.white)]
        {
            let PlayerTally { games, wins, draws, losses } = tally;
            let results = tally.score().map(|score| {
                format!(
                    ": won {wins}, drawn {draws}, lost {losses}, score {}",
                    percent(Some(score))
                )
            });
            fact(f, title, format_args!("{games}{}", results.unwrap_or_default()))?;
        }
        for color in Color::BOTH {
            for (title, lines) in
                [("Openings", &report.openings), ("Worst lines", &report.worst_lines)]
            {
                self.write_table(
                    f,
                    (title, color),
                    [""; 2],
                    lines.iter().map(|it| (it, [None; 2])),
                )?;
            }
            let swaps = report.swaps.iter().map(|it| (&it.line, [it.swapped, it.stayed].map(Some)));
            self.write_table(f, ("Chances to swap", color), [">Swapped", ">Stayed"], swaps)?;
            let fifths = report.fifth_moves.iter().map(|it| (&it.line, [Some(it.offered), None]));
            self.write_table(f, ("Fifth moves", color), [">Offered", ""], fifths)?;
        }
        Ok(())
    }
}

//! What the book knows of a position, in the terminal.

use std::fmt;

use super::{Diagram, FAINT, Look, fact, points, printable};
use crate::draw::Figure;
use crate::engine::Score;
use crate::formats::db::Bound;
use crate::store::book::{BookMove, MoveResult, PositionInfo, StoredValue};

/// The board with a tag on each known move, what is said of the position, and a row for each move.
pub struct BookView<'a> {
    /// The result of a query.
    pub info: &'a PositionInfo,
    /// How to draw the board.
    pub look: Look,
}

impl BookView<'_> {
    fn figure(&self) -> Figure {
        /// A longer label, or one of wide characters, would bend the board. The table has it.
        const LONGEST: usize = 4;
        let PositionInfo { position, moves, labels, .. } = self.info;
        let fits =
            |label: &str| label.len() <= LONGEST && label.bytes().all(|it| it.is_ascii_graphic());
        let label_at = |point| labels.get(&point).filter(|label| fits(label)).cloned();
        let tags = moves.iter().filter_map(|known| {
            let point = known.played.point()?;
            let tag = Some(known.tag()).filter(|tag| !tag.is_empty());
            Some((point, tag.or_else(|| label_at(point)).unwrap_or_else(|| "?".into())))
        });
        let labels = labels.keys().filter_map(|&point| Some((point, label_at(point)?)));
        Figure::new(position).marked(labels).marked(tags)
    }

    fn write_facts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PositionInfo { position, entry, labels, .. } = self.info;
        let (rule, size, mover) = (position.rule(), position.size(), position.to_move());
        fact(f, "Position", format_args!("{rule}, {size}, {mover} to move"))?;
        let Some(entry) = entry else { return fact(f, "Book", "the position is not in it") };
        let best = entry.best();
        let others = entry
            .values
            .iter()
            .filter(|it| best.as_ref().is_some_and(|best| best.source != it.source));
        for (stored, title) in best.iter().chain(others).zip(titled("Value")) {
            if let Some(score) = stored.score() {
                let (score_text, depth) =
                    (score_text(score, stored, Bound::Lower), stored.value.depth);
                fact(f, title, format_args!("{score_text} at depth {depth}, {}", credit(stored)))?;
            }
        }
        for (line, title) in entry.comment.lines().zip(titled("Comment")) {
            fact(f, title, plain(line))?;
        }
        if !labels.is_empty() {
            let labels: Vec<_> = labels.iter().map(|(at, label)| format!("{at} {label}")).collect();
            fact(f, "Labels", plain(&labels.join(", ")))?;
        }
        Ok(())
    }
}

impl fmt::Display for BookView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Diagram::of(self.figure(), self.look))?;
        self.write_facts(f)?;
        if !self.info.moves.is_empty() {
            writeln!(f, "\n{FAINT}Move  Tag    Score Depth  Source and comment{FAINT:#}")?;
        }
        self.info.moves.iter().try_for_each(|known| write_row(f, known))
    }
}

fn write_row(f: &mut fmt::Formatter<'_>, known: &BookMove) -> fmt::Result {
    let best = known.entry.best();
    let valued = known.score().zip(best.as_ref());
    let score = valued.map(|(score, it)| score_text(score, it, Bound::Upper)).unwrap_or_default();
    let depth = valued.map(|(_, it)| it.value.depth.to_string()).unwrap_or_default();
    let remark = known.entry.comment.lines().next().map(plain);
    let words: Vec<_> = valued.map(|(_, it)| credit(it)).into_iter().chain(remark).collect();
    let (played, tag, words) = (known.played, known.tag(), words.join(": "));
    let row = format!("{played:<5} {tag:<4} {score:>7} {depth:>5}  {words}");
    writeln!(f, "{}", row.trim_end())
}

/// `floor` is the stored bound that makes this score the least that it can be.
fn score_text(score: Score, stored: &StoredValue, floor: Bound) -> String {
    match (stored.result(), stored.value.bound) {
        (Some(MoveResult::Draw), _) => "draw".into(),
        (Some(_), _) if score.mate().is_some_and(|plies| plies != 0) => points(score),
        (Some(_), _) => if score.value() > 0 { "win" } else { "loss" }.into(),
        (None, Bound::None | Bound::Exact) => points(score),
        (None, bound) => format!("{}{}", if bound == floor { ">=" } else { "<=" }, points(score)),
    }
}

fn credit(stored: &StoredValue) -> String {
    format!("{}by {}", if stored.proved { "proved " } else { "" }, plain(stored.author()))
}

/// A title for the first of several lines.
fn titled(title: &str) -> impl Iterator<Item = &str> {
    std::iter::once(title).chain(std::iter::repeat(""))
}

fn plain(text: &str) -> String {
    printable(&text.replace('\t', " "))
}

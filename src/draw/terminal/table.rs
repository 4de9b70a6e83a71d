//! Rows of text in columns.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{FAINT, printable};

/// Writes a heading and rows. A title that begins with `>` aligns its column to the right. A column
/// with nothing in it is left out.
pub fn write<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    titles: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let heading = titles.map(|title| title.trim_start_matches('>').to_owned());
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let columns = (0..N).map(|column| (column, width(column))).filter(|&(_, width)| width > 0);
    let columns: Vec<_> = columns.map(|(at, width)| (at, width.max(heading[at].len()))).collect();
    let line = |row: &[String; N]| {
        let cells = columns.iter().map(|&(column, width)| {
            let (cell, padding) = (&row[column], " ".repeat(width - row[column].width()));
            if titles[column].starts_with('>') {
                padding + cell
            } else {
                format!("{cell}{padding}")
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    if !rows.is_empty() {
        writeln!(f, "{FAINT}{}{FAINT:#}", line(&heading))?;
    }
    rows.iter().try_for_each(|row| writeln!(f, "{}", line(row)))
}

/// A share from 0 to 1, or nothing.
pub fn percent(share: Option<f64>) -> String {
    share.map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default()
}

//! Lists of facts in a terminal: a label, then a value.

use std::fmt;

use anstyle::Style;

use crate::draw::Figure;

pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const STRONG: Style = Style::new().bold();

/// Writes one line of a list of facts, with the values in a column.
pub(super) fn fact(
    f: &mut fmt::Formatter<'_>,
    label: &str,
    value: impl fmt::Display,
) -> fmt::Result {
    writeln!(f, "{FAINT}{label:<10}{FAINT:#} {value}")
}

/// A figure's labels and marks as facts. On a text board they would pass for stones.
pub struct Annotations<'a>(pub &'a Figure);

impl fmt::Display for Annotations<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labels: Vec<_> =
            self.0.labels.iter().map(|(at, text)| format!("{at}: {text}")).collect();
        let marks =
            self.0.marks.iter().map(|(at, mark)| format!("{at}: {}", mark.name())).collect();
        let lists = [("Labels", labels), ("Marks", marks)].into_iter();
        lists
            .filter(|(_, list)| !list.is_empty())
            .try_for_each(|(name, list)| fact(f, name, list.join(", ")))
    }
}

/// A name or a comment may hold anything, and must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

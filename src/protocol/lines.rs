//! Cuts input into lines of bounded length, whatever bytes it holds.

use std::io::{BufRead, Read};

const MAX_BYTES: usize = 1 << 20;

/// A line that is not blank, without the space around it.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Bytes that are not UTF-8 have become U+FFFD, which no command or number contains.
    pub text: String,
    /// The line passed the limit, and `text` is only its start.
    pub too_long: bool,
    /// The space and blank lines since the last line's text, which within a comment are text too.
    pub gap: String,
}

impl Line {
    /// The whole text, or why it cannot be had.
    pub fn whole(&self) -> Result<&str, String> {
        if self.too_long { Err("the line is longer than 1 MB".into()) } else { Ok(&self.text) }
    }
}

/// The lines of a stream. A read error ends them.
pub struct Lines<R> {
    input: R,
    /// A line that is too long is given out at once, and its rest is skipped afterwards.
    mid_line: bool,
    gap: String,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, mid_line: false, gap: String::new() }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        loop {
            if self.mid_line {
                self.input.skip_until(b'\n').ok()?;
            }
            let mut bytes = Vec::new();
            let mut bounded = self.input.by_ref().take(MAX_BYTES as u64 + 1);
            bounded.read_until(b'\n', &mut bytes).ok()?;
            self.mid_line = *bytes.last()? != b'\n' && bytes.len() > MAX_BYTES;
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}');
            let (before, text) = text.split_at(text.len() - text.trim_start().len());
            let (text, after) = text.split_at(text.trim_end().len());
            if self.gap.len() < MAX_BYTES {
                self.gap.push_str(before);
            }
            if self.mid_line || !text.is_empty() {
                let gap = std::mem::replace(&mut self.gap, after.to_owned());
                return Some(Line { text: text.to_owned(), too_long: self.mid_line, gap });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader};

    use super::*;

    #[test]
    fn marks_line_ends_and_blank_lines_leave_no_trace() {
        let input = b"\xef\xbb\xbfSTART 15\r\n\r\n \t\n  BEGIN \nEND";
        let texts: Vec<_> = Lines::new(&input[..]).map(|line| line.text).collect();
        assert_eq!(texts, ["START 15", "BEGIN", "END"]);
    }

    #[test]
    fn the_limit_falls_after_one_megabyte() {
        let input = format!("{0}\n{0}x\nEND\n", "x".repeat(MAX_BYTES));
        let too_long: Vec<_> = Lines::new(input.as_bytes()).map(|line| line.too_long).collect();
        assert_eq!(too_long, [false, true, false]);
    }

    #[test]
    fn a_line_without_end_is_refused_at_once() {
        let line = Lines::new(BufReader::new(io::repeat(b'x'))).next();
        assert!(line.is_some_and(|line| line.too_long));
    }
}

//! The lines of the formats that are rows of numbers.

use std::fmt::Display;

use super::error::FormatError;
use super::text;
use crate::game::{Move, ParseError, Size};

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// Empty unless the line holds nothing else.
    pub numbers: Vec<i32>,
}

impl Line<'_> {
    pub fn error(&self, cause: impl Display) -> FormatError {
        FormatError::at_line(self.number, cause)
    }

    pub fn is_not(&self, expected: &'static str) -> FormatError {
        self.error(ParseError::new(self.text, expected))
    }

    /// The move that this line gives as `x` and `y`, from 0 at the top-left.
    pub fn place(&self, x: i32, y: i32, size: Size) -> Result<Move, FormatError> {
        let point = Some(size.point_from_top(x, y)).filter(|&point| size.contains(point));
        let off_board = || self.error(format!("\"{:.40}\" is off the {size} board", self.text));
        point.map(Move::Place).ok_or_else(off_board)
    }
}

/// The lines that are more than blanks, separators or a `#` comment.
pub fn of(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).filter_map(|(number, text)| match numbers(text) {
        Some(numbers) if numbers.is_empty() => None,
        numbers => Some(Line { number, text: text.trim(), numbers: numbers.unwrap_or_default() }),
    })
}

/// Where the last line begins.
pub fn last_start(text: &str) -> Option<usize> {
    Some(text.rfind('\n')? + 1)
}

/// The whole lines that hold anything, from the last upwards, each with the place where it begins.
pub fn upwards(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = last_start(text).unwrap_or(0);
    let lines = text[..start].split_inclusive('\n').rev().map(move |line| {
        start -= line.len();
        (start, line.trim())
    });
    lines.filter(|(_, line)| !line.is_empty())
}

pub fn numbers(line: &str) -> Option<Vec<i32>> {
    let line = text::plain_line(line).replace(['(', ')', '[', ']'], " ");
    text::words(&line).map(|word| word.parse().ok()).collect()
}

/// How many lines of words stand at the top, and how many numbers each of the next three has.
pub fn shape(text: &str) -> (usize, Vec<usize>) {
    let mut counts = of(text).map(|line| line.numbers.len()).peekable();
    let title = std::iter::from_fn(|| counts.next_if_eq(&0)).count();
    (title, counts.take(3).collect())
}

//! Telling a title from a damaged line of moves or offsets.

use crate::formats::collector::Collector;
use crate::formats::error::FormatError;
use crate::formats::limits::MAX_GAMES;
use crate::formats::lines::{self, Line};
use crate::formats::text;

/// Skips the prose above the first line that `is_data`, and says whether there was any. A line that
/// may be damaged data stays.
pub fn below_title<'a>(
    text: &'a str,
    games: &mut Collector,
    is_data: impl Fn(&Line) -> bool,
) -> Result<(Vec<Line<'a>>, bool), FormatError> {
    let mut lines: Vec<_> = lines::of(text).take(MAX_GAMES + 1).collect();
    if lines.len() > MAX_GAMES {
        return Err(FormatError::new(format!("there are more than {MAX_GAMES} lines")));
    }
    lines.iter_mut().for_each(|line| line.number += games.lines_above);
    let first = lines.iter().position(is_data).unwrap_or(0);
    let is_title = |line: &&Line| is_prose(line.text);
    let title = lines[..first].iter().take_while(is_title).count();
    let last = lines.drain(..title).next_back();
    let last = last.filter(|_| games.lines_above == 0);
    games.warn_of_file(
        last.map(|it| format!("the text down to line {} is taken as a title", it.number)),
    );
    Ok((lines, title > 0))
}

/// Whether a line holds neither two points nor mostly offsets. If it begins with a point, as
/// `D4 Kagetsu` does, it needs a word too.
pub fn is_prose(line: &str) -> bool {
    let line = text::plain_line(line);
    let padded = format!(" {}", line.trim());
    let points = || {
        let is_point = |&(_, &[before, letter, digit]): &(usize, &[u8; 3])| {
            !before.is_ascii_alphabetic() && letter.is_ascii_alphabetic() && digit.is_ascii_digit()
        };
        padded.as_bytes().array_windows().enumerate().filter(is_point).map(|(at, _)| at)
    };
    let offsets = text::words(&line).filter(|word| word.parse::<i8>().is_ok()).count();
    (points().next() != Some(0) || has_a_word(&line))
        && points().count() < 2
        && 2 * offsets <= text::words(&line).count()
}

/// Whether a line has more letters together than a mistyped point would.
pub fn has_a_word(line: &str) -> bool {
    text::words(line).any(|word| {
        let letters = word.trim_matches(|character: char| !character.is_alphanumeric());
        letters.len() > 2
            && !letters.contains(|character: char| character.is_ascii_digit())
            && !letters.eq_ignore_ascii_case("pass")
    })
}

//! Telling a file's format from its content, and failing that from its extension.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::diagram::Row;
use super::file::HEAD_BYTES;
use super::{Format, FormatError, lines, move_list, piskvork, pos, renlib, sgf};
use crate::game::Size;

impl Format {
    /// Whether a file seems to hold a game, sound or damaged, whatever it is named.
    pub fn is_game_file(path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        if !head.is_empty() && binary(&head, None).is_some() {
            return Ok(true);
        }
        let head = super::text::glimpse(&head).to_lowercase();
        let is_drawn = ["<!doctype html", "<svg"].iter().any(|start| head.starts_with(start));
        let begins_with_moves = |line: &str| {
            let start: Vec<_> = super::text::words(line).take(3).collect();
            has_moves(line) || move_list::parse(&start.join(" ")).is_ok_and(|it| it.len() > 1)
        };
        Ok(!is_drawn
            && !head.contains('\0')
            && (text(&head, None) != Ok(Self::Moves) || head.lines().any(begins_with_moves)))
    }
}

/// The formats that are not text.
pub fn binary(bytes: &[u8], by_extension: Option<Format>) -> Option<Format> {
    if bytes.starts_with(renlib::MAGIC) {
        return Some(Format::Lib);
    }
    // A blank line and ten different characters have the shape of a position too.
    let is_list = || str::from_utf8(bytes).is_ok_and(|list| move_list::parse(list).is_ok());
    (pos::fits(bytes) && (by_extension == Some(Format::Pos) || !is_list())).then_some(Format::Pos)
}

/// SGF or XML, whichever begins first, as each may quote the other.
pub fn markup(text: &str) -> Option<Format> {
    let sgf = sgf::game_start(text);
    let is_root = |(at, _): (usize, &str)| {
        text[at + 1..].get(..8).is_some_and(|name| name.eq_ignore_ascii_case("database"))
    };
    let is_rif = text[..sgf.unwrap_or(text.len())].match_indices('<').any(is_root);
    if is_rif { Some(Format::Rif) } else { sgf.map(|_| Format::Sgf) }
}

pub fn text(text: &str, by_extension: Option<Format>) -> Result<Format, FormatError> {
    // A player's name in a `.psq` may be anything, but the header comes before it.
    let above_markup = &text[..text.find(['(', '<']).unwrap_or(text.len())];
    let is_psq = |text: &str| text.lines().any(|line| piskvork::psq_header(line).is_some());
    if let Some(format) = markup(text).filter(|_| !is_psq(above_markup)) {
        return Ok(format);
    }
    if is_psq(text) {
        return Ok(Format::Psq);
    }
    if text.lines().any(|line| Row::parse(line).is_some()) {
        return Ok(Format::Diagram);
    }
    if let Some(format) = numbers(text, by_extension)? {
        return Ok(format);
    }
    let is_binary = text.contains('\0');
    match by_extension {
        _ if !is_binary && text.lines().any(has_moves) => Ok(Format::Moves),
        None | Some(Format::Moves) if is_binary => Err(FormatError::new("it is not a game file")),
        other => Ok(other.unwrap_or(Format::Moves)),
    }
}

fn has_moves(line: &str) -> bool {
    move_list::scan_on(line, Size::default()).is_ok_and(|listed| !listed.moves.is_empty())
}

/// The formats that are rows of numbers differ in how many a line has.
fn numbers(text: &str, by_extension: Option<Format>) -> Result<Option<Format>, FormatError> {
    let counts: Vec<_> = lines::of(text).map(|line| line.numbers.len()).collect();
    let title = counts.iter().take_while(|&&count| count == 0).count();
    let below = &counts[title..];
    let by_extension = by_extension.filter(|format| {
        matches!(format, Format::Psq | Format::Rec | Format::Sav | Format::Offset)
    });
    Ok(match below {
        [1, 1, 1, ..] => Some(Format::Sav),
        [3, ..] if title >= 2 => Some(Format::Rec),
        [2, 2, ..] if below.iter().all(|&count| count <= 2) && by_extension.is_none() => {
            let doubt =
                "its pairs of numbers may be moves or openings: name the format with --from";
            return Err(FormatError::new(doubt));
        }
        [1, ..] => by_extension,
        [2 | 3, ..] => by_extension.or(Some(Format::Offset)),
        [_, ..] => Some(Format::Offset),
        [] => None,
    })
}

//! Text files as editors and shells save them, read within fixed limits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::charset;
use super::error::FormatError;
use super::limits::{MAX_LIBRARY_BYTES, MAX_LINE_BYTES, MAX_TEXT_BYTES, MEGABYTE};

/// Why there is no text to read. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    /// The file cannot be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line with that number is past the limit.
    #[error("line {0} is longer than {limit} MB", limit = MAX_LINE_BYTES / MEGABYTE)]
    LongLine(usize),
    /// The whole text is past the limit.
    #[error("the text is longer than {} MB", MAX_TEXT_BYTES / MEGABYTE)]
    LongText,
    /// The file cannot be used, as when its bytes are not in the encoding that they claim.
    #[error(transparent)]
    Refused(#[from] FormatError),
}

/// Reads a text file as [`read`] does.
pub fn read_file(path: &Path) -> Result<String, TextError> {
    read(File::open(path)?)
}

/// Reads text in any encoding to its end. The result has no byte order mark, and `\n` ends its
/// lines.
pub fn read(source: impl Read) -> Result<String, TextError> {
    Ok(charset::decode(&read_within_limits(source)?, None, None)?.0)
}

/// Reads a text file, or standard input if the path is `-`, with a warning if its encoding is in
/// doubt.
pub fn read_path(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> Result<(String, Option<String>), TextError> {
    Ok(charset::decode(&read_within_limits(open(path)?)?, encoding, None)?)
}

/// Opens a file, or standard input if the path is `-`. A file past the size limit is refused.
pub fn open(path: &Path) -> Result<Box<dyn Read>, FormatError> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(FormatError::new)?;
    let is_too_long = file.metadata().is_ok_and(|it| it.len() > MAX_LIBRARY_BYTES as u64);
    if is_too_long { Err(too_long()) } else { Ok(Box::new(file)) }
}

/// Reads a file that may be a whole library.
pub(super) fn read_library(source: impl Read) -> Result<Vec<u8>, FormatError> {
    let mut bytes = Vec::new();
    source.take(MAX_LIBRARY_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(FormatError::new)?;
    if bytes.len() > MAX_LIBRARY_BYTES { Err(too_long()) } else { Ok(bytes) }
}

pub(super) fn too_long() -> FormatError {
    FormatError::new(format!("it is longer than {} MB", MAX_LIBRARY_BYTES / MEGABYTE))
}

/// The first part of a file, decoded well enough to tell its format.
pub(super) fn head(bytes: &[u8]) -> String {
    let encoding = charset::unicode(bytes).unwrap_or(UTF_8);
    charset::with_plain_line_ends(encoding.decode(&bytes[..bytes.len().min(MAX_LINE_BYTES)]).0)
}

/// A line in the ASCII that was meant, without its comment.
pub(super) fn plain_line(line: &str) -> String {
    without_comment(line).chars().map(to_plain).collect()
}

/// The fields of a line, whichever separator and quotes a spreadsheet gave them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| character.is_whitespace() || ",;\"".contains(character);
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The line up to its `#` comment.
pub fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(content, _)| content)
}

/// Turns what East Asian keyboards and word processors produce into the ASCII that was meant.
pub fn to_plain(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_OFFSET) as u8),
        '、' => ',',
        '。' => '.',
        '−' | '–' | '—' => '-',
        '‘' | '’' | '“' | '”' => '"',
        // Invisible: a zero-width space, the mark of a joined file, and DOS's end of file.
        '\u{200b}' | '\u{feff}' | '\u{1a}' => ' ',
        _ => character,
    }
}

/// Checks as the bytes arrive, so that an endless source is refused too.
pub(super) fn read_within_limits(source: impl Read) -> Result<Vec<u8>, TextError> {
    let mut source = BufReader::new(source);
    let mut bytes = Vec::new();
    let mut line_start = 0;
    loop {
        let chunk = match source.fill_buf() {
            Ok([]) => return Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        for &byte in chunk {
            bytes.push(byte);
            if matches!(byte, b'\n' | b'\r') {
                line_start = bytes.len();
            } else if bytes.len() - line_start > MAX_LINE_BYTES {
                let before = String::from_utf8_lossy(&bytes[..line_start]).replace('\0', "");
                let lines = charset::with_plain_line_ends(before.into()).matches('\n').count();
                return Err(TextError::LongLine(lines + 1));
            }
        }
        let used = chunk.len();
        source.consume(used);
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(TextError::LongText);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(source: impl Read) -> String {
        read(source).unwrap_err().to_string()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let clean = "h8 # 花月\ni9\n";
        for mark in ["", "\u{feff}"] {
            for line_end in ["\n", "\r\n", "\r"] {
                let text = format!("{mark}{}", clean.replace('\n', line_end));
                let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.into_bytes(), little, big] {
                    assert_eq!(read(&bytes[..]).unwrap(), clean, "{bytes:?}");
                }
            }
        }
    }

    #[test]
    fn bad_bytes_are_refused_with_their_line() {
        assert_eq!(refusal(&b"\xff\xfe\n\0\0\xd8h\0"[..]), "line 2 is not valid UTF-16");
        assert_eq!(refusal(&b"\xff\xfeh\x008"[..]), "line 1 is not valid UTF-16");
    }

    #[test]
    fn endless_input_is_refused() {
        assert_eq!(refusal(b"h8\r\n".chain(io::repeat(b' '))), "line 2 is longer than 1 MB");
        assert_eq!(refusal(io::repeat(b'\n')), "the text is longer than 16 MB");
        let longest = read(io::repeat(b' ').take(MAX_LINE_BYTES as u64)).unwrap();
        assert_eq!(longest.len(), MAX_LINE_BYTES);
    }
}

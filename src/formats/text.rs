//! Text files as editors and shells save them, read within fixed limits.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::limits::{MAX_LINE_BYTES, MAX_TEXT_BYTES, MEGABYTE};

/// Why there is no text to read. The caller names the file.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0} is longer than {limit} MB", limit = MAX_LINE_BYTES / MEGABYTE)]
    LongLine(usize),
    #[error("the text is longer than {} MB", MAX_TEXT_BYTES / MEGABYTE)]
    LongText,
    #[error("line {line} is not valid {encoding}")]
    Encoding { line: usize, encoding: &'static str },
}

pub fn read_file(path: &Path) -> Result<String, TextError> {
    read(File::open(path)?)
}

/// Reads UTF-8 or UTF-16 to its end. The result has no byte order mark, and `\n` ends its lines.
pub fn read(source: impl Read) -> Result<String, TextError> {
    decode(read_within_limits(source)?)
}

pub(super) fn decode(bytes: Vec<u8>) -> Result<String, TextError> {
    let mut text = match byte_order(&bytes) {
        Some(ByteOrder::Little) => decode_utf16(&bytes, u16::from_le_bytes),
        Some(ByteOrder::Big) => decode_utf16(&bytes, u16::from_be_bytes),
        None => decode_utf8(bytes),
    }?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(with_plain_line_ends(text))
}

/// The first part of a file, decoded well enough to tell its format.
pub(super) fn glimpse(bytes: &[u8]) -> String {
    let bytes = &bytes[..bytes.len().min(MAX_LINE_BYTES)];
    let text = match byte_order(bytes) {
        Some(ByteOrder::Little) => UTF_16LE.decode(bytes).0,
        Some(ByteOrder::Big) => UTF_16BE.decode(bytes).0,
        None => String::from_utf8_lossy(bytes),
    };
    with_plain_line_ends(text.trim_start_matches('\u{feff}').to_owned())
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    byte_order(bytes).is_some()
}

enum ByteOrder {
    Little,
    Big,
}

/// Without a mark, the zero half of a first ASCII character gives UTF-16 away.
fn byte_order(bytes: &[u8]) -> Option<ByteOrder> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(ByteOrder::Little),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(ByteOrder::Big),
        _ => None,
    }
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
                return Err(TextError::LongLine(line_after(&before)));
            }
        }
        let used = chunk.len();
        source.consume(used);
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(TextError::LongText);
        }
    }
}

fn decode_utf8(bytes: Vec<u8>) -> Result<String, TextError> {
    String::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
        TextError::Encoding { line: line_after(&before), encoding: "UTF-8" }
    })
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, TextError> {
    let fault = |before: &str| TextError::Encoding { line: line_after(before), encoding: "UTF-16" };
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| fault(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(fault(&text)) }
}

pub(super) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The number of the line on which whatever follows this text stands.
fn line_after(text: &str) -> usize {
    with_plain_line_ends(text.to_owned()).matches('\n').count() + 1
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
        assert_eq!(refusal(&b"h8\r\ni9\r\n\xe9"[..]), "line 3 is not valid UTF-8");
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

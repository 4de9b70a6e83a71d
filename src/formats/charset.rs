//! Choosing a text's encoding: the user's, the file's own, or `chardetng`'s guess.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::error::FormatError;
use super::limits::PIECE_BYTES;
use super::source::{Source, read_chunk};

/// A declaration stands in the first lines.
const DECLARATION_BYTES: usize = 4096;
/// The guess gets no better with more.
const SAMPLE_LINES: usize = 1000;
/// A line with more bytes beyond ASCII than this is a sentence.
const SENTENCE_BYTES: usize = 24;

/// An encoding by any of its names on the web, or by its Windows number.
///
/// ```
/// assert_eq!(nacre::formats::charset::named(b"cp936").unwrap().name(), "GBK");
/// ```
pub fn named(name: &[u8]) -> Option<&'static Encoding> {
    let name = name.trim_ascii().to_ascii_lowercase();
    Encoding::for_label_no_replacement(match &name[..] {
        b"cp932" => b"shift_jis",
        b"cp936" => b"gbk",
        b"cp949" => b"euc-kr",
        b"cp950" => b"big5",
        other => other,
    })
}

/// A file's text, with `\n` ending its lines, and a warning if its characters are in doubt. It is
/// decoded before it is parsed, as the second byte of a character may look like `]` or `\`.
pub(super) fn decode(
    bytes: &[u8],
    forced: Option<&'static Encoding>,
    usual: Option<&'static Encoding>,
) -> Result<(String, Option<String>), FormatError> {
    let (encoding, warning) = choose(bytes, unicode(bytes).or(forced), declared(bytes).or(usual));
    let (text, _, is_damaged) = encoding.decode(bytes);
    let text = with_plain_line_ends(text);
    if is_damaged && !encoding.is_ascii_compatible() {
        let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
        return Err(FormatError::new(format!("line {line} is not valid UTF-16")));
    }
    Ok((text, warning))
}

/// The encoding that [`decode`] would choose, for a text that is too long to hold. It reads to the
/// end, so that a damaged packed file is refused before any of its games is taken.
pub(super) fn of_source(
    source: &mut dyn Source,
    forced: Option<&'static Encoding>,
    usual: Option<&'static Encoding>,
) -> Result<(&'static Encoding, Option<String>), FormatError> {
    let head = source.head(DECLARATION_BYTES)?;
    let (forced, mut bytes) = (unicode(&head).or(forced), source.open()?);
    if let Some(utf16) = forced.filter(|it| !it.is_ascii_compatible()) {
        std::io::copy(&mut bytes, &mut std::io::sink())?;
        return Ok((utf16, None));
    }
    // The first lines beyond ASCII, and as many more that are not UTF-8.
    let mut sample = Vec::new();
    loop {
        let chunk = read_chunk(&mut bytes, PIECE_BYTES)?;
        if chunk.is_empty() {
            return Ok(choose(&sample, forced, declared(&head).or(usual)));
        }
        for line in lines_beyond_ascii(&chunk) {
            let room = if str::from_utf8(line).is_ok() { PIECE_BYTES } else { 2 * PIECE_BYTES };
            if sample.len() < room {
                sample.extend(line);
            }
        }
    }
}

/// The encoding to read with, and a warning if it was guessed or does not fit.
pub(crate) fn choose(
    bytes: &[u8],
    forced: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
) -> (&'static Encoding, Option<String>) {
    let fits = |bytes, encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    // Editors save as UTF-8 and leave the declaration. Latin-1 is SGF's default, which programs
    // write without knowing.
    let utf8 = || Some(UTF_8).filter(|&it| fits(bytes, it));
    let first_line = || lines_beyond_ascii(bytes).next().unwrap_or_default();
    let stated = || declared.filter(|&it| it != WINDOWS_1252 && fits(first_line(), it));
    let known = forced.or_else(utf8).or_else(stated);
    let encoding = known.unwrap_or_else(|| guess(bytes));
    let name = encoding.name();
    let doubt = match (known.or(declared) == Some(encoding), fits(bytes, encoding)) {
        (true, true) => return (encoding, None),
        (true, false) => format!("some of its text is not valid {name}, and is replaced"),
        (false, true) => format!("its text is guessed to be {name}"),
        (false, false) => format!("its text is guessed to be {name}, and what is not is replaced"),
    };
    (encoding, Some(format!("{doubt} (see --encoding)")))
}

/// One stray byte rules an encoding out, so the guess is from whole sentences if there are any.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let lines: Vec<_> = lines_beyond_ascii(bytes).take(SAMPLE_LINES).collect();
    let is_sentence =
        |line: &&[u8]| line.iter().filter(|it| !it.is_ascii()).nth(SENTENCE_BYTES).is_some();
    let sentences: Vec<_> = lines.iter().copied().filter(is_sentence).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&if sentences.is_empty() { lines } else { sentences }.concat(), false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Lines and SGF nodes. Neither of their ends can be a character's second byte.
fn lines_beyond_ascii(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| b"\n;".contains(byte)).filter(|line| !line.is_ascii())
}

/// What a byte order mark says. Without one, the zero half of a first letter gives UTF-16 away.
pub(super) fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => Some(Encoding::for_bom(bytes)?.0),
    }
}

/// What SGF's `CA` or an XML declaration says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(DECLARATION_BYTES)]).to_lowercase();
    let starts = ["ca[", "encoding=\"", "encoding='"];
    let (_, rest) = starts.iter().find_map(|start| head.split_once(start))?;
    named(rest.split([']', '"', '\'']).next()?.as_bytes()).filter(|it| it.is_ascii_compatible())
}

pub(super) fn with_plain_line_ends(text: Cow<str>) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

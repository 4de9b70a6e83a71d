//! Text in a code page that the file does not name, or names wrongly.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252,
};

use super::text::{self, TextError};

const DOUBLE_BYTE: [&Encoding; 5] = [GBK, BIG5, SHIFT_JIS, EUC_JP, EUC_KR];
/// The guess gets no better with more.
const SAMPLE_BYTES: usize = 1 << 16;
/// With fewer bytes beyond ASCII, a guess is worth less than the file's word.
const SCANT_BYTES: usize = 24;
/// A declaration stands in the first lines.
const HEAD_BYTES: usize = 4096;

/// A character set by any of its names on the web, or by its Windows number.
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
pub fn decode(
    bytes: Vec<u8>,
    forced: Option<&'static Encoding>,
) -> Result<(String, Option<String>), TextError> {
    if text::is_utf16(&bytes) || (forced.is_none() && str::from_utf8(&bytes).is_ok()) {
        return Ok((text::decode(bytes)?, None));
    }
    let (encoding, warning) = choose(&bytes, forced, declared(&bytes));
    Ok((text::with_plain_line_ends(encoding.decode(&bytes).0.into_owned()), warning))
}

/// The character set to read with, and a warning if it was guessed or does not fit.
pub fn choose(
    bytes: &[u8],
    forced: Option<&'static Encoding>,
    declared: Option<&'static Encoding>,
) -> (&'static Encoding, Option<String>) {
    let encoding = forced.unwrap_or_else(|| guess(bytes, declared));
    let name = encoding.name();
    let is_guess = ![Some(UTF_8), forced, declared].contains(&Some(encoding));
    let doubt = match (is_guess, fits(bytes, encoding)) {
        (false, true) => return (encoding, None),
        (false, false) => format!("some of its text is not valid {name}, and is replaced"),
        (true, true) => format!("its text is guessed to be {name}"),
        (true, false) => format!("its text is guessed to be {name}, and what is not is replaced"),
    };
    (encoding, Some(format!("{doubt} (see --encoding)")))
}

fn guess(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    if is_mostly_utf8(bytes) {
        return UTF_8;
    }
    let pieces = sample(bytes);
    let evidence = beyond_ascii(&pieces);
    // One stray line rules a double-byte code page out, so each is tried on the lines that it fits.
    let is_likely = |&page: &&'static Encoding| {
        let fitting: Vec<_> = pieces.iter().copied().filter(|piece| fits(piece, page)).collect();
        10 * beyond_ascii(&fitting) >= 9 * evidence && detect(&fitting) == page
    };
    let mut guessed = detect(&pieces);
    if guessed.is_single_byte() {
        guessed = DOUBLE_BYTE.into_iter().find(is_likely).unwrap_or(guessed);
    }
    let Some(declared) = declared.filter(|declared| fits(bytes, declared)) else { return guessed };
    // Latin-1 is SGF's default, which programs write without knowing.
    let overruled = (DOUBLE_BYTE.contains(&guessed) || guessed == WINDOWS_1251)
        && (evidence >= SCANT_BYTES || declared == WINDOWS_1252);
    if overruled { guessed } else { declared }
}

/// The first lines or nodes that go beyond ASCII.
fn sample(bytes: &[u8]) -> Vec<&[u8]> {
    // Neither of these can be a character's second byte.
    let pieces = bytes.split_inclusive(|byte| b"\n;".contains(byte));
    let mut room = SAMPLE_BYTES;
    let fitting = pieces.filter(|piece| !piece.is_ascii()).map_while(|piece| {
        let taken = &piece[..room.min(piece.len())];
        room -= taken.len();
        (!taken.is_empty()).then_some(taken)
    });
    fitting.collect()
}

fn beyond_ascii(pieces: &[&[u8]]) -> usize {
    pieces.iter().copied().flatten().filter(|byte| !byte.is_ascii()).count()
}

fn detect(pieces: &[&[u8]]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&pieces.concat(), false);
    detector.guess(None, Utf8Detection::Deny)
}

/// A few broken characters, as a program that cuts text short leaves, do not make another code page.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|letter| !letter.is_ascii()).count();
        broken += chunk.invalid().len();
    }
    sound >= 4 * broken
}

fn fits(bytes: &[u8], encoding: &'static Encoding) -> bool {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
}

/// What SGF's `CA` or an XML declaration says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]).to_lowercase();
    let starts = ["ca[", "encoding=\"", "encoding='"];
    let (_, rest) = starts.iter().find_map(|start| head.split_once(start))?;
    let encoding = named(rest.split([']', '"', '\'']).next()?.as_bytes())?;
    encoding.is_ascii_compatible().then_some(encoding)
}

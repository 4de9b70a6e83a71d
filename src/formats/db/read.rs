//! Reading a `.db` file, a record at a time.

use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use lz4_flex::frame::FrameDecoder;

use super::item::*;
use crate::formats::{FormatError, charset, renlib};
use crate::game::{ByColor, Color, Point, SetUp, Size};

/// Enough text to tell its code page by.
const SAMPLE_BYTES: usize = 1 << 16;

/// Whether a file with this start and name is a `.db`.
///
/// A bare file has no signature, so its first record must look like one, or else its name.
pub fn is_likely(head: &[u8], name: &Path) -> bool {
    let begins_well = matches!(head, [_, _, _, _, low, 0..=5, 0..=2, ..] if low % 2 == 1);
    let is_other = head.starts_with(renlib::MAGIC) || head.trim_ascii_start().starts_with(b"(;");
    let is_named = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("db"));
    head.starts_with(&LZ4_MAGIC) || begins_well || (is_named && !is_other)
}

/// Reads the records of a file, compressed or not.
pub struct Reader<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    count: u32,
    /// Of the record that was read last, from 1.
    number: u32,
    is_utf8: bool,
    /// The records so far whose text had bytes that are no characters.
    pub garbled: u32,
    key: Vec<u8>,
    body: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// Reads as far as the first record.
    pub fn new(mut source: impl Read + 'a) -> Result<Self, FormatError> {
        let in_count = |error: io::Error| FormatError::new(cause(&error));
        let mut first = [0; 4];
        source.read_exact(&mut first).map_err(in_count)?;
        let whole = BufReader::new(io::Cursor::new(first).chain(source));
        let mut source = BufReader::new(match first {
            LZ4_MAGIC => Box::new(FrameDecoder::new(whole)) as Box<dyn Read>,
            _ => Box::new(whole),
        });
        source.read_exact(&mut first).map_err(in_count)?;
        let count = u32::from_le_bytes(first);
        Ok(Self {
            source,
            count,
            number: 0,
            is_utf8: false,
            garbled: 0,
            key: Vec::new(),
            body: Vec::new(),
        })
    }

    /// The character set for a second reading, and a warning if it had to be guessed.
    pub fn choose_encoding(
        mut self,
        forced: Option<&'static Encoding>,
    ) -> Result<(&'static Encoding, Option<String>), FormatError> {
        let mut sample = Vec::new();
        while sample.len() < SAMPLE_BYTES && self.advance()? && !self.is_utf8 {
            if !self.text().is_ascii() {
                sample.extend(self.text().iter().map(|&byte| byte.max(b'\n')).chain([b'\n']));
            }
        }
        Ok(if self.is_utf8 {
            (forced.unwrap_or(UTF_8), None)
        } else {
            charset::choose(&sample, forced, None)
        })
    }

    /// The next position, or none after the last.
    pub fn next_item(&mut self, encoding: &'static Encoding) -> Result<Option<Item>, FormatError> {
        if !self.advance()? {
            return Ok(None);
        }
        self.item(encoding).map(Some).map_err(|cause| self.in_record(cause))
    }

    /// Goes to the next record that has a position. After the last, the file must end.
    fn advance(&mut self) -> Result<bool, FormatError> {
        while self.number < self.count {
            self.number += 1;
            self.read_record().map_err(|error| self.in_record(cause(&error)))?;
            match self.key[..] {
                [] => {}
                [_, 0, 0] => self.is_utf8 |= self.text().starts_with(UTF8_NOTICE),
                _ => return Ok(true),
            }
        }
        // This also checks the sum of a compressed file.
        match self.source.read(&mut [0]) {
            Ok(0) => Ok(false),
            Ok(_) => Err(FormatError::new(format!(
                "it goes on after the {} records that it says it has",
                self.count
            ))),
            Err(error) => Err(FormatError::new(cause(&error))),
        }
    }

    fn read_record(&mut self) -> io::Result<()> {
        for field in [&mut self.key, &mut self.body] {
            let mut length = [0; 2];
            self.source.read_exact(&mut length)?;
            field.resize(u16::from_le_bytes(length).into(), 0);
            self.source.read_exact(field)?;
            if field.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn text(&self) -> &[u8] {
        self.body.get(VALUE_BYTES..).unwrap_or_default()
    }

    fn item(&mut self, encoding: &'static Encoding) -> Result<Item, String> {
        let parts = self.key.split_first_chunk::<3>().filter(|(_, rest)| rest.len() % 2 == 0);
        let (&[rule, width, height], stones) = parts.ok_or("its key has a wrong length")?;
        let rule = *RULES.get(usize::from(rule)).ok_or_else(|| format!("{rule} is not a rule"))?;
        let size = Size::new(width.into(), height.into())
            .ok_or_else(|| format!("{width}x{height} is not a board size"))?;
        let set_up = set_up(stones.as_chunks().0, size)?;
        let number = |at| {
            let bytes = self.body.get(at..).and_then(<[u8]>::first_chunk);
            bytes.map_or(0, |&bytes| i16::from_le_bytes(bytes))
        };
        let value = Value {
            mark: self.body.first().map_or(0, |&mark| mark as i8),
            score: number(1),
            depth: number(3) >> 2,
            bound: Bound::from_bits(number(3) as u8),
        };
        let (text, is_garbled) = encoding.decode_without_bom_handling(self.text());
        let (labels, comment) = texts(&text, size);
        self.garbled += u32::from(is_garbled);
        Ok(Item { rule, size, set_up, value, labels, comment })
    }

    fn in_record(&self, cause: impl std::fmt::Display) -> FormatError {
        FormatError::new(format!("record {} of {}: {cause}", self.number, self.count))
    }
}

fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "the file ends too soon".into(),
        _ if error.raw_os_error().is_some() => error.to_string(),
        _ => format!("its compressed data is damaged ({error})"),
    }
}

fn set_up(turns: &[[u8; 2]], size: Size) -> Result<SetUp, String> {
    let (black, white) = turns.split_at(turns.len().div_ceil(2));
    let stones = ByColor([black, white].map(|group| {
        let stones = group.iter().take_while(|&&turn| turn != PASS);
        stones.map(|&[x, y]| Point::new(x.into(), y.into())).collect::<Vec<_>>()
    }));
    let mut all = stones.0.concat();
    all.sort_unstable();
    if !all.iter().all(|&stone| size.contains(stone)) {
        return Err(format!("a stone is off the {size} board"));
    } else if all.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err("two stones share a point".into());
    }
    Ok(SetUp { stones, to_move: Color::BOTH[turns.len() % 2] })
}

/// Some writers end a text with a zero.
fn texts(text: &str, size: Size) -> (Vec<(Point, String)>, String) {
    let (labels, comment) = match text.strip_prefix(LABELS_START) {
        Some(rest) => rest.split_once(LABELS_END).unwrap_or((rest, "")),
        None => ("", text),
    };
    let label = |line: &str| {
        let mut letters = line.trim_end_matches('\0').chars();
        let mut coordinate = || Some(letters.next()?.to_digit(36)? as i32);
        let point = Point::new(coordinate()?, coordinate()?);
        let label = letters.as_str();
        (size.contains(point) && !label.is_empty()).then(|| (point, label.to_owned()))
    };
    let comment = comment.trim_end_matches('\0').replace(LABELS_END, "\n");
    (labels.split('\n').filter_map(label).collect(), comment)
}

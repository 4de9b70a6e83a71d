//! What a format's module provides: its names, a reader, and perhaps a writer.

use encoding_rs::{Encoding, UTF_8};

use super::collector::Collector;
use super::error::FormatError;
use super::losses::Capacity;
use super::source::Source;
use crate::game::{Position, Record};

/// Adds a file's games to the collector. An error refuses the whole file.
type Read<T> = fn(&T, &mut Collector) -> Result<(), FormatError>;

#[derive(Clone, Copy)]
pub struct Codec {
    /// The format's name, then its aliases. Each is a file extension too.
    pub names: &'static [&'static str],
    pub reader: Reader,
    /// Whether one file may be a whole library or database, and so very long.
    pub is_library: bool,
    /// How a long text is read without holding all of it.
    pub long: Option<Long>,
    /// The encoding of text that is not UTF-8, if the format prescribes one.
    pub encoding: Option<&'static Encoding>,
    pub writer: Option<Writer>,
}

/// A test of whether the start of a file is in this format, and the function that reads it.
#[derive(Clone, Copy)]
pub enum Reader {
    Text(fn(&str) -> bool, Read<str>),
    Binary(fn(&[u8]) -> bool, Read<[u8]>),
}

#[derive(Clone, Copy)]
pub enum Long {
    /// Finds the last place where a game surely begins, in a text that may end anywhere. The reader
    /// is then given each piece, and counts its lines on from [`Collector::lines_above`].
    Cut(fn(&str) -> Option<usize>),
    /// Reads the text, which is in UTF-8, as often as it needs to.
    Stream(fn(&mut dyn Source, &mut Collector) -> Result<(), FormatError>),
}

#[derive(Clone, Copy)]
pub struct Writer {
    pub capacity: Capacity,
    /// It is given one record or more, whose set-ups are moves unless the format holds set-ups.
    pub write: fn(&[Record], &mut Output) -> Result<Vec<u8>, FormatError>,
}

impl Codec {
    /// A format that is only read.
    pub const fn new(names: &'static [&'static str], reader: Reader) -> Self {
        Self { names, reader, is_library: false, long: None, encoding: None, writer: None }
    }
}

/// What the caller of a writer has chosen.
pub struct Output {
    pub encoding: Option<&'static Encoding>,
    pub draw: fn(&Position) -> String,
    pub warning: Option<String>,
}

impl Output {
    /// For the formats that Windows programs read in their own code page.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let (bytes, page, is_lossy) = self.encoding.unwrap_or(UTF_8).encode(text);
        if is_lossy {
            self.warning = Some(format!("{} cannot hold some of the characters", page.name()));
        } else if self.encoding.is_none() && !text.is_ascii() {
            let warning = "its text is UTF-8, which old programs misread (see --out-encoding)";
            self.warning = Some(warning.to_owned());
        }
        bytes.into_owned()
    }
}

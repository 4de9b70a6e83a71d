//! Reading a long text a piece at a time, with each piece cut where a game begins.

use std::io::Read;

use encoding_rs::Encoding;

use super::charset;
use super::codec::{Codec, Long, Reader};
use super::collector::Collector;
use super::error::FormatError;
use super::limits::{MAX_LIBRARY_BYTES, MAX_TEXT_BYTES, MEGABYTE, PIECE_BYTES};
use super::source::{Source, read_chunk};

/// Reads a text whose format does not need it whole.
pub fn read(
    source: &mut dyn Source,
    codec: &Codec,
    games: &mut Collector,
) -> Result<(), FormatError> {
    let (encoding, warning) = charset::of_source(source, games.request.encoding, codec.encoding)?;
    games.warn_of_file(warning);
    let mut text = Decoded { source, encoding };
    match (codec.long, codec.reader) {
        (Some(Long::Stream(read)), _) => read(&mut text, games),
        (Some(Long::Cut(last_start)), Reader::Text(_, read)) => {
            let limit = if codec.is_library { MAX_LIBRARY_BYTES } else { MAX_TEXT_BYTES };
            let done = for_each_piece(text.open()?, last_start, limit, |piece| {
                // A fault in one piece leaves the others sound.
                read(piece, games).or_else(|fault| games.add(Err(fault), None))?;
                games.lines_above += piece.matches('\n').count();
                Ok(())
            });
            games.lines_above = 0;
            done
        }
        _ => unreachable!("the caller has checked that this is a text which may be long"),
    }
}

/// A text as UTF-8.
struct Decoded<'a> {
    source: &'a mut dyn Source,
    encoding: &'static Encoding,
}

impl Source for Decoded<'_> {
    fn open(&mut self) -> std::io::Result<Box<dyn Read + '_>> {
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        Ok(Box::new(decoder.encoding(Some(self.encoding)).build(self.source.open()?)))
    }
}

/// No piece is much shorter than the first, as a few lines alone could be read in another way.
fn for_each_piece(
    mut source: impl Read,
    last_start: fn(&str) -> Option<usize>,
    limit: usize,
    mut visit: impl FnMut(&str) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let (mut held, mut wanted) = (String::new(), PIECE_BYTES);
    loop {
        while held.len() < wanted + PIECE_BYTES {
            let more = read_chunk(&mut source, PIECE_BYTES)?;
            if more.is_empty() {
                return visit(&held);
            }
            held += &charset::with_plain_line_ends(String::from_utf8_lossy(&more));
        }
        match last_start(&held[..held.floor_char_boundary(wanted)]).filter(|&cut| cut > 0) {
            Some(cut) => {
                visit(&held[..cut])?;
                held.drain(..cut);
                wanted = PIECE_BYTES;
            }
            None if wanted >= limit => {
                let limit = limit / MEGABYTE;
                return Err(FormatError::new(format!("a game is longer than {limit} MB")));
            }
            None => wanted *= 2,
        }
    }
}

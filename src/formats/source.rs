//! Content that can be read more than once, so that a long file need not be held in memory.

use std::fs::File;
use std::io::{self, Read, Seek};

use super::error::FormatError;

pub trait Source {
    /// Reads from the start.
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>>;

    /// The first bytes, or all if there are fewer.
    fn head(&mut self, length: usize) -> Result<Vec<u8>, FormatError> {
        let mut head = Vec::new();
        self.open()?.take(length as u64).read_to_end(&mut head)?;
        Ok(head)
    }
}

impl Source for &[u8] {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(*self))
    }
}

impl Source for &File {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>> {
        self.rewind()?;
        Ok(Box::new(*self))
    }
}

/// About that many bytes, and none at the end. They end within no character and no `\r\n`, unless
/// the text is UTF-16 or has no spaces or punctuation.
pub fn read_chunk(source: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut chunk = Vec::new();
    source.take(length as u64).read_to_end(&mut chunk)?;
    // No encoding has these bytes within a character.
    let is_boundary = |&byte: &u8| byte < b'0' && byte != b'\r';
    while chunk.len() < 2 * length
        && !chunk.last().is_none_or(is_boundary)
        && source.take(1).read_to_end(&mut chunk)? > 0
    {}
    Ok(chunk)
}

//! Packed files: `.gz` and `.zip`.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Seek};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::error::FormatError;
use super::limits::{FREE_UNPACKED_BYTES, MAX_LIBRARY_BYTES, MAX_PACKING_RATIO, MEGABYTE};
use super::source::Source;

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b\x08")
}

pub fn is_packed(bytes: &[u8]) -> bool {
    is_gzip(bytes) || bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn is_tar(bytes: &[u8]) -> bool {
    matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) && bytes[99] == 0
}

/// The content of a `.gz` file.
pub struct Gzip<R>(R);

impl<R: BufRead + Seek> Source for Gzip<R> {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>> {
        self.0.rewind()?;
        Ok(Box::new(MultiGzDecoder::new(&mut self.0)))
    }
}

/// A file in a `.zip`.
pub struct Member<'a, R> {
    zip: &'a mut ZipArchive<R>,
    index: usize,
}

impl<R: Read + Seek> Source for Member<'_, R> {
    fn open(&mut self) -> io::Result<Box<dyn Read + '_>> {
        let file = self.zip.by_index(self.index).map_err(|it| io::Error::other(damaged(it)))?;
        Ok(Box::new(OfLength { left: file.size(), content: file }))
    }
}

/// Holds a file in a `.zip` to the length that it states, by which the limits were checked.
struct OfLength<R> {
    content: R,
    left: u64,
}

impl<R: Read> Read for OfLength<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.content.read(buffer).map_err(|it| io::Error::other(damaged(it)))?;
        let ends_early = length == 0 && self.left > 0 && !buffer.is_empty();
        let left = self.left.checked_sub(length as u64).filter(|_| !ends_early);
        self.left = left.ok_or_else(|| io::Error::other(damaged("its length is not as stated")))?;
        Ok(length)
    }
}

/// Holds all that comes out of one file, and out of the packed files in it, to one limit.
pub struct Unpacker {
    limit: u64,
    unpacked: u64,
}

impl Unpacker {
    pub fn new(packed_bytes: u64) -> Self {
        Self { limit: limit_for(packed_bytes), unpacked: 0 }
    }

    pub fn gunzip<R: BufRead + Seek>(&mut self, mut packed: R) -> Result<Gzip<R>, FormatError> {
        packed.rewind()?;
        // The file does not state its length, so a first pass counts it and keeps nothing. Each
        // part is held to the limit for the bytes used so far, which stops a bomb early.
        let (mut decoder, mut total) = (MultiGzDecoder::new(packed), 0);
        loop {
            let mut part = decoder.by_ref().take(MEGABYTE as u64);
            let length = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
            total += length;
            self.count(length)?;
            if total > limit_for(decoder.get_mut().stream_position()?) {
                return Err(too_large());
            } else if length == 0 {
                return Ok(Gzip(decoder.into_inner()));
            }
        }
    }

    /// Visits the files with their names, but for the hidden ones that macOS adds.
    pub fn unzip<R: Read + Seek>(
        &mut self,
        packed: R,
        mut visit: impl FnMut(&mut Self, String, Member<R>) -> Result<(), FormatError>,
    ) -> Result<(), FormatError> {
        let mut archive = ZipArchive::new(packed).map_err(damaged)?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(damaged)?;
            let name = file.name().replace('\\', "/").replace(char::is_control, "?");
            self.count(file.size())?;
            let last_part = name.rsplit('/').next().unwrap_or_default();
            if !last_part.is_empty() && !last_part.starts_with('.') {
                members.push((index, name));
            }
        }
        let mut members = members.into_iter();
        members.try_for_each(|(index, name)| visit(self, name, Member { zip: &mut archive, index }))
    }

    fn count(&mut self, length: u64) -> Result<(), FormatError> {
        self.unpacked = self.unpacked.saturating_add(length);
        if self.unpacked <= self.limit { Ok(()) } else { Err(too_large()) }
    }
}

fn limit_for(packed_bytes: u64) -> u64 {
    let earned = packed_bytes.saturating_mul(MAX_PACKING_RATIO as u64);
    earned.saturating_add(FREE_UNPACKED_BYTES as u64).min(MAX_LIBRARY_BYTES as u64)
}

fn too_large() -> FormatError {
    let [free, most] = [FREE_UNPACKED_BYTES, MAX_LIBRARY_BYTES].map(|bytes| bytes / MEGABYTE);
    let limit = format!("{free} MB plus {MAX_PACKING_RATIO} times its size, and at most {most} MB");
    FormatError::new(format!("it unpacks to more than the limit of {limit}"))
}

fn damaged(cause: impl Display) -> FormatError {
    FormatError::new(format!("it cannot be unpacked: {cause}"))
}

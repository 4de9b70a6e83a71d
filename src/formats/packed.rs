//! Packed files: `.gz` and `.zip`.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use super::error::FormatError;
use super::limits::{FREE_UNPACKED_BYTES, MAX_LIBRARY_BYTES, MAX_PACKING_RATIO, MEGABYTE};

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b\x08")
}

pub fn is_packed(bytes: &[u8]) -> bool {
    is_gzip(bytes) || bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn is_tar(bytes: &[u8]) -> bool {
    matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) && bytes[99] == 0
}

/// A file in a `.zip`: its name, and its content.
type Member = (String, Result<Vec<u8>, FormatError>);

/// Holds all that comes out of one file, and out of the packed files in it, to one limit.
pub struct Unpacker {
    limit: u64,
    unpacked: u64,
}

impl Unpacker {
    pub fn new(packed_bytes: usize) -> Self {
        Self { limit: limit_for(packed_bytes), unpacked: 0 }
    }

    pub fn gunzip<'a>(&mut self, packed: &'a [u8]) -> Result<impl Read + use<'a>, FormatError> {
        // The file does not state its length, so a first pass counts it and keeps nothing. Each
        // part is held to the limit for the bytes used so far, which stops a bomb early.
        let (mut decoder, mut total) = (MultiGzDecoder::new(packed), 0);
        loop {
            let mut part = decoder.by_ref().take(MEGABYTE as u64);
            let length = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
            total += length;
            self.count(length)?;
            if total > limit_for(packed.len() - decoder.get_ref().len()) {
                return Err(too_large());
            } else if length == 0 {
                return Ok(MultiGzDecoder::new(packed));
            }
        }
    }

    /// Leaves out folders, and the hidden files that macOS adds.
    pub fn unzip<'a>(
        &mut self,
        packed: &'a [u8],
    ) -> Result<impl Iterator<Item = Member> + use<'a>, FormatError> {
        let mut archive = ZipArchive::new(Cursor::new(packed)).map_err(damaged)?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let file = archive.by_index_raw(index).map_err(damaged)?;
            let name = file.name().replace('\\', "/").replace(char::is_control, "?");
            self.count(file.size())?;
            let last_part = name.rsplit('/').next().unwrap_or_default();
            if !last_part.is_empty() && !last_part.starts_with('.') {
                members.push((index, name, file.size()));
            }
        }
        Ok(members.into_iter().map(move |(index, name, length)| {
            let content = archive.by_index(index).map_err(damaged).and_then(|file| {
                let mut content = Vec::new();
                file.take(length + 1).read_to_end(&mut content).map_err(damaged)?;
                let is_as_stated = content.len() as u64 == length;
                if is_as_stated { Ok(content) } else { Err(damaged("its length is not as stated")) }
            });
            (name, content)
        }))
    }

    fn count(&mut self, length: u64) -> Result<(), FormatError> {
        self.unpacked = self.unpacked.saturating_add(length);
        if self.unpacked <= self.limit { Ok(()) } else { Err(too_large()) }
    }
}

fn limit_for(packed_bytes: usize) -> u64 {
    let limit = packed_bytes.saturating_mul(MAX_PACKING_RATIO).saturating_add(FREE_UNPACKED_BYTES);
    limit.min(MAX_LIBRARY_BYTES) as u64
}

fn too_large() -> FormatError {
    let [free, most] = [FREE_UNPACKED_BYTES, MAX_LIBRARY_BYTES].map(|bytes| bytes / MEGABYTE);
    let limit = format!("{free} MB plus {MAX_PACKING_RATIO} times its size, and at most {most} MB");
    FormatError::new(format!("it unpacks to more than the limit of {limit}"))
}

fn damaged(cause: impl Display) -> FormatError {
    FormatError::new(format!("it cannot be unpacked: {cause}"))
}

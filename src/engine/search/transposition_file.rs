//! Saving the table, to go on with an analysis later.

use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};
use std::sync::atomic::Ordering::Relaxed;

use super::TranspositionTable;
use crate::engine::board::scramble;

const MAGIC: &[u8; 8] = b"NacreHsh";
const VERSION: u64 = 2;

impl TranspositionTable {
    /// Writes the magic word, the version, the size, the age, every slot, and a checksum. A
    /// damaged entry could pass for a forced win.
    pub fn dump(&self, file: impl Write) -> io::Result<()> {
        let mut file = BufWriter::new(file);
        file.write_all(MAGIC)?;
        let slots = self.buckets.as_flattened().iter().map(|slot| slot.load(Relaxed));
        let mut sum = 0;
        for word in [VERSION, self.bytes() as u64, self.age].into_iter().chain(slots) {
            file.write_all(&word.to_le_bytes())?;
            sum = scramble(sum ^ word);
        }
        file.write_all(&sum.to_le_bytes())?;
        file.flush()
    }

    /// Reads a dump of at most `most_bytes`. Entries keep only part of their keys, so the table
    /// must have the size that it had. `make_room` is called just before that is allocated.
    pub fn load(
        file: impl Read,
        most_bytes: usize,
        make_room: impl FnOnce(usize),
    ) -> io::Result<Self> {
        let refuse = |reason: String| io::Error::new(ErrorKind::InvalidData, reason);
        let mut file = BufReader::new(file);
        let mut next = || {
            let mut word = [0; 8];
            match file.read_exact(&mut word) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {
                    Err(refuse("it is cut short".into()))
                }
                read => read.map(|()| u64::from_le_bytes(word)),
            }
        };
        if next()?.to_le_bytes() != *MAGIC {
            return Err(refuse("it is not a Nacre hash dump".into()));
        }
        let (version, bytes, age) = (next()?, next()?, next()?);
        if version != VERSION {
            return Err(refuse(format!(
                "it has format version {version}, and this Nacre reads {VERSION}"
            )));
        }
        if bytes > most_bytes as u64 {
            return Err(refuse(format!("it needs a hash size of {} KB", bytes.div_ceil(1024))));
        }
        make_room(bytes as usize);
        let mut table = Self::new(bytes as usize)?;
        table.age = age % Self::AGES;
        let mut sum = [version, bytes, age].into_iter().fold(0, |sum, word| scramble(sum ^ word));
        for slot in table.buckets.as_flattened() {
            let word = next()?;
            slot.store(word, Relaxed);
            sum = scramble(sum ^ word);
        }
        if next()? != sum {
            return Err(refuse("it is damaged".into()));
        }
        Ok(table)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_with_any_part_changed_is_refused() {
        let mut dump = Vec::new();
        TranspositionTable::new(0).unwrap().dump(&mut dump).unwrap();
        assert!(TranspositionTable::load(&dump[..], TranspositionTable::MIN_BYTES, |_| {}).is_ok());
        for place in (0..40).chain([5000, dump.len() - 1]) {
            let mut damaged = dump.clone();
            damaged[place] ^= 1;
            assert!(
                TranspositionTable::load(&damaged[..], TranspositionTable::MIN_BYTES, |_| {})
                    .is_err(),
                "{place}"
            );
        }
    }
}

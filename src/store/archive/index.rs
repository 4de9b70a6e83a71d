//! The index: each game's facts, and the positions that it passed through.
//!
//! Games are indexed in blocks of 8,192 ids. A block has one list of facts, and 4,096 lists of
//! positions, chosen by the key's low bits. Each list is a row, with its entries in the order of
//! the games. An import so writes only at the end of the table, however large that is, and a query
//! reads two rows a block, however many games reached its position.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rusqlite::{Connection, MAIN_DB, OptionalExtension};
use twox_hash::XxHash64;

use super::facts::Facts;
use super::key::{Hashes, Key};
use crate::game::{Move, Point, Record};
use crate::store::sqlite::{DatabaseError, Result};

pub const BLOCK_GAMES: u32 = 8192;
const POSITION_LISTS: u64 = 4096;
/// A row's id is its block times this, plus the number of its list. The facts come last.
const ROWS_A_BLOCK: i64 = POSITION_LISTS as i64 + 1;

/// Each entry begins with the game's place in its block, in two bytes, low byte first.
const PLACE_BYTES: usize = 2;
const FACTS_ENTRY: usize = PLACE_BYTES + Facts::BYTES;
const POSITION_ENTRY: usize = PLACE_BYTES + Visit::BYTES;

/// A position that a game passed through.
#[derive(Clone, Copy)]
pub struct Visit {
    key: Key,
    /// The move that was played there, in the key's form.
    next: Option<Move>,
}

impl Visit {
    const BYTES: usize = 10;
    const PASS: [u8; 2] = [0xfe; 2];
    const END: [u8; 2] = [0xff; 2];

    /// Those of a main line.
    pub fn all(record: &Record) -> Vec<Self> {
        let (mut hashes, mut visits) = (Hashes::at_start(record), Vec::new());
        let moves = record.moves();
        for &played in &moves {
            visits.push(Self { key: hashes.key(), next: Some(hashes.in_key_form(played)) });
            hashes.play(played);
        }
        // Two passes, which end a game, are the only way back to a position.
        if !moves.ends_with(&[Move::Pass; 2]) {
            visits.push(Self { key: hashes.key(), next: None });
        }
        visits
    }

    /// The key, low byte first, then the move's column and row.
    fn write(self, list: &mut Vec<u8>) {
        list.extend(self.key.to_le_bytes());
        list.extend(match self.next.map(Move::point) {
            Some(Some(point)) => [point.column() as u8, point.row() as u8],
            Some(None) => Self::PASS,
            None => Self::END,
        });
    }

    fn read(entry: &[u8; POSITION_ENTRY]) -> Self {
        let [_, _, key @ .., column, row] = *entry;
        let next = match [column, row] {
            Self::END => None,
            Self::PASS => Some(Move::Pass),
            _ => Some(Point::new(column.into(), row.into()).into()),
        };
        Self { key: Key::from_le_bytes(key), next }
    }
}

/// Entries that are still to be written, by row.
#[derive(Default)]
pub struct Additions(BTreeMap<i64, Vec<u8>>);

impl Additions {
    /// Games must come in the order of their ids.
    pub fn add(&mut self, id: u32, facts: Facts, visits: &[Visit]) {
        let (block, place) = (id / BLOCK_GAMES, ((id % BLOCK_GAMES) as u16).to_le_bytes());
        let list = self.0.entry(facts_row(block)).or_default();
        list.extend(place);
        list.extend(facts.to_bytes());
        for visit in visits {
            let list = self.0.entry(position_row(block, visit.key)).or_default();
            list.extend(place);
            visit.write(list);
        }
    }

    pub fn write(self, db: &Connection) -> Result {
        let buffer = &mut Vec::new();
        let append =
            |(row, new): (_, Vec<u8>)| store(db, row, &[load(db, row, buffer)?, &new].concat());
        self.0.into_iter().try_for_each(append)
    }
}

pub fn remove(db: &Connection, ids: &BTreeSet<u32>) -> Result {
    let buffer = &mut Vec::new();
    for block in ids.iter().map(|id| id / BLOCK_GAMES).collect::<BTreeSet<_>>() {
        for row in position_row(block, 0)..=facts_row(block) {
            let length = if row == facts_row(block) { FACTS_ENTRY } else { POSITION_ENTRY };
            let old = load(db, row, buffer)?;
            let kept = old.chunks_exact(length).filter(|entry| !ids.contains(&id_of(block, entry)));
            let kept: Vec<_> = kept.flatten().copied().collect();
            if kept.len() < old.len() {
                store(db, row, &kept)?;
            }
        }
    }
    Ok(())
}

/// Visits every game, in the order of the ids.
pub fn scan(db: &Connection, mut visit: impl FnMut(u32, &Facts)) -> Result {
    let buffer = &mut Vec::new();
    for block in blocks(db)? {
        for entry in load(db, facts_row(block), buffer)?.as_chunks().0 {
            visit(id_of(block, entry), &facts_of(entry)?);
        }
    }
    Ok(())
}

/// Visits the games that reached a position, in the order of the ids, each with the move that it
/// played there, in the key's form.
pub fn scan_position(
    db: &Connection,
    key: Key,
    mut visit: impl FnMut(u32, &Facts, Option<Move>),
) -> Result {
    let (positions, facts) = (&mut Vec::new(), &mut Vec::new());
    for block in blocks(db)? {
        let list = load(db, position_row(block, key), positions)?;
        let entries = list.as_chunks().0.iter().map(|it| (id_of(block, it), Visit::read(it)));
        let mut found = entries.filter(|(_, visit)| visit.key == key).peekable();
        if found.peek().is_none() {
            continue;
        }
        for entry in load(db, facts_row(block), facts)?.as_chunks().0 {
            if let Some((id, own)) = found.next_if(|(id, _)| *id == id_of(block, entry)) {
                visit(id, &facts_of(entry)?, own.next);
            }
        }
        if found.next().is_some() {
            return Err(damaged());
        }
    }
    Ok(())
}

/// Compares every row with its checksum.
pub fn check(db: &Connection) -> Result {
    let mut select = db.prepare("SELECT id, checksum, entries FROM lists")?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        if row.get::<_, i64>(1)? != checksum(row.get(0)?, &row.get::<_, Vec<u8>>(2)?) {
            return Err(damaged());
        }
    }
    Ok(())
}

fn blocks(db: &Connection) -> Result<Range<u32>> {
    let last: Option<u32> = db.query_row("SELECT max(id) FROM games", [], |row| row.get(0))?;
    Ok(0..last.map_or(0, |last| last / BLOCK_GAMES + 1))
}

fn position_row(block: u32, key: Key) -> i64 {
    i64::from(block) * ROWS_A_BLOCK + (key % POSITION_LISTS) as i64
}

fn facts_row(block: u32) -> i64 {
    i64::from(block + 1) * ROWS_A_BLOCK - 1
}

fn id_of(block: u32, entry: &[u8]) -> u32 {
    block * BLOCK_GAMES + u32::from(u16::from_le_bytes([entry[0], entry[1]]))
}

fn facts_of(&[_, _, facts @ ..]: &[u8; FACTS_ENTRY]) -> Result<Facts> {
    Facts::from_bytes(facts).ok_or_else(damaged)
}

/// Reads straight into the buffer. Copies and fresh memory would be most of a query's time.
fn load<'a>(db: &Connection, row: i64, buffer: &'a mut Vec<u8>) -> Result<&'a [u8]> {
    let mut select = db.prepare_cached("SELECT checksum FROM lists WHERE id = ?")?;
    let Some(sum) = select.query_row([row], |found| found.get::<_, i64>(0)).optional()? else {
        return Ok(&[]);
    };
    let entries = db.blob_open(MAIN_DB, c"lists", c"entries", row, true)?;
    buffer.resize(entries.len(), 0);
    entries.read_at_exact(buffer, 0)?;
    if sum == checksum(row, buffer) { Ok(buffer) } else { Err(damaged()) }
}

fn store(db: &Connection, row: i64, list: &[u8]) -> Result {
    if list.is_empty() {
        db.prepare_cached("DELETE FROM lists WHERE id = ?")?.execute([row])?;
    } else {
        let mut replace = db.prepare_cached("REPLACE INTO lists VALUES (?, ?, ?)")?;
        replace.execute((row, checksum(row, list), list))?;
    }
    Ok(())
}

fn checksum(row: i64, list: &[u8]) -> i64 {
    XxHash64::oneshot(row as u64, list) as i64
}

fn damaged() -> DatabaseError {
    DatabaseError::damaged("its index has changed since it was written")
}

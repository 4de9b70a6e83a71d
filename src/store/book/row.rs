//! Entries as rows of SQL. Every value reaches SQL as a parameter.

use rusqlite::{Connection, Row, params};

use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::Key;
use super::line::{EnteredLine, LineId, PASS_BYTES, move_bytes};
use super::value::{PERSON, StoredValue};
use crate::engine::Score;
use crate::formats::db::{Bound, Value};
use crate::game::{Move, Point};

/// A row for each source. The person's, whose name is empty, also has the texts and the lines.
pub const COLUMNS: &str = "
    key BLOB NOT NULL,
    source TEXT NOT NULL,
    mark INTEGER,
    value INTEGER,
    depth INTEGER,
    bound INTEGER,
    proved INTEGER,
    rest INTEGER,
    comment TEXT,
    labels TEXT,
    nodes INTEGER,
    lines BLOB";

/// Version 1 lacks the last two columns.
pub const UPGRADE_FROM_1: &str =
    "ALTER TABLE entries ADD COLUMN nodes INTEGER; ALTER TABLE entries ADD COLUMN lines BLOB;";
const VERSION_1_COLUMNS: usize = 10;

/// A line's flags. The three lowest bits are its turn.
const TURN: u8 = 0b111;
const IS_START: u8 = 1 << 3;
const HAS_TEXT: u8 = 1 << 4;
const HAS_MARKS: u8 = 1 << 5;

pub fn insert(db: &Connection, key: &Key, entry: &Entry) -> Result {
    let mut insert = db.prepare_cached("INSERT INTO entries VALUES (?,?,?,?,?,?,?,?,?,?,?,?)")?;
    let labels: String = entry.labels.iter().map(|(at, label)| format!("{at} {label}\n")).collect();
    let texts = [&entry.comment, &labels].map(|text| Some(text).filter(|text| !text.is_empty()));
    let lines = (!entry.lines.is_empty()).then(|| write_lines(entry));
    let has_notes = texts != [None, None] || lines.is_some();
    let needs_blank_row = entry.values.is_empty() || (has_notes && entry.person().is_none());
    for stored in needs_blank_row.then_some(None).into_iter().chain(entry.values.iter().map(Some)) {
        let source = stored.map_or(PERSON, |it| &it.source);
        let value = stored.map(|it| it.value);
        let [comment, labels] = texts.map(|text| text.filter(|_| source == PERSON));
        insert.execute(params![
            key.bytes(),
            source,
            value.map(|it| it.mark),
            value.map(|it| it.score),
            value.map(|it| it.depth),
            value.map(|it| it.bound as u8),
            stored.map(|it| it.proved),
            stored.and_then(|it| it.rest).map(Score::value),
            comment,
            labels,
            stored.map(|it| it.nodes as i64).filter(|&nodes| nodes > 0),
            lines.as_ref().filter(|_| source == PERSON),
        ])?;
    }
    Ok(())
}

/// Adds a row of either version to its position's entry.
pub fn read(row: &Row<'_>, entry: &mut Entry) -> Result {
    let (nodes, lines): (Option<i64>, Option<Vec<u8>>) = match row.as_ref().column_count() {
        VERSION_1_COLUMNS => (None, None),
        _ => (row.get(10)?, row.get(11)?),
    };
    if let Some(mark) = row.get(2)? {
        let bound = Bound::from_bits(row.get(5)?);
        let value = Value { mark, score: row.get(3)?, depth: row.get(4)?, bound };
        let rest = row.get::<_, Option<i16>>(7)?.map(|rest| Score(rest.into()));
        let nodes = nodes.unwrap_or(0).max(0) as u64;
        entry.add(StoredValue { source: row.get(1)?, value, proved: row.get(6)?, rest, nodes });
    }
    if let Some(comment) = row.get(8)? {
        entry.comment = comment;
    }
    for line in row.get::<_, Option<String>>(9)?.unwrap_or_default().lines() {
        let label = line.split_once(' ').and_then(|(at, label)| Some((at.parse().ok()?, label)));
        let (point, label) = label.ok_or_else(|| BookError::damaged("a label has no point"))?;
        entry.labels.insert(point, label.to_owned());
    }
    let mut bytes = lines.as_deref().unwrap_or_default();
    while !bytes.is_empty() {
        let line = read_line(&mut bytes);
        let (id, line) = line.ok_or_else(|| BookError::damaged("a line cannot be read"))?;
        entry.add_line(id, line);
    }
    Ok(())
}

/// Runs a query that is sorted by key, and gathers the rows of each key into one `T`.
pub fn scan<T: Default>(
    db: &Connection,
    sql: &str,
    gather: impl Fn(&Row<'_>, &mut T) -> Result,
    mut visit: impl FnMut(Key, T) -> Result,
) -> Result {
    let mut select = db.prepare(sql)?;
    let mut rows = select.query([])?;
    let mut run: Option<(Key, T)> = None;
    while let Some(row) = rows.next()? {
        let key = Key::from_bytes(row.get(0)?);
        if let Some((key, gathered)) = run.take_if(|(last, _)| *last != key) {
            visit(key, gathered)?;
        }
        gather(row, &mut run.get_or_insert_with(|| (key, T::default())).1)?;
    }
    run.map_or(Ok(()), |(key, gathered)| visit(key, gathered))
}

fn write_lines(entry: &Entry) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (id, line) in &entry.lines {
        let flags = (u8::from(line.is_start) * IS_START)
            | (u8::from(line.has_text) * HAS_TEXT)
            | (u8::from(!line.marks.is_empty()) * HAS_MARKS);
        bytes.extend(id.0.to_be_bytes());
        bytes.push(line.turn | flags);
        bytes.extend((line.next.len() as u16).to_be_bytes());
        bytes.extend(line.next.iter().copied().flat_map(move_bytes));
        if !line.marks.is_empty() {
            bytes.extend((line.marks.len() as u32).to_be_bytes());
        }
        for text in line.marks.iter().flat_map(|(name, value)| [name, value]) {
            bytes.extend((text.len() as u32).to_be_bytes());
            bytes.extend(text.bytes());
        }
    }
    bytes
}

fn read_line(bytes: &mut &[u8]) -> Option<(LineId, EnteredLine)> {
    let (id, [flags]) = (LineId(u64::from_be_bytes(take(bytes)?)), take(bytes)?);
    let (is_start, has_text) = (flags & IS_START != 0, flags & HAS_TEXT != 0);
    let mut line = EnteredLine { turn: flags & TURN, is_start, has_text, ..EnteredLine::default() };
    for _ in 0..u16::from_be_bytes(take(bytes)?) {
        line.add_next(match take(bytes)? {
            PASS_BYTES => Move::Pass,
            [column, row] => Point::new(column.into(), row.into()).into(),
        });
    }
    let marks = if flags & HAS_MARKS != 0 { u32::from_be_bytes(take(bytes)?) } else { 0 };
    for _ in 0..marks {
        line.marks.insert((take_text(bytes)?, take_text(bytes)?));
    }
    Some((id, line))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_text(bytes: &mut &[u8]) -> Option<String> {
    let length = u32::from_be_bytes(take(bytes)?) as usize;
    String::from_utf8(bytes.split_off(..length)?.to_vec()).ok()
}

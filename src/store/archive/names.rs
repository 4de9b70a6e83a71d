//! The names of players, events and opening rules: stored once, and matched as people type them.

use std::cmp::Reverse;
use std::collections::HashSet;

use rusqlite::{Connection, OptionalExtension};
use unicode_normalization::UnicodeNormalization;

use super::error::{ArchiveError, Result};

pub type NameId = u32;
/// Stands for a name that the record does not give.
pub const NO_NAME: NameId = 0;

#[derive(Clone, Copy)]
pub enum Kind {
    Player = 0,
    Event = 1,
    OpeningRule = 2,
}

impl Kind {
    /// Names with the same key are one name.
    fn key(self, name: &str) -> String {
        let name = fold(name);
        let is_player = matches!(self, Self::Player);
        let words = name.split(|it: char| it.is_whitespace() || (is_player && it == ','));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if is_player {
            words.sort_unstable();
        }
        words.join(" ")
    }
}

/// In lower case and without accents.
fn fold(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        // Unicode does not split the letters named here into a base and an accent.
        match letter {
            '\u{300}'..='\u{36f}' => {}
            'ß' => plain += "ss",
            'æ' => plain += "ae",
            'œ' => plain += "oe",
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'ς' => plain.push('σ'),
            '’' => plain.push('\''),
            _ => plain.push(letter),
        }
    }
    plain.nfc().collect()
}

/// A name's id, which is made if the name is new. The first spelling is the one that is shown.
pub fn intern(db: &Connection, kind: Kind, name: &str) -> Result<NameId> {
    let key = kind.key(name);
    if key.is_empty() {
        return Ok(NO_NAME);
    } else if let Some((id, _)) = with_key(db, kind, &key)? {
        return Ok(id);
    }
    let mut insert = db.prepare_cached("INSERT INTO names (kind, key, name) VALUES (?, ?, ?)")?;
    Ok(insert.insert((kind as u8, key, name.trim()))? as NameId)
}

/// Deletes the names that no game has any more.
pub fn keep_only(db: &Connection, used: &HashSet<NameId>) -> Result {
    let mut select = db.prepare("SELECT id FROM names")?;
    let all: Vec<NameId> = select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    for id in all.into_iter().filter(|id| !used.contains(id)) {
        db.prepare_cached("DELETE FROM names WHERE id = ?")?.execute([id])?;
    }
    Ok(())
}

/// The player with that whole name, or else the only one whose words begin with those of the text.
pub fn player(db: &Connection, text: &str) -> Result<Option<(NameId, String)>> {
    let key = Kind::Player.key(text);
    if let Some(found) = with_key(db, Kind::Player, &key)? {
        return Ok(Some(found));
    }
    let mut typed: Vec<_> = words(&key).collect();
    // Each takes a word of the name for itself, so the longest choose first.
    typed.sort_by_key(|word| Reverse(word.len()));
    let Some(longest) = typed.first() else { return Ok(None) };
    let mut found = containing(db, Kind::Player, longest, |key| {
        let mut own: Vec<_> = words(key).collect();
        typed.iter().all(|word| {
            let place = own.iter().position(|own| own.starts_with(word));
            place.map(|place| own.swap_remove(place)).is_some()
        })
    })?;
    if found.len() > 1 {
        let mut names: Vec<_> = found.into_iter().map(|(_, name)| name).collect();
        names.sort();
        return Err(ArchiveError::SeveralPlayers(text.to_owned(), names));
    }
    Ok(found.pop())
}

/// The events that have every word of the text in their names.
pub fn events(db: &Connection, text: &str) -> Result<Vec<NameId>> {
    let typed = Kind::Event.key(text);
    let first = typed.split(' ').next().unwrap_or_default();
    let fits = |key: &str| typed.split(' ').all(|word| key.contains(word));
    Ok(containing(db, Kind::Event, first, fits)?.into_iter().map(|(id, _)| id).collect())
}

/// The opening rule of that name. One without a number, such as `soosorv`, takes in every number.
pub fn opening_rules(db: &Connection, name: &str) -> Result<Vec<NameId>> {
    let fits =
        |key: &str| key.strip_prefix(name).is_some_and(|it| it.is_empty() || it.starts_with('-'));
    Ok(containing(db, Kind::OpeningRule, name, fits)?.into_iter().map(|(id, _)| id).collect())
}

/// Chinese and Japanese names may be written without spaces, so each of their signs is a word.
fn words(key: &str) -> impl Iterator<Item = &str> {
    let parts = key.split([' ', '.', '-', '_', '(', ')', '"']);
    parts.flat_map(|part| part.split_inclusive(|sign| sign >= '\u{2e80}'))
}

fn with_key(db: &Connection, kind: Kind, key: &str) -> Result<Option<(NameId, String)>> {
    let mut select = db.prepare_cached("SELECT id, name FROM names WHERE kind = ? AND key = ?")?;
    Ok(select.query_row((kind as u8, key), |row| row.try_into()).optional()?)
}

fn containing(
    db: &Connection,
    kind: Kind,
    part: &str,
    fits: impl Fn(&str) -> bool,
) -> Result<Vec<(NameId, String)>> {
    let sql = "SELECT id, name, key FROM names WHERE kind = ? AND instr(key, ?)";
    let (mut select, mut found) = (db.prepare_cached(sql)?, Vec::new());
    let mut rows = select.query((kind as u8, part))?;
    while let Some(row) = rows.next()? {
        if fits(&row.get::<_, String>(2)?) {
            found.push((row.get(0)?, row.get(1)?));
        }
    }
    Ok(found)
}

//! Reading another file into the book: a `.db`, any game file, or a Nacre book.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::iter;
use std::path::Path;

use rusqlite::{Connection, Row};

use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::{Key, Layout};
use super::line::{self, Cursor};
use super::storage::{Book, Changes};
use super::value::StoredValue;
use super::{file, result_label, row, value_note};
use crate::formats::db::{self, Value};
use crate::formats::{self, Format, FormatError, GameFile, ReadOptions};
use crate::game::{NodeId, Record};

/// How to read a file for the book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportOptions {
    /// The format, rule, size and encoding, where the file's own are missing or wrong.
    pub read: ReadOptions,
    /// Whose values a `.db` file holds, since it does not say.
    pub source: String,
}

impl ImportOptions {
    /// The default for [`Self::source`].
    pub const DB_SOURCE: &str = "Yixin database";
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { read: ReadOptions::default(), source: Self::DB_SOURCE.to_owned() }
    }
}

/// Positions that have been read, for [`Book::import`] to add.
///
/// They wait in a temporary file. So a damaged input is found before the book is touched, and they
/// go in sorted, which keeps the time in step with their number.
pub struct Import {
    rows: Connection,
    /// The number of games that were read.
    pub games: usize,
    /// The games that were left out, each with its cause.
    pub bad_games: Vec<FormatError>,
    /// What was assumed, skipped or not kept. The caller names the file.
    pub warnings: Vec<String>,
}

impl Import {
    /// Reads a `.db` file, a game file or a book. The path `-` is standard input.
    pub fn read(path: &Path, options: &ImportOptions) -> Result<Self> {
        let is_pipe = !path.is_file() || path == "-";
        let mut input = if is_pipe { spool(path)? } else { File::open(path)? };
        let head = file::head(&input)?;
        input.rewind()?;
        let mut import = if head.starts_with(file::SQLITE_MAGIC) {
            // SQLite opens only a file with a name.
            let copy = is_pipe.then(tempfile::NamedTempFile::new).transpose()?;
            copy.as_ref().map(|copy| io::copy(&mut input, &mut copy.as_file())).transpose()?;
            drop(input);
            let book = Book::open(copy.as_ref().map_or(path, |copy| copy.path()))?;
            book.check()?;
            Self::from_book(&book)?
        } else if options.read.format.is_none() && db::is_likely(&head, path) {
            Self::from_db(&input, options)?
        } else if is_pipe {
            return Self::from_game_file(formats::read(input, path, &options.read)?);
        } else {
            return Self::from_game_file(formats::read_path(path, &options.read)?);
        };
        if options.read.rule.is_some() || options.read.size.is_some() {
            import.warnings.push("each position keeps the rule and size that it has there".into());
        }
        Ok(import)
    }

    /// Takes every line, comment, label and mark of some games, whose moves can all be played.
    pub fn from_records(records: &[Record]) -> Result<Self> {
        Self::from_games(records.iter().cloned().map(Ok), false)
    }

    /// Takes all that another book holds.
    pub fn from_book(book: &Book) -> Result<Self> {
        book.reading_with_retries(|| {
            let import = Self::new()?;
            book.scan(|key, entry| key.layout().and_then(|_| import.add(&key, &entry)))?;
            Ok(import)
        })
    }

    fn new() -> Result<Self> {
        let rows = file::scratch()?;
        rows.execute_batch(&format!("CREATE TABLE entries ({}); BEGIN;", row::COLUMNS))?;
        Ok(Self { rows, games: 0, bad_games: Vec::new(), warnings: Vec::new() })
    }

    fn add(&self, key: &Key, entry: &Entry) -> Result {
        row::insert(&self.rows, key, entry).map_err(|cause| {
            BookError::Failed(format!("cannot keep it in the temporary folder: {cause}"))
        })
    }

    fn from_db(mut input: &File, options: &ImportOptions) -> Result<Self> {
        let mut import = Self::new()?;
        let (encoding, warning) = db::Reader::new(input)?.choose_encoding(options.read.encoding)?;
        import.warnings.extend(warning);
        input.rewind()?;
        let mut reader = db::Reader::new(input)?;
        while let Some(item) = reader.next_item(encoding)? {
            let db::Item { rule, size, set_up, value, labels, comment } = item;
            let forms = Layout { rule, size, set_up }.forms();
            let (mut entry, turn) = (Entry { comment, ..Entry::default() }, forms.turn());
            if value != Value::NONE {
                entry.add(StoredValue::new(&options.source, value));
            }
            labels.iter().for_each(|(point, label)| entry.add_label(turn.apply(*point), label));
            import.add(&forms.key(), &entry)?;
        }
        let (count, name) = (reader.garbled, encoding.name());
        let garbled = format!("the text of {count} records is not {name} (see --encoding)");
        import.warnings.extend((count > 0).then_some(garbled));
        Ok(import)
    }

    fn from_game_file(file: GameFile) -> Result<Self> {
        let mut import = Self::from_games(file.games.into_iter(), file.format == Format::Lib)?;
        if import.games == 0 && !import.bad_games.is_empty() {
            return Err(import.bad_games.swap_remove(0).into());
        }
        import.warnings.splice(..0, file.warnings);
        Ok(import)
    }

    fn from_games(
        games: impl Iterator<Item = Result<Record, FormatError>>,
        is_library: bool,
    ) -> Result<Self> {
        let (mut import, mut losses) = (Self::new()?, Losses::default());
        for game in games {
            match game {
                Ok(game) => {
                    import.add_record(&game, is_library)?;
                    import.games += 1;
                    losses.add(&game);
                }
                Err(cause) => import.bad_games.push(cause),
            }
        }
        import.warnings.extend(losses.warning());
        Ok(import)
    }

    fn add_record(&self, record: &Record, is_library: bool) -> Result {
        let start = Layout { rule: record.rule, size: record.size, set_up: record.set_up.clone() };
        let mut path = vec![Cursor::start(start)];
        for (node, number) in nodes(record) {
            if number > 0 {
                path.truncate(number);
                path.push(path[number - 1].after(record.played(node)));
            }
            let (cursor, notes) = (&path[number], record.notes(node));
            let forms = cursor.layout.forms();
            let (comment, values) = value_note::split(&notes.comment);
            let mut entry = Entry { comment: comment.to_owned(), ..Entry::default() };
            let labelled = is_library.then(|| result_label::read(record, node, number)).flatten();
            values.into_iter().chain(labelled).for_each(|value| entry.add(value));
            for (point, label) in notes.labels.iter().filter(|it| record.size.contains(it.0)) {
                entry.add_label(forms.turn().apply(*point), label);
            }
            let mut line = cursor.line(&forms);
            line.has_text = !entry.comment.is_empty() || !entry.labels.is_empty();
            record.children(node).for_each(|child| line.add_next(record.played(child)));
            line.marks.extend(notes.properties.iter().filter(|it| line::is_mark(&it.0)).cloned());
            entry.add_line(cursor.id, line);
            self.add(&forms.key(), &entry)?;
        }
        Ok(())
    }
}

impl Book {
    /// Merges what was read into the book, whole or not at all. Doing it again adds nothing.
    pub fn import(&self, import: &Import) -> Result<Changes> {
        let gather = |found: &Row<'_>, parts: &mut Vec<Entry>| {
            let mut part = Entry::default();
            row::read(found, &mut part).map(|()| parts.push(part))
        };
        let (sql, mut changes) = ("SELECT * FROM entries ORDER BY key, rowid", Changes::default());
        self.writing(|| {
            row::scan(&import.rows, sql, gather, |key, parts| {
                self.update(&key, |entry| entry.merge(parts)).map(|one| changes += one)
            })
        })?;
        Ok(changes)
    }

    /// Imports, and in the same transaction notes which state of which file it was.
    pub(crate) fn import_stamped(&self, import: &Import, stamp: &str) -> Result<Changes> {
        self.writing(|| {
            self.db()
                .execute_batch("CREATE TABLE IF NOT EXISTS imports (stamp TEXT PRIMARY KEY)")?;
            self.db().execute("INSERT OR IGNORE INTO imports VALUES (?)", [stamp])?;
            self.import(import)
        })
    }

    pub(crate) fn has_stamp(&self, stamp: &str) -> Result<bool> {
        let (db, sql) = (self.db(), "SELECT 1 FROM imports WHERE stamp = ?");
        Ok(db.table_exists(None::<&str>, "imports")? && db.prepare(sql)?.exists([stamp])?)
    }
}

/// Whether a file is a `.db`, and so cannot itself serve as a book.
pub fn is_db(path: &Path) -> bool {
    let is_db = |head: Vec<u8>| {
        !head.is_empty() && !head.starts_with(file::SQLITE_MAGIC) && db::is_likely(&head, path)
    };
    path.is_file() && File::open(path).and_then(|it| file::head(&it)).is_ok_and(is_db)
}

/// What games say that a book has no place for.
#[derive(Default)]
struct Losses {
    facts: BTreeSet<&'static str>,
    properties: BTreeSet<String>,
}

impl Losses {
    fn add(&mut self, game: &Record) {
        let facts = [
            ("players' names", game.players.0.iter().any(|name| !name.is_empty())),
            ("results", game.result.is_some()),
            ("titles", !game.name.is_empty()),
        ];
        self.facts.extend(facts.iter().filter(|it| it.1).map(|it| it.0));
        let properties = nodes(game).flat_map(|(node, _)| &game.notes(node).properties);
        self.properties
            .extend(properties.filter(|it| !line::is_mark(&it.0)).map(|it| it.0.clone()));
    }

    fn warning(self) -> Option<String> {
        let mut lost: Vec<_> = self.facts.into_iter().map(str::to_owned).collect();
        if !self.properties.is_empty() {
            lost.push(format!(
                "the SGF properties {:.200}",
                Vec::from_iter(self.properties).join(" ")
            ));
        }
        (!lost.is_empty()).then(|| format!("a book cannot hold {}", lost.join(", ")))
    }
}

/// The root and every move, each with its number in its line.
fn nodes(record: &Record) -> impl Iterator<Item = (NodeId, usize)> {
    iter::once((NodeId::ROOT, 0)).chain(record.walk())
}

/// A copy of what comes through a pipe, which could not be read twice. It has no name, so that no
/// signal can leave it behind.
fn spool(path: &Path) -> io::Result<File> {
    /// More than any real input, so that an endless device cannot fill the disk.
    const MAX_BYTES: u64 = 1 << 30;
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut copy = tempfile::tempfile()?;
    if io::copy(&mut source.take(MAX_BYTES + 1), &mut copy)? > MAX_BYTES {
        return Err(io::Error::other("a pipe may bring 1024 MB at most: name the file instead"));
    }
    copy.rewind()?;
    Ok(copy)
}

//! Reading another file into a batch: a `.db`, any game file, or a Nacre book.

use std::fs::File;
use std::iter;
use std::path::Path;

use encoding_rs::Encoding;

use super::key::Layout;
use super::store::Batch;
use super::{Book, Entry, Opinion, Result, file, value_note};
use crate::formats::db::{self, Value};
use crate::formats::{self, ReadOptions};
use crate::game::{NodeId, Record};

/// A `.db` file does not say which engine wrote it.
pub const DB_SOURCE: &str = "Yixin database";

pub struct Import {
    pub batch: Batch,
    /// What was assumed or skipped. The caller names the file.
    pub warnings: Vec<String>,
}

/// Reads the whole file, or refuses it. `source` is credited with a `.db` file's values.
pub fn read(path: &Path, options: &ReadOptions, source: &str) -> Result<Import> {
    let (head, batch) = (file::head(path)?, Batch::new()?);
    let mut warnings = Vec::new();
    if head.starts_with(file::SQLITE_MAGIC) {
        let book = Book::open(path)?;
        book.check()?;
        book.scan(|key, entry| key.layout().and_then(|_| batch.add(&key, &entry)))?;
    } else if options.format.is_none() && db::is_likely(&head, path) {
        warnings.extend(read_db(path, options.encoding, source, &batch)?);
    } else {
        let file = formats::read_path(path, options)?;
        for game in file.games {
            read_record(&game?, &batch)?;
        }
        return Ok(Import { batch, warnings: file.warnings });
    }
    if options.rule.is_some() || options.size.is_some() {
        warnings.push("each position keeps the rule and size that it has there".into());
    }
    Ok(Import { batch, warnings })
}

/// Whether a file is a `.db`, and so cannot itself serve as a book.
pub fn is_db(path: &Path) -> bool {
    let is_db = |head: Vec<u8>| !head.starts_with(file::SQLITE_MAGIC) && db::is_likely(&head, path);
    path.is_file() && file::head(path).is_ok_and(|head| !head.is_empty() && is_db(head))
}

fn read_db(
    path: &Path,
    forced: Option<&'static Encoding>,
    source: &str,
    batch: &Batch,
) -> Result<Vec<String>> {
    let (encoding, warning) = db::Reader::new(File::open(path)?)?.choose_encoding(forced)?;
    let mut reader = db::Reader::new(File::open(path)?)?;
    while let Some(item) = reader.next_item(encoding)? {
        let db::Item { rule, size, set_up, value, labels, comment } = item;
        let forms = Layout { rule, size, set_up }.forms();
        let (mut entry, turn) = (Entry { comment, ..Entry::default() }, forms.turn());
        entry.opinions.extend((value != Value::NONE).then(|| Opinion::new(source, value)));
        labels.iter().for_each(|(point, label)| entry.add_label(turn.apply(*point), label));
        batch.add(&forms.key(), &entry)?;
    }
    let (count, name) = (reader.garbled, encoding.name());
    let garbled = format!("the text of {count} records is not {name} (see --encoding)");
    Ok(warning.into_iter().chain((count > 0).then_some(garbled)).collect())
}

fn read_record(record: &Record, batch: &Batch) -> Result {
    let mut layout = Layout { rule: record.rule, size: record.size, set_up: record.set_up.clone() };
    let mut line: Vec<NodeId> = Vec::new();
    for (node, number) in iter::once((NodeId::ROOT, 0)).chain(record.walk()) {
        if number > 0 {
            for (index, &left) in line.iter().enumerate().skip(number - 1) {
                if record.played(left).point().is_some() {
                    layout.set_up.stones[record.mover(index + 1)].pop();
                }
            }
            line.truncate(number - 1);
            line.push(node);
            layout.set_up.stones[record.mover(number)].extend(record.played(node).point());
            layout.set_up.to_move = record.mover(number + 1);
        }
        let (forms, notes) = (layout.forms(), record.notes(node));
        let (comment, opinion) = value_note::split(&notes.comment);
        let mut entry = Entry { comment: comment.to_owned(), ..Entry::default() };
        entry.opinions.extend(opinion);
        for (point, label) in notes.labels.iter().filter(|label| record.size.contains(label.0)) {
            entry.add_label(forms.turn().apply(*point), label);
        }
        batch.add(&forms.key(), &entry)?;
    }
    Ok(())
}

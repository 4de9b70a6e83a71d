//! Writing a book as a `.db`, a RenLib library or SGF.

use std::io;
use std::path::Path;

use encoding_rs::Encoding;

use super::key::{Key, Layout};
use super::tree::Forest;
use super::{Book, BookError, Entry, Result, file};
use crate::formats::db;
use crate::formats::{Format, Target};
use crate::game::Record;
use crate::game::{Point, Rule, Size};
use crate::store::save;

/// Which positions to write.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    pub rule: Option<Rule>,
    pub size: Option<Size>,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Db { compressed: bool },
    Tree { format: Format, encoding: Option<&'static Encoding> },
}

#[derive(Debug, Default)]
pub struct Exported {
    pub positions: u64,
    /// What could not be held. The caller names the file.
    pub warnings: Vec<String>,
}

impl Book {
    /// Writes the file whole or not at all. `own` is where this book lies.
    pub fn export(&self, path: &Path, own: &Path, form: Form, scope: Scope) -> Result<Exported> {
        save::check(path, &[own])?;
        if path.is_file() && file::head(path)?.starts_with(file::SQLITE_MAGIC) {
            return Err(BookError::Refused("the output would replace a book".into()));
        }
        self.reading(|| match form {
            Form::Db { compressed } => self.export_db(path, compressed, scope),
            Form::Tree { format, encoding } => {
                self.export_tree(path, Target { format, encoding, draw: |_| String::new() }, scope)
            }
        })
    }

    fn scan_within(
        &self,
        scope: Scope,
        mut visit: impl FnMut(Key, Layout, Entry) -> Result,
    ) -> Result {
        self.scan(|key, entry| {
            let layout = key.layout()?;
            let is_wanted = scope.rule.is_none_or(|rule| rule == layout.rule)
                && scope.size.is_none_or(|size| size == layout.size);
            if is_wanted { visit(key, layout, entry) } else { Ok(()) }
        })
    }

    fn export_db(&self, path: &Path, compressed: bool, scope: Scope) -> Result<Exported> {
        let fits = |it: &Layout| db::can_hold(it.rule, it.size, &it.set_up);
        let (mut positions, mut left_out, mut cut) = (0, 0_u64, 0);
        self.scan_within(scope, |_, layout, _| {
            *(if fits(&layout) { &mut positions } else { &mut left_out }) += 1;
            Ok(())
        })?;
        if positions == 0 {
            return Err(nothing_to_write());
        }
        save::write_with(path, &[], |file| {
            let mut writer = db::Writer::new(file, positions, compressed)?;
            let written = self.scan_within(scope, |_, layout, entry| {
                if fits(&layout) {
                    cut += u64::from(!writer.write(&item(layout, entry))?);
                }
                Ok(())
            });
            written.map_err(io::Error::other)?;
            writer.finish()
        })?;
        let warnings = [
            (left_out, "positions are left out: db holds no caro, no side over 22, and one pass"),
            (cut, "texts are cut short: db holds 64 KB for a position"),
        ];
        let warnings = warnings.iter().filter(|it| it.0 > 0).map(|(n, what)| format!("{n} {what}"));
        Ok(Exported { positions, warnings: warnings.collect() })
    }

    fn export_tree(&self, path: &Path, target: Target, scope: Scope) -> Result<Exported> {
        target.check()?;
        let (mut forest, mut positions, mut left_out) = (Forest::default(), 0, 0_u64);
        self.scan_within(scope, |key, layout, entry| {
            *(if forest.add(key, &layout, &entry) { &mut positions } else { &mut left_out }) += 1;
            Ok(())
        })?;
        let mut games = forest.into_records();
        let Some(&Record { rule, size, .. }) = games.first() else {
            return Err(nothing_to_write());
        };
        let is_mixed = games.iter().any(|game| (game.rule, game.size) != (rule, size));
        if target.format == Format::Lib && is_mixed {
            let cause = "a library has one rule and one size: choose with --rule and --size";
            return Err(BookError::Refused(cause.into()));
        }
        games.iter_mut().for_each(Record::follow_first_moves);
        let written = target.write(&games)?;
        save::write(path, &written.bytes, &[])?;
        let mut warnings = written.warnings;
        if left_out > 0 {
            warnings.push(format!("{left_out} positions are left out: no game can have them"));
        }
        Ok(Exported { positions, warnings })
    }
}

fn nothing_to_write() -> BookError {
    BookError::Refused("the book has no position to write".into())
}

fn item(layout: Layout, entry: Entry) -> db::Item {
    let value = entry.summary().map_or(db::Value::NONE, |summary| summary.value);
    let mut labels = entry.labels;
    labels.retain(|&point, _| layout.size.contains(point));
    if !labels.is_empty() {
        // Of the points that are alike by symmetry, Rapfi looks only at the first, row by row.
        let forms = layout.forms();
        for (point, label) in labels.clone() {
            let alike = forms.turns().map(|turn| turn.apply(point));
            let first = alike.min_by_key(|at: &Point| (at.row(), at.column())).unwrap_or(point);
            labels.entry(first).or_insert(label);
        }
    }
    let Layout { rule, size, set_up } = layout;
    let labels = labels.into_iter().collect();
    db::Item { rule, size, set_up, value, labels, comment: entry.comment }
}

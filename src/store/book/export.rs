//! Writing a book, or a part of it, as a `.db`, a RenLib library or SGF.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};

use encoding_rs::Encoding;

use super::edit::path_to;
use super::entry::Entry;
use super::error::{BookError, Result};
use super::key::{Key, Layout};
use super::storage::Book;
use super::tree::Trees;
use crate::formats::{Format, Target, db};
use crate::game::{Point, Position, Record, Rule, Size};
use crate::store::save::Output;

/// Which positions to export. The default is all of them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scope {
    /// Only those of this rule.
    pub rule: Option<Rule>,
    /// Only those of this board.
    pub size: Option<Size>,
}

/// The kinds of file that a book can be written as.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A database for Rapfi or Yixin.
    Db {
        /// With LZ4, as Rapfi writes it.
        compressed: bool,
    },
    /// A RenLib library, which has one rule and one size.
    Lib {
        /// The code page of its text, if not UTF-8.
        encoding: Option<&'static Encoding>,
    },
    /// SGF, with a game for each rule, size and set-up.
    Sgf,
}

/// What an export wrote.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Exported {
    /// The number of positions.
    pub positions: u64,
    /// What the format could not hold. The caller names the file.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub warnings: Vec<String>,
}

impl Book {
    /// Writes the book for another program, whole or not at all.
    ///
    /// ```
    /// use nacre::store::book::{Book, ExportFormat, Scope};
    /// use nacre::store::save::{Kind, Output, Replace};
    /// use nacre::{Point, Position, Rule, Size};
    ///
    /// let mut position = Position::new(Rule::Renju, Size::default());
    /// position.play("h8".parse::<Point>()?)?;
    /// let book = Book::temporary()?;
    /// book.set_comment(&position, "The centre.")?;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("lines.sgf");
    /// let output = Output::new(&path, Kind::UserWork, Replace::SameKind, &[])?;
    /// book.export(&output, ExportFormat::Sgf, Scope::default())?;
    /// assert!(std::fs::read_to_string(&path)?.contains("B[hh]C[The centre.]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export(&self, output: &Output, format: ExportFormat, scope: Scope) -> Result<Exported> {
        match format {
            ExportFormat::Db { compressed } => self.export_db(output, compressed, scope),
            ExportFormat::Lib { encoding } => {
                self.export_trees(output, Format::Lib, encoding, scope)
            }
            ExportFormat::Sgf => self.export_trees(output, Format::Sgf, None, scope),
        }
    }

    /// The book as trees of moves, as an export to SGF has them.
    pub fn to_records(&self, scope: Scope) -> Result<Vec<Record>> {
        Ok(self.trees(Format::Sgf, scope)?.0)
    }

    /// A temporary book with a position, the moves that led to it, and all that follows it.
    pub fn branch(&self, position: &Position) -> Result<Self> {
        self.reading_with_retries(|| {
            let (branch, root) = (Self::temporary()?, Key::of(position));
            let copy = |key: &Key, entry| branch.update(key, |it| *it = entry).map(drop);
            branch.writing(|| {
                for (cursor, next) in path_to(position) {
                    let key = cursor.layout.forms().key();
                    copy(&key, self.get(&key)?.unwrap_or_default())?;
                    if next.is_some() {
                        branch.unrank(&key)?;
                    }
                }
                let (mut pending, mut seen) = (vec![root], HashSet::new());
                while let Some(key) = pending.pop() {
                    for known in self.moves_from(&key)? {
                        if seen.insert(known.key.clone()) {
                            copy(&known.key, known.entry)?;
                            pending.push(known.key);
                        }
                    }
                }
                branch.add_line(position)
            })?;
            Ok(branch)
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

    fn export_db(&self, output: &Output, compressed: bool, scope: Scope) -> Result<Exported> {
        // The book's own error would be taken for the output's, so it is kept apart.
        let mut exported = Ok(Exported::default());
        let saved = output.write_with(|file| {
            match self.reading(|| self.write_db(file, compressed, scope)) {
                Ok(written) => written.map(|written| exported = Ok(written)),
                Err(cause) => {
                    exported = Err(cause);
                    Err(io::ErrorKind::Other.into())
                }
            }
        });
        let exported = exported?;
        saved?;
        Ok(exported)
    }

    /// The inner error is the file's.
    fn write_db(
        &self,
        file: &mut dyn Write,
        compressed: bool,
        scope: Scope,
    ) -> Result<io::Result<Exported>> {
        const LIMITS: &str = "db holds no caro, no side over 22, and one pass";
        let fits = |it: &Layout| db::can_hold(it.rule, it.size, &it.set_up);
        let (mut positions, mut left_out, mut cut, mut lost) = (0, 0_u64, 0, BTreeSet::new());
        self.scan_within(scope, |_, layout, entry| {
            *(if fits(&layout) { &mut positions } else { &mut left_out }) += 1;
            lost.extend(lost_in_db(&entry));
            Ok(())
        })?;
        match (positions, left_out) {
            (0, 0) => return Err(nothing_to_write()),
            (0, _) => return Err(BookError::Refused(format!("no position fits: {LIMITS}"))),
            _ => {}
        }
        let mut writer = db::Writer::new(file, positions, compressed);
        self.scan_within(scope, |_, layout, entry| {
            if let Some(open) = writer.as_mut().ok().filter(|_| fits(&layout)) {
                match open.write(&item(layout, entry)) {
                    Ok(is_whole) => cut += u64::from(!is_whole),
                    Err(cause) => writer = Err(cause),
                }
            }
            Ok(())
        })?;
        let warnings = [
            (left_out > 0, format!("{left_out} positions are left out: {LIMITS}")),
            (cut > 0, format!("{cut} texts are cut short: db holds 64 KB for a position")),
            (!lost.is_empty(), format!("db cannot hold {}", Vec::from_iter(lost).join(", "))),
        ];
        let warnings = warnings.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        Ok(writer.and_then(db::Writer::finish).map(|()| Exported { positions, warnings }))
    }

    fn export_trees(
        &self,
        output: &Output,
        format: Format,
        encoding: Option<&'static Encoding>,
        scope: Scope,
    ) -> Result<Exported> {
        let target = Target { encoding, ..Target::new(format) };
        target.check()?;
        let (games, mut exported) = self.trees(format, scope)?;
        let Some(&Record { rule, size, .. }) = games.first() else {
            return Err(nothing_to_write());
        };
        let is_mixed = games.iter().any(|game| (game.rule, game.size) != (rule, size));
        if format == Format::Lib && is_mixed {
            let cause = "a library has one rule and one size: choose with --rule and --size";
            return Err(BookError::Refused(cause.into()));
        }
        let written = target.write(&games)?;
        output.write(&written.bytes)?;
        exported.warnings.extend(written.warnings);
        Ok(exported)
    }

    fn trees(&self, format: Format, scope: Scope) -> Result<(Vec<Record>, Exported)> {
        self.reading_with_retries(|| {
            let mut trees = Trees::new(self, format == Format::Lib);
            self.scan_within(scope, |_, layout, entry| trees.add_starts(&layout, &entry))?;
            let (mut positions, mut left_out, mut proofs) = (0, 0_u64, 0);
            self.scan_within(scope, |key, layout, entry| {
                *(if trees.add(key, &layout, &entry)? { &mut positions } else { &mut left_out }) +=
                    1;
                proofs += u64::from(entry.values.iter().any(|it| it.proved));
                Ok(())
            })?;
            let warnings = [
                (left_out, "positions are left out: no game can have them"),
                (proofs, "proved results are written as unproved: only a book holds proofs"),
            ];
            let warnings =
                warnings.iter().filter(|it| it.0 > 0).map(|(n, what)| format!("{n} {what}"));
            Ok((trees.into_records(), Exported { positions, warnings: warnings.collect() }))
        })
    }
}

fn nothing_to_write() -> BookError {
    BookError::Refused("the book has no position to write".into())
}

fn lost_in_db(entry: &Entry) -> impl Iterator<Item = &'static str> + use<> {
    let lines = || entry.lines.values();
    let lost = [
        ("marks", lines().any(|line| !line.marks.is_empty())),
        ("more than one value for a position", entry.values.len() > 1),
        ("proofs", entry.values.iter().any(|it| it.proved)),
        ("the order and orientation of lines", lines().any(|line| !line.next.is_empty())),
        ("the sources of values", !entry.values.is_empty()),
    ];
    lost.into_iter().filter(|it| it.1).map(|it| it.0)
}

fn item(layout: Layout, entry: Entry) -> db::Item {
    let value = entry.db_value();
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
